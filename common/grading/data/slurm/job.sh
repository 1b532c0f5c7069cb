#!/usr/bin/env bash
#SBATCH --time=01:00:00
#SBATCH --mem-per-cpu=1G
#SBATCH --requeue
# job.sh CLINIC ASSIGNMENT SUBMISSIONS RESULTS SHARDS [OPTION...] grades a shard in a job array, and otherwise merges.
set -euo pipefail

clinic=$1
shift
roster=()
if [[ -f ${1%/*}/roster.csv ]]; then roster=(--roster "${1%/*}/roster.csv"); fi
if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
    exec "$clinic" grade "$2" --assignment "$1" --out "$3/shards/$SLURM_ARRAY_TASK_ID-of-$4" \
        --shard "$SLURM_ARRAY_TASK_ID/$4" --jobs "${SLURM_CPUS_PER_TASK:-1}" "${roster[@]}"
fi
exec "$clinic" merge "$3"/shards/*-of-"$4" --out "$3" "${@:5}"
