#!/usr/bin/env bash
#SBATCH --time=01:00:00
#SBATCH --mem-per-cpu=1G
#SBATCH --requeue
# job.sh ASSIGNMENT SUBMISSIONS RESULTS SHARDS [OPTION...] grades one shard in a job array, and otherwise merges.
set -euo pipefail

if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
    exec "$CLINIC" grade "$2" --assignment "$1" --out "$3/shards/$SLURM_ARRAY_TASK_ID-of-$4" \
        --shard "$SLURM_ARRAY_TASK_ID/$4" --jobs "${SLURM_CPUS_PER_TASK:-1}"
fi
exec "$CLINIC" merge "$3"/shards/*-of-"$4" --out "$3" "${@:5}"
