# shellcheck shell=bash
# Builds with sanitizers, for scripts/sanitize and scripts/fuzz.
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

export ASAN_OPTIONS=allow_addr2line=1 TSAN_OPTIONS=allow_addr2line=1

# build_sanitized address|thread TARGET... builds in build-address or build-thread. The first has
# UBSan and the fuzzers' counters too, so that one build serves all three.
build_sanitized() {
  local -A sanitizers=([address]="address,undefined,fuzzer-no-link" [thread]=thread)
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang-16 libclang-rt-16-dev
  cmake -S "$root" -B "$root/build-$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_COMPILER=clang++-16 -DDOOQ_TESTS=ON -DDOOQ_SANITIZE="${sanitizers[$1]}"
  cmake --build "$root/build-$1" --parallel "$(nproc)" --target "${@:2}"
}
