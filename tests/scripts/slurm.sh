#!/usr/bin/env bash
# Starts a one-node Slurm in a network namespace of its own, runs a four-shard job array on it, and
# checks that the merged folder is the bytes of one run. It needs root. Usage: slurm.sh PROGRAM
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SKIRMISH=$(realpath "$1")
export SKIRMISH
if [ -z "${IN_OWN_NETWORK:-}" ]; then IN_OWN_NETWORK=1 exec unshare --net "$0" "$@"; fi

ip link set lo up
ip address add 127.0.0.2/8 dev lo # Address look-ups fail without one besides 127.0.0.1.
work=$(mktemp -d)
chmod 755 "$work"
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$work"' EXIT
cd "$work"
mkdir state spool

export SLURM_CONF=$work/slurm.conf
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES State=UP
CONF
(umask 077 && head -c 1024 /dev/urandom >munge.key)
munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
  --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>munge.log &
daemons+=($!)
until [ -S munge.socket ]; do sleep 0.1; done
slurmctld -D 2>slurmctld.log &
daemons+=($!)
slurmd -D -N node 2>slurmd.log &
daemons+=($!)

wait_for() {
  for _ in $(seq 120); do
    if "$@"; then return; fi
    sleep 1
  done
  tail ./*.log merged.shards/*.log >&2
  return 1
}
node_is_idle() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

batch=("$root/scenarios/hate" "$root/scenarios/script" --seeds 1..10)
wait_for node_is_idle
"$root/slurm/batch.sbatch" 4 merged "${batch[@]}"
wait_for queue_is_empty
"$SKIRMISH" run "${batch[@]}" --out whole
diff -r whole merged
echo "Four shards on Slurm, merged, are the bytes of one run."
