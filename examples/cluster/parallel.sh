#!/usr/bin/env bash
# The same with GNU parallel. For machines that share a disk, set PARALLEL="--sshlogin a,b --workdir .".
#
#     parallel.sh results compare puzzles.jsonl --formulation all
set -euo pipefail

results=$1 shards=${SHARDS:-16}
mkdir -p "$results"
seq "$shards" | parallel --quote "${GRIDWRIGHT:-gridwright}" "${@:2}" --jobs 1 --shard "{}/$shards" --out "$results/{}.jsonl" --resume
