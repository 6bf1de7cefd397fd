#!/usr/bin/env bash
# Submits the unfinished shards of a count as a Slurm array, or prints the total if there is none.
#
#     slurm-submit.sh --cpus-per-task=32 --time=12:00:00 -- 64 q26 count 26
#
# Options before -- go to sbatch, and the rest to slurm-array.sh. Run it again
# whenever the queue is empty. It exits with 0 after the total, with 3 after
# submitting, and with another code after an error.
#
# QUEENSIDE  the program to run (default: queenside)

set -euo pipefail
shopt -s nullglob

options=()
while (($#)) && [[ $1 != -- ]]; do
    options+=("$1")
    shift
done
if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: slurm-submit.sh SBATCH-OPTION... -- SHARDS DIRECTORY COMMAND..." >&2
    exit 2
fi
shift
queenside=${QUEENSIDE:-queenside}
files=("$2"/shard-*.qs)

missing=0-$(($1 - 1))
if ((${#files[@]})); then
    missing=$("$queenside" merge --missing --shards "$1" -- "${files[@]}")
fi
[[ -n $missing ]] || exec "$queenside" merge -- "${files[@]}"
sbatch --array="$missing" ${options[@]+"${options[@]}"} "$(dirname "$0")/slurm-array.sh" "$@" >&2
exit 3
