//! What the family's jobs share: drawing a sample, and asking for memory.

use crate::error::Error;
use crate::exec::Controls;

/// A random index, drawn in proportion to these positive costs, and the inverse of its chance.
pub fn pick(random: &mut fastrand::Rng, costs: impl Iterator<Item = f64> + Clone) -> Option<(usize, f64)> {
    let total: f64 = costs.clone().sum();
    let (mut left, mut picked) = (random.f64() * total, None);
    for (index, cost) in costs.enumerate() {
        (left, picked) = (left - cost, Some((index, total / cost)));
        if left < 0.0 {
            break;
        }
    }
    picked
}

/// [`Controls::share_memory`], with a message that does not blame the system for the default bound.
pub fn share_memory(controls: &Controls, least: u64) -> Result<(usize, u64), Error> {
    controls.share_memory(least).map_err(|error| match error {
        Error::OutOfMemory { bytes } if controls.clone().memory(bytes).share_memory(least).is_ok() => {
            let least = bytes.div_ceil(1 << 20);
            Error::invalid(format_args!(
                "the default memory bound is too small: the least that works is {least}M"
            ))
        }
        error => error,
    })
}
