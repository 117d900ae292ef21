#!/usr/bin/env bash
# Builds and tests the project on systems other than this one. It needs a Debian host.
# Usage: tools/portability.sh [SYSTEM...]      Without any, all of these:
#
#   newest   conda-forge's current libraries, with g++. Needs micromamba.
#   clang    The same libraries, with clang under ASan and UBSan.
#   arm      aarch64 under qemu-user: the tests of the kernels, the renderer and motion.
#   bare     The README's two commands in a bare Debian 12, and the .deb in another. Needs root.
#
# Its work is kept in build-portability/, so a second run is quick. Delete that for a fresh start.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"

work=$root/build-portability

# build_on_newest FOLDER [CMAKE_OPTION...]
build_on_newest() {
  local prefix=$work/conda
  # FFmpeg brings Cairo, SDL2 and libdeflate with it. toml++, cxxopts and stb stay Debian's.
  [[ -d $prefix ]] || micromamba create --yes --prefix "$prefix" --channel conda-forge \
    'ffmpeg=*=gpl*' catch2 libhwy fmt expat zlib xorg-xorgproto
  # These libraries need the newer libstdc++ that lies beside them.
  configure "$@" -DINFINISPHERE_WERROR=ON -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
  compile "$1"
}

# A .deb can depend on Debian's libraries alone.
test_on_newest() { run_tests "$1" --exclude-regex '^package$'; }

try_newest() {
  install_for_tests
  build_on_newest "$work/newest"
  test_on_newest "$work/newest"
}

try_clang() {
  install_for_tests clang libclang-rt-dev libomp-dev llvm
  # With their inlining forced, the instrumented kernels would take many minutes to compile.
  build_on_newest "$work/clang" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_FLAGS_RELEASE='-O1 -Dalways_inline=hot' \
    -DCMAKE_CXX_FLAGS='-fsanitize=address,undefined -fno-sanitize-recover=all'

  # The sanitizers' usual exit status, 1, would pass for a failure that a test expects.
  local -x ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
  local -x LSAN_OPTIONS=suppressions=$root/tests/support/leaks.txt:print_suppressions=0
  test_on_newest "$work/clang"
}

try_arm() {
  install_missing cmake ninja-build pkg-config g++-aarch64-linux-gnu qemu-user mmdebstrap
  local sysroot=$work/arm-root tests=(math film kernels render)
  local package libraries=catch2
  for package in "${build_packages[@]}"; do
    [[ $package != lib* || $package == libsdl2-dev ]] || libraries+=,$package
  done
  [[ -d $sysroot ]] ||
    mmdebstrap --variant=extract --architectures=arm64 --include="$libraries" bookworm "$sysroot"

  PKG_CONFIG_SYSROOT_DIR=$sysroot \
    PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig:$sysroot/usr/share/pkgconfig \
    configure "$work/arm" -DINFINISPHERE_WERROR=ON -DCMAKE_SYSROOT="$sysroot" \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$sysroot"
  compile "$work/arm" "${tests[@]/%/_test}"
  local suite
  for suite in "${tests[@]}"; do
    # Emulated, the heavy tests would take an hour.
    qemu-aarch64 -L "$sysroot" "$work/arm/tests/${suite}_test" '~[heavy]'
  done
}

make_bare_root() {
  [[ ! -d $1 ]] || return 0
  debootstrap --variant=minbase bookworm "$1"
  # No package may start a service on the host.
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$1/usr/sbin/policy-rc.d"
}

# inside ROOT SCRIPT. The mounts are in a namespace of their own, and go with it.
inside() {
  # shellcheck disable=SC2016  # for the inner shell to expand
  unshare --mount bash -ec '
    mount --bind "$1" "$1"
    for folder in dev proc sys; do mount --rbind "/$folder" "$1/$folder"; done
    exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "${@:3}" bash -exc "$2"
  ' inside "$@" {CMAKE_BUILD,CTEST}_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

try_bare() {
  install_missing git debootstrap
  local builder=$work/builder user=$work/user
  local clone=$builder/root/infinisphere
  make_bare_root "$builder"
  if [[ -d $clone ]]; then git -C "$clone" pull; else git clone "file://$root" "$clone"; fi
  inside "$builder" '
    cd ~/infinisphere
    rm -f aurora.mp4
    tools/run.sh video aurora
    test -s aurora.mp4
    tools/test.sh
    cpack --config build/CPackConfig.cmake -B build'

  # This system has never held a checkout, a compiler or a library.
  make_bare_root "$user"
  cp -- "$clone"/build/infinisphere_*.deb "$user/root/"
  inside "$user" '
    cd ~
    apt-get update
    apt-get install --yes --no-install-recommends --reinstall ./infinisphere_*.deb
    infinisphere video aurora --draft --frames 0-9 -o film.mp4
    infinisphere plot circle -o plot.png
    infinisphere view circle 2>&1 | grep "infinisphere still"'
}

(($#)) || set -- newest clang arm bare
for system; do
  if ! declare -F "try_$system" >/dev/null; then
    echo "portability.sh: unknown system '$system'; there are newest, clang, arm and bare" >&2
    exit 2
  fi
done
mkdir -p -- "$work"
for system; do
  echo "== $system"
  "try_$system"
done
echo "Passed: $*"
