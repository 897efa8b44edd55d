#!/usr/bin/env bash
# Runs a batch as a Slurm job array, and merges the shards when all have ended:
#
#   slurm/batch.sbatch SHARDS OUT [arguments of `skirmish run`]
#   slurm/batch.sbatch 40 out/big scenarios --seeds 1..100000 --replays failed
#
# OUT and the scenarios must be on a file system that all nodes share. SKIRMISH names the program,
# and sbatch's own variables, such as SBATCH_PARTITION, apply. It prints the id of the merge job.
# Submitting it again redoes only what is unfinished. If the scenarios or the program's behaviour have
# changed since, the shards and the merge refuse: remove OUT.shards to start afresh.
#
#SBATCH --job-name=skirmish
#SBATCH --requeue
set -euo pipefail
skirmish=${SKIRMISH:-skirmish}

# Sets `picked` to those of the arguments that are options with a name that fits $1, and their values.
pick() {
  local pattern="^($1)(=|$)"
  picked=()
  while shift && [ $# -gt 0 ]; do
    if ! [[ $1 =~ $pattern ]]; then continue; fi
    if [[ $1 == *=* ]]; then picked+=("$1"); else picked+=("${@:1:2}"); fi
  done
}

case "${1:-}" in
  --shard)
    shards=$2 out=$3
    shift 3
    pick --jobs "$@"
    if [ ${#picked[@]} -eq 0 ]; then set -- "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}"; fi
    # A failed expectation is a result: the merge reports it.
    "$skirmish" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
      --resume --out "$out.shards/$SLURM_ARRAY_TASK_ID" || [ $? -eq 1 ]
    touch "$out.shards/$SLURM_ARRAY_TASK_ID.done"
    ;;
  --merge)
    folders=()
    for ((i = 0; i < $2; i++)); do
      # A shard that refused or never started may still hold the results of an earlier submission.
      if [ ! -e "$3.shards/$i.done" ]; then
        echo "Shard $i did not finish in this submission; see $3.shards/$i.log" >&2
        exit 2
      fi
      folders+=("$3.shards/$i")
    done
    "$skirmish" merge "${folders[@]}" --out "$3" "${@:4}"
    ;;
  *)
    if [ $# -lt 3 ] || ! [[ $1 =~ ^[1-9][0-9]*$ ]]; then
      echo "Usage: $0 SHARDS OUT [arguments of skirmish run]" >&2
      exit 2
    fi
    shards=$1 out=${2%/}
    shift 2
    mkdir -p "$out.shards"
    rm -f "$out.shards"/*.done
    array=$(sbatch --parsable --array="0-$((shards - 1))" --output="$out.shards/%a.log" \
      "$0" --shard "$shards" "$out" "$@")
    pick '--engine|--engine-timeout|--jobs' "$@"
    # After any outcome, so that a missing shard is named in its log instead of leaving it pending.
    sbatch --parsable --dependency="afterany:${array%%;*}" --output="$out.shards/merge.log" \
      "$0" --merge "$shards" "$out" ${picked[@]+"${picked[@]}"}
    ;;
esac
