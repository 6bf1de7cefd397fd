//! Result files: checkpoints, shards and merging.
