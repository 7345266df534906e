# Python with the dooq package, for custom agents. The context is the folder python/.
ARG BASE=debian:12-slim

FROM ${BASE}
# Add what your agent imports.
RUN apt-get update -qq \
 && apt-get install -y -qq --no-install-recommends python3-numpy python3-protobuf python3-zmq \
 && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY dooq /usr/lib/python3/dist-packages/dooq
RUN chmod -R a+rX /usr/lib/python3/dist-packages/dooq
# The user of dooq's image, who owns the agents' key.
USER 10001
WORKDIR /agent
