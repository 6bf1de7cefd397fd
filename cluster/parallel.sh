#!/usr/bin/env bash
# Runs every shard of a count with GNU parallel, one thread each, and prints the total.
#
#     parallel.sh 64 q22 count 22
#
# The arguments are the number of shards, a directory for the result files, and
# the queenside command. Run it again to resume.
#
# QUEENSIDE  the program to run (default: queenside)
# PARALLEL   options for GNU parallel, such as "--jobs 8"

set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: parallel.sh SHARDS DIRECTORY COMMAND..." >&2
    exit 2
fi
shards=$1
directory=$2
shift 2
queenside=${QUEENSIDE:-queenside}
mkdir -p -- "$directory"
# Remote jobs start in another directory.
directory=$(CDPATH='' cd -- "$directory" && pwd)

# A finished shard returns at once, so every shard is started each time. Resuming from
# parallel's job log would pass over a shard whose file was since lost or damaged.
seq 0 $((shards - 1)) |
    parallel --quote --termseq TERM,10000,KILL,25 \
        "$queenside" "$@" --threads 1 --plan 1 --shard "{}/$shards" \
        --checkpoint "$directory/shard-{}-of-$shards.qs" >&2

exec "$queenside" merge "$directory"/shard-*.qs
