# Adds a custom agent's container to docker-compose.yml: see docs/deployment.md.
# Paths start at the top of the repository.

services:
  custom-agent:
    build:
      context: python
      dockerfile: ../docker/python-agent.Dockerfile
      args:
        BASE: ${DOOQ_BASE:-debian:12-slim}
    image: ${DOOQ_IMAGE:-dooq}-python
    pull_policy: never
    # The coordinator's container makes the keys at its first start.
    entrypoint: [sh, -c, 'until [ -e /keys/ready ]; do sleep 0.1; done; exec "$$@"', sh]
    command: [python3, doo_q.py]
    deploy:
      replicas: 1  # One for each external seat.
    environment:
      DOOQ_COORDINATOR: coordinator:7447
      DOOQ_KEYS: /keys
    volumes:
      - ./examples/python:/agent:ro
      - agent-keys:/keys:ro
    init: true
    restart: on-failure:2
    read_only: true
    cap_drop: [ALL]

  coordinator:
    depends_on: [custom-agent]  # So that it is still there for the checkpoint at a stop.
