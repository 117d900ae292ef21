#!/usr/bin/env bash
# Tests tools/slurm.sh against a real one-node Slurm, which this script starts and stops.
# Usage: tests/slurm/slurm_test.sh PROGRAM
# Needs root or sudo, and the packages that tools/test.sh installs.
set -euo pipefail

# In a network of its own, the cluster has nothing but loopback, and its ports are free.
if [[ ${1-} != --isolated ]]; then
  sudo=()
  ((EUID == 0)) || sudo=(sudo)
  exec "${sudo[@]}" unshare --net --uts "$BASH" "$0" --isolated "$(realpath -- "${1:?the program to test}")"
fi
program=$2
submit=$(realpath -- "$(dirname -- "$0")/../../tools/slurm.sh")
hostname localhost
ip link set lo up
# Slurm resolves no IPv4 address on a host whose only one is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

root=$(mktemp -d)
daemons=()

stop() {
  local status=$?
  trap - EXIT
  set +e
  if ((status != 0)); then tail -n 15 -- "$root"/*.log "$root"/*/slurm-*.out >&2; fi
  if ((${#daemons[@]} == 3)); then
    timeout 10 scancel --partition=test
    eventually "the jobs to stop" queue_is_empty
  fi
  for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
    kill "${daemons[i]}"
    wait "${daemons[i]}"
  done
  rm -rf -- "$root"
  exit "$status"
}
trap stop EXIT

fail() {
  echo "FAILED: $1" >&2
  return 1
}

# eventually WHAT COMMAND...
eventually() {
  local deadline=$((SECONDS + 120))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1" || return
    sleep 0.2
  done
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%T) == PENDING ]]; }
frames_of() { ffmpeg -nostdin -v error -i "file:$1" -f framemd5 - | grep -v '^#'; }

daemon() {
  "$@" >>"$root/$1.log" 2>&1 &
  daemons+=($!)
}

start_cluster() {
  chmod 755 "$root"
  mkdir "$root/state" "$root/spool"
  (umask 077 && head -c 128 /dev/urandom >"$root/munge.key")
  export SLURM_CONF=$root/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$root/munge.socket,cred_expire=5
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$root/state
SlurmdSpoolDir=$root/spool
SlurmctldPidFile=$root/slurmctld.pid
SlurmdPidFile=$root/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=test Nodes=localhost Default=YES State=UP
END
  daemon munged --foreground --key-file="$root/munge.key" --socket="$root/munge.socket" \
    --pid-file="$root/munged.pid" --seed-file="$root/munged.seed"
  eventually munged test -S "$root/munge.socket"
  daemon slurmctld -D
  daemon slurmd -D -N localhost
  eventually "the node" node_is_idle
}

start_cluster

mkdir "$root/a folder: été"
cd "$root/a folder: été"
preset="l'été: \$HOME 100%.toml"
film="films 5%d/l'été: \`id\` 100%j.mkv"
cat >"$preset" <<'END'
[shell]
[[sphere]]
center = [0.4, 0.1, 0]
radius = 0.2
[camera]
position = { orbit = [0, 0.1, 0.8] }
END
options=(--size 64x48 --duration 2 --codec ffv1 --set 'sphere.0.color=[1, 0.5, 0.1]')

# Task 1 fails, and task 2 hangs until it is requeued.
export REAL_PROGRAM=$program MARKS=$root INFINISPHERE=$root/unreliable
cat >"$INFINISPHERE" <<'END'
#!/usr/bin/env bash
case ${SLURM_ARRAY_TASK_ID-}:${SLURM_RESTART_COUNT-0} in
  1:*) exit 1 ;;
  2:0) touch "$MARKS/hanging" && exec sleep 300 ;;
esac
exec "$REAL_PROGRAM" "$@"
END
chmod +x "$INFINISPHERE"

status=0
"$submit" 4 "$preset" -o "$film" --size 63x48 2>"$root/refusal" || status=$?
((status == 2)) || fail "a bad command gave status $status"
grep -q 'nearest size' "$root/refusal" || fail "a bad command was not explained"
queue_is_empty || fail "a bad command was submitted"

ids=$("$submit" 4 --cpus-per-task=1 -- "$preset" -o "$film" "${options[@]}")
array=${ids%$'\n'*}
join=${ids#*$'\n'}
eventually "task 2 to start" test -e "$root/hanging"
is_pending "$join" || fail "the join did not wait"
scontrol requeue "${array}_2"
eventually "the jobs to end" queue_is_empty

grep -q '^Rendered 16 frames' "slurm-${array}_2.out" || fail "the requeued task did not do its share"
grep -q '^Rendered 16 frames' "slurm-$join.out" || fail "the join did not make up just task 1"
[[ ! -e $film.parts ]] || fail "segments were left behind"
"$program" video "$preset" -o whole.mkv --quiet "${options[@]}" >/dev/null
expected=$(frames_of whole.mkv)
[[ $(frames_of "$film") == "$expected" ]] || fail "the film differs from one made in one run"
echo "Slurm test passed"
