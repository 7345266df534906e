# shellcheck shell=bash
# shellcheck disable=SC2034  # The lists are for the scripts that source this file.
# The Debian packages that each job needs, and the functions that install what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian 12's default Boost is too old. Later releases, and Ubuntu 24.04, have a new enough one.
boost=libboost-dev
if grep -qsE '^VERSION_CODENAME=bookworm' /etc/os-release; then boost=libboost1.81-dev; fi

build_packages=(
  g++ ccache cmake ninja-build pkg-config "$boost" libzmq3-dev cppzmq-dev libprotobuf-dev
  protobuf-compiler libspdlog-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev
  libpcg-cpp-dev libsodium-dev libjs-chart.js
)
test_packages=(
  git python3 python3-venv libgtest-dev libgmock-dev librapidcheck-dev chromium
  debootstrap iproute2 nftables vde-switch vde-wirefilter
  dpkg-dev file fish man-db zsh
)
# Only CI installs these unasked, since they come with system services.
cluster_packages=(munge slurm-client slurmctld slurmd)
lint_packages=(git clang-format clang-tidy-16 shellcheck)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the next step fails, install the equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes .venv, and installs the requirements files into it.
install_python() {
  install_packages python3 python3-venv
  [[ -x $root/.venv/bin/pip ]] || python3 -m venv "$root/.venv"
  local file
  for file in "$@"; do
    "$root/.venv/bin/pip" install --quiet --disable-pip-version-check -r "$root/$file" >&2
  done
}
