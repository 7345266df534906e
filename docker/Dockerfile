# Build from the top of the repository: docker build -f docker/Dockerfile -t dooq .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN ["bash", "-ec", "source scripts/packages.sh; install_packages \"${build_packages[@]}\""]
COPY . .
RUN cmake -B build -G Ninja \
 && cmake --build build --parallel "$(nproc)" \
 && cmake --install build --prefix /dooq --component runtime --strip
# The packages of the libraries that dooq links, whose names differ between releases.
RUN objdump -p /dooq/bin/dooq | awk '/NEEDED/ { print "*/" $2 }' | xargs dpkg-query --search \
  | cut -d: -f1 | sort -u >/libraries

FROM ${BASE}
COPY --from=build /libraries /usr/local/share/dooq/libraries
RUN apt-get update -qq \
 && xargs apt-get install -y -qq --no-install-recommends </usr/local/share/dooq/libraries \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group dooq \
 && install -d -o dooq -g dooq /work
COPY --from=build /dooq/bin /usr/local/bin
COPY --from=build /dooq/share/dooq /usr/local/share/dooq
COPY docker/compose-role.sh /usr/local/bin/
# Whatever the umask of the clone was.
RUN chmod -R a+rX /usr/local/bin /usr/local/share/dooq
USER dooq
WORKDIR /work
ENTRYPOINT ["dooq"]
CMD ["--help"]
