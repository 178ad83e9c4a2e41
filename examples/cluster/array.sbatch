#!/usr/bin/env bash
# One shard for each task of a Slurm array:
#
#     sbatch --array=1-16 array.sbatch results compare puzzles.jsonl --formulation all
#     gridwright report results --out report.html
#
# A task that is requeued, or submitted again, goes on where it stopped. To submit only some of them
# again, say how many there were: SHARDS=16 sbatch --array=3,7 array.sbatch …
#
#SBATCH --job-name=gridwright
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
set -euo pipefail

results=$1
mkdir -p "$results"
exec "${GRIDWRIGHT:-gridwright}" "${@:2}" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" \
    --out "$results/$SLURM_ARRAY_TASK_ID.jsonl" --resume
