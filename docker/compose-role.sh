#!/usr/bin/env bash
# What each service of docker-compose.yml runs: compose-role.sh ROLE [ARGUMENT...].
set -euo pipefail

# The container's init signals the whole group, so dooq gets the signal and this script waits for it.
trap : INT TERM

# Whether an exit status is that of a process that was killed or crashed.
died() { (($1 > 128 && $1 != 130)); }

# The agents' volume gets no secret of the host.
make_keys() {
  dooq keygen /keys/host >/dev/null
  chown -R dooq:dooq /keys/host
  chmod g+r /keys/host/host.secret
  cp --update --preserve /keys/host/agent.secret /keys/host/host.public /keys/agent
  touch /keys/host/ready /keys/agent/ready
}

# It starts as root only to make the keys and to become the owner of the working folder, so that the
# results are that user's. Docker would also restart a coordinator that refused its input or gave up
# waiting, so the loop here does it instead.
coordinate() {
  make_keys
  local attempt status
  for attempt in 1 2 3 4 5; do
    ((attempt == 1)) || echo "warning: the coordinator died; starting another" >&2
    setpriv --reuid "$(stat -c %u .)" --regid "$(stat -c %g .)" --groups dooq \
      --bounding-set -all --no-new-privs dooq coordinator "$@" && return
    status=$?
    died "$status" || break
  done
  return "$status"
}

# Docker restarts a container that exits with any status but 0. So a worker that ends by itself, as
# one too many does, exits with 0 after its message. The coordinator's status is the run's.
work() {
  local tenths
  for ((tenths = 0; tenths < DOOQ_WAIT * 10; tenths++)); do
    [[ ! -e $DOOQ_KEYS/ready ]] || break
    sleep 0.1 || return 0
  done
  dooq "$@" --wait "$DOOQ_WAIT" || ! died $?
}

if [[ $1 == coordinator ]]; then coordinate "${@:2}" --wait "$DOOQ_WAIT"; else work "$@"; fi
