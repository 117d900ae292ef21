#!/usr/bin/env bash
# Installs what is missing, builds the program if its sources have changed, and runs it here.
# Usage: tools/run.sh COMMAND [PRESET] [OPTION...]
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "$(realpath -- "$0")")/setup.sh"

program=$build/infinisphere
stamp=$build/built.stamp

is_current() {
  [[ -x $program && -e $stamp &&
    -z $(find "$root"/{CMakeLists.txt,src,presets} -newer "$stamp" -print -quit) ]]
}

# Runs that start together, such as a film's shards, take turns, and the first does the work.
update() (
  mkdir -p -- "$build"
  exec {lock}<"$build"
  flock "$lock"
  if is_current; then return; fi
  install_for_program
  # The stamp bears the time of the start, so that an edit made during the build is not missed.
  touch -- "$stamp.new"
  # A folder that test.sh or the user has configured keeps its choice.
  options=()
  [[ -d $build/CMakeFiles ]] || options=(-DBUILD_TESTING=OFF)
  configure "$build" "${options[@]}"
  compile "$build" infinisphere
  mv -- "$stamp.new" "$stamp"
)

if ! is_current; then update; fi
exec "$program" "$@"
