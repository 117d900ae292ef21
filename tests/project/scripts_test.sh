#!/usr/bin/env bash
# Tests tools/run.sh on a one-file project, with stand-ins for apt's programs.
# shellcheck disable=SC2016  # the quoted scripts do their own expanding
set -euo pipefail

tools=$(realpath -- "$(dirname -- "$0")/../../tools")
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO" >&2; tail -n 30 "$scratch"/{out,err} >&2' ERR
cd "$scratch"

project="$scratch/a checkout"
mkdir -p "$project"/{tools,src,presets} fakes elsewhere
cp -- "$tools"/{run,setup}.sh "$project/tools"
cat >"$project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(stand_in NONE)
add_custom_target(infinisphere COMMAND cp ${PROJECT_SOURCE_DIR}/src/program infinisphere VERBATIM)
END

write_program() {
  printf '#!/bin/sh\necho "%s in $(basename "$PWD"): $1"; exit $2\n' "$1" >"$project/src/program"
  chmod +x "$project/src/program"
}
fake() { printf '#!/bin/sh\n%s\n' "$2" | install /dev/stdin "fakes/$1"; }
run() { (cd elsewhere && "$project/tools/run.sh" "$@" >../out 2>../err); }

fake dpkg-query 'case $3 in libhwy-dev) exit 1 ;; cmake) echo not-installed ;; *) echo installed ;; esac'
fake apt-get 'echo "apt-get $*"'
fake sudo 'exec "$@"'
real_path=$PATH
PATH=$scratch/fakes:$PATH

# It names what is missing, installs just that, and leaves standard output to the program.
write_program first
run 'two words' 0
[[ $(<out) == 'first in elsewhere: two words' ]]
[[ $(head -n 1 err) == 'Installing with '*'apt-get: cmake libhwy-dev' ]]
grep -q '^apt-get install .*--no-remove cmake libhwy-dev$' err

# Once built, it does nothing but run, and passes the exit status on.
status=0
run again 2 || status=$?
[[ $status == 2 && ! -s err ]]

# A changed source is built, and with nothing missing apt is left alone.
fake dpkg-query 'echo installed'
write_program second
run again 0
[[ $(<out) == 'second in elsewhere: again' && $(<err) != *apt-get* ]]

# A failed build never runs the old program, however often it is tried.
rm "$project/src/program"
for _ in 1 2; do
  status=0
  run again 0 || status=$?
  [[ $status != 0 && ! -s out ]]
done

# Without apt it lists what is needed, and goes on to build.
write_program third
mkdir without-apt
for name in bash basename cmake cp dirname find flock mkdir mv nproc realpath touch; do
  ln -s -- "$(PATH=$real_path command -v "$name")" without-apt/
done
PATH=$scratch/without-apt run again 0
[[ $(<out) == 'third in elsewhere: again' && $(<err) == *libhwy-dev* ]]
