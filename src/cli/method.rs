//! The options that choose an engine, a kernel and a memory bound.

use queenside::{Controls, Engine, Kernel, Method};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodOptions {
    /// Counting method; auto is subtree up to size 14 and colour above
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: EngineChoice,

    /// Instruction set; auto is the fastest that this CPU has
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    kernel: KernelChoice,

    /// Bound on working memory, such as 500M or 2G [default: 256M a thread]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, allow_hyphen_values = true)]
    memory: Option<u64>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    Subtree,
    #[value(alias = "color")]
    Colour,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum KernelChoice {
    Auto,
    Portable,
    Avx2,
    Avx512,
    Neon,
}

impl KernelChoice {
    /// `controls` with this kernel.
    pub fn apply(self, controls: &Controls) -> Controls {
        self.kernel().into_iter().fold(controls.clone(), Controls::kernel)
    }

    pub fn kernel(self) -> Option<Kernel> {
        match self {
            KernelChoice::Auto => None,
            KernelChoice::Portable => Some(Kernel::Portable),
            KernelChoice::Avx2 => Some(Kernel::Avx2),
            KernelChoice::Avx512 => Some(Kernel::Avx512),
            KernelChoice::Neon => Some(Kernel::Neon),
        }
    }
}

impl MethodOptions {
    /// `controls` with the kernel and the memory bound.
    pub fn apply(&self, controls: &Controls) -> Controls {
        self.memory.into_iter().fold(self.kernel.apply(controls), Controls::memory)
    }

    pub fn method(&self) -> Method {
        let engine = match self.engine {
            EngineChoice::Auto => None,
            EngineChoice::Subtree => Some(Engine::Subtree),
            EngineChoice::Colour => Some(Engine::Colour),
        };
        Method { engine, kernel: self.kernel.kernel(), memory: self.memory, ..Method::default() }
    }
}

/// Reads a number of bytes with an optional unit. Units are powers of 1024, as in Slurm.
fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let power = match unit.trim() {
        "" | "b" => Some(0),
        unit => ["k", "m", "g", "t"]
            .iter()
            .position(|prefix| matches!(unit.strip_prefix(prefix), Some("" | "b" | "ib")))
            .map(|index| index as i32 + 1),
    };
    let bytes = number.parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power));
    let bytes = bytes.filter(|&bytes| bytes <= 1024f64.powi(5));
    bytes.map(|bytes| bytes as u64).ok_or("give a number with K, M, G or T, such as 500M or 2G, up to 1024T")
}

#[cfg(test)]
mod tests {
    use super::parse_memory;

    #[test]
    fn memory_sizes_take_the_usual_spellings() {
        for text in ["1536M", "1.5G", "1.5 GiB", "1.5gb", "1610612736"] {
            assert_eq!(parse_memory(text), Ok(1536 << 20), "{text}");
        }
        for text in ["", "G", "-1G", "2X", "1e9", "1.2.3M", "99999T", "nan"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }
}
