#!/usr/bin/env bash
# Renders a film on a Slurm cluster: a job array of shards, and a join that waits for them.
set -euo pipefail

usage() {
  cat <<'END'
Usage: slurm.sh SHARDS [SBATCH_OPTION... --] PRESET -o FILE [VIDEO_OPTION...]

Submits `infinisphere video` as an array of SHARDS tasks, and a job that renders whatever they
leave undone and joins the film. Prints the ids of the array and of that job, a line each.
The program is $INFINISPHERE, or else this checkout's build, or else the one on the PATH.
The nodes must share the program, the preset and the output's folder.

Example:
  tools/slurm.sh 32 --cpus-per-task=16 --time=2:00:00 -- aurora --size 4k -o aurora.mp4
END
}

refuse() {
  printf 'slurm.sh: %s\n' "$1" >&2
  exit 2
}

# Slurm runs a copy of this script with the command as its arguments, so no shell reads a file name.
if [[ ${1-} == --in-job ]]; then
  export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
  if [[ $2 == join ]]; then exec "${@:3}"; fi
  exec "${@:3}" --shard "$SLURM_ARRAY_TASK_ID/$2"
fi

if [[ ${1-} == -h || ${1-} == --help ]]; then
  usage
  exit
fi
[[ ${1-} =~ ^[1-9][0-9]{0,5}$ ]] || refuse $'the first argument is the number of shards\n'"$(usage)"
shards=$1
shift

sbatch_options=()
if [[ ${1-} == -* ]]; then
  while (($#)) && [[ $1 != -- ]]; do
    sbatch_options+=("$1")
    shift
  done
  (($#)) || refuse "end the options for sbatch with --, and put the preset after it"
  shift
fi
for word; do
  [[ $word != --shard && $word != --shard=* ]] || refuse "leave out --shard: each task gets its own"
done

command -v sbatch >/dev/null || refuse "sbatch is not on the PATH"
script=$(realpath -- "${BASH_SOURCE[0]}")
built=${script%/*/*}/build/infinisphere
[[ -x $built ]] || built=infinisphere
program=$(command -v -- "${INFINISPHERE:-$built}") ||
  refuse "cannot find the program; build it, or set INFINISPHERE"
video=("$(realpath -- "$program")" video "$@")

# A share that has no frames makes every check and renders nothing.
"${video[@]}" --quiet --shard 1000000/1000001 >/dev/null

# submit ROLE SBATCH_OPTION...
submit() {
  local reply
  reply=$(sbatch --parsable --requeue --open-mode=append --job-name=infinisphere \
    "${sbatch_options[@]}" "${@:2}" "$script" --in-job "$1" "${video[@]}") || return
  echo "${reply%%;*}"
}

array=$(submit "$shards" --array="0-$((shards - 1))")
echo "$array"
# afterany, since the join makes up for a task that failed.
submit join --dependency="afterany:$array" || {
  echo "slurm.sh: no join was submitted; when job $array ends, run: ${video[*]@Q}" >&2
  exit 1
}
