//! The number of threads: from `--threads`, the environment or the machine.

use std::num::NonZeroUsize;

use super::failure::Failure;

const MOST: usize = 4096;
/// Read in this order. Slurm does not always pin a task to the cores that it was given.
const VARIABLES: [&str; 2] = ["RAYON_NUM_THREADS", "SLURM_CPUS_PER_TASK"];

pub fn parse(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.trim().parse::<NonZeroUsize>().ok().filter(|threads| threads.get() <= MOST);
    threads.ok_or_else(|| format!("the number of threads must be from 1 to {MOST}"))
}

pub fn default() -> Result<NonZeroUsize, Failure> {
    for name in VARIABLES {
        let value = std::env::var_os(name).unwrap_or_default();
        let value = value.to_string_lossy();
        // To rayon, 0 means "choose for me".
        if !matches!(value.trim(), "" | "0") {
            return parse(&value).map_err(|rule| {
                Failure::request(format!("{name} is {}, but {rule}", queenside::quote(&value)))
            });
        }
    }
    Ok(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
}
