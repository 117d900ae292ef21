# shellcheck shell=bash
# The set-up that run.sh, test.sh and the other scripts share. It is sourced, and writes to standard
# error alone, so that the program's own output can be piped.

root=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/..")
# shellcheck disable=SC2034  # for the scripts that source this
build=$root/build

# Debian's names.
build_packages=(
  g++ cmake ninja-build pkg-config
  libavcodec-dev libavformat-dev libavutil-dev libswresample-dev libcairo2-dev libcxxopts-dev
  libdeflate-dev libfmt-dev libhwy-dev libsdl2-dev libstb-dev libtomlplusplus-dev fonts-dejavu-core
)
test_packages=(
  catch2 ffmpeg parallel xvfb xauth xdotool dpkg-dev file
  slurmctld slurmd slurm-client munge iproute2 netbase
)

# install_missing PACKAGE...
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed for you. The build needs g++ 12 or"
    echo "clang 14 with OpenMP, CMake 3.22 and FFmpeg 5.1, or later ones. In full, by Debian's names:"
    printf '  %s\n' "$@"
    return
  fi

  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ \
      (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    sudo=(sudo)
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. Run this as root, and then try again:"
      echo "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
      return 1
    fi
  fi
  echo "Installing with ${sudo[*]/%/ }apt-get: ${missing[*]}"
  # One unreachable source fails the update, though the others may have all that is wanted.
  "${sudo[@]}" apt-get update --quiet || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --quiet --yes --no-install-recommends --no-remove "${missing[@]}"
} >&2 </dev/null

install_for_program() { install_missing "${build_packages[@]}"; }

# install_for_tests [PACKAGE...]
install_for_tests() { install_missing "${build_packages[@]}" "${test_packages[@]}" "$@"; }

# configure FOLDER [CMAKE_OPTION...]
configure() {
  # Unlike -G, the variable leaves a folder that was configured for Make as it is.
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$@" >&2
}

# compile FOLDER [TARGET...]
compile() {
  local targets=("${@:2}")
  cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${targets[@]:-all}" >&2
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --output-on-failure --no-tests=error --parallel "${CTEST_PARALLEL_LEVEL:-$(nproc)}" \
    --test-dir "$@"
}
