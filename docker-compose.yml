# `docker-compose up` runs the main job, and leaves its results in runs/.
# docs/deployment.md explains the variables.

x-dooq: &dooq
  image: ${DOOQ_IMAGE:-dooq}
  pull_policy: never
  init: true
  entrypoint: [bash, /usr/local/bin/compose-role.sh]
  stop_grace_period: 2m  # For the checkpoint.

x-environment: &environment
  DOOQ_COORDINATOR: coordinator:7447
  DOOQ_KEYS: /keys
  DOOQ_WAIT: ${DOOQ_WAIT:-30}
  TINI_KILL_PROCESS_GROUP: "1"

x-worker: &worker
  <<: *dooq
  environment: *environment
  restart: on-failure
  read_only: true
  cap_drop: [ALL]

services:
  env-server:
    <<: *worker
    build:
      context: .
      dockerfile: docker/Dockerfile
      args:
        BASE: ${DOOQ_BASE:-debian:12-slim}
    command: env-server
    volumes:
      - host-keys:/keys:ro

  agent:
    <<: *worker
    command: agent
    depends_on: [env-server]  # Which builds the image.
    deploy:
      replicas: ${DOOQ_AGENTS:-5}
    volumes:
      - agent-keys:/keys:ro

  coordinator:
    <<: *dooq
    command: >-
      coordinator "${DOOQ_EXPERIMENT:-maze-transfer}" --continue
      --listen 0.0.0.0:7447 --keys /keys/host ${DOOQ_OPTIONS:-}
    # Compose stops it before these, so they are still there for its checkpoint.
    depends_on: [env-server, agent]
    environment:
      <<: *environment
      DOOQ_KEYS: /keys/agent  # For `dooq status`.
    user: root  # The script then becomes the owner of /work.
    volumes:
      - ${DOOQ_FOLDER:-.}:/work
      - host-keys:/keys/host
      - agent-keys:/keys/agent

volumes:
  host-keys:
  agent-keys:

networks:
  default:
    internal: true
