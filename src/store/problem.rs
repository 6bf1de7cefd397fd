//! What a result file counts, and the job that computes it.

use std::fmt;

use crate::domination::{self, DominationJob, Queens, Rule};
use crate::exec::Job;
use crate::simd::LaneKernel;
use crate::{Engine, Error, Kernel, Method, Size};

/// The only plan so far. A plan fixes the units, their numbers and their shards for ever.
pub const PLAN: u32 = 1;

/// A question about a board, with the engine whose units answer it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Queens(Engine),
    /// Covers of the board by exactly this many queens.
    Domination {
        queens: Queens,
        rule: Rule,
    },
}

impl Problem {
    /// The job for this problem. The engine in `method` is ignored.
    pub fn job(self, size: Size, method: &Method, threads: usize) -> Result<Box<dyn Job>, Error> {
        match self {
            Problem::Queens(engine) => Ok(Method { engine: Some(engine), ..*method }.job(size, threads)?),
            Problem::Domination { queens, rule } => {
                let problem = domination::Problem { size, queens, rule };
                Ok(Box::new(DominationJob::new(problem, method.lane_kernel()?, method.route)))
            }
        }
    }

    /// The kernels that this CPU has for the problem, the fastest first.
    pub fn kernels(self) -> Vec<Kernel> {
        match self {
            Problem::Queens(engine) => engine.kernels(),
            Problem::Domination { .. } => LaneKernel::available().map(LaneKernel::kernel).collect(),
        }
    }

    /// The number of queens, where the problem gives one.
    pub fn queens(self) -> Option<Queens> {
        match self {
            Problem::Queens(_) => None,
            Problem::Domination { queens, .. } => Some(queens),
        }
    }

    pub fn engine_name(self) -> &'static str {
        match self {
            Problem::Queens(engine) => engine.name(),
            Problem::Domination { .. } => "lines",
        }
    }

    pub fn unit_name(self) -> &'static str {
        match self {
            Problem::Queens(engine) => engine.unit_name(),
            Problem::Domination { .. } => "units",
        }
    }

    /// The problem as a header spells it.
    pub(super) fn name(self) -> String {
        match self {
            Problem::Queens(_) => "queens".to_owned(),
            Problem::Domination { queens, rule: Rule::NonAttacking } => {
                format!("independent-domination:{queens}")
            }
            Problem::Domination { queens, rule: Rule::Attacking } => format!("domination:{queens}"),
        }
    }

    pub(super) fn from_names(name: &str, engine: &str) -> Option<Problem> {
        let queens = name.split_once(':').and_then(|(_, queens)| Queens::new(queens.parse().ok()?));
        let covers = queens.into_iter().flat_map(|queens| {
            [Rule::NonAttacking, Rule::Attacking].map(|rule| Problem::Domination { queens, rule })
        });
        let mut known = Engine::ALL.into_iter().map(Problem::Queens).chain(covers);
        known.find(|problem| problem.name() == name && problem.engine_name() == engine)
    }
}

/// Everything that gives a unit's number its meaning. Records of equal jobs can be combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct JobId {
    pub problem: Problem,
    pub size: Size,
    pub units: u64,
}

impl JobId {
    /// The header's fields for the job, which every record's checksum covers too.
    pub(super) fn fields(&self) -> String {
        let JobId { problem, size, units } = self;
        let (name, engine) = (problem.name(), problem.engine_name());
        format!("problem={name} n={size} engine={engine} plan={PLAN} units={units}")
    }

    /// A short name for the progress bar.
    pub fn label(&self) -> String {
        match self.problem {
            Problem::Queens(_) => format!("n = {}", self.size),
            Problem::Domination { queens, .. } => format!("n = {}, {queens} queens", self.size),
        }
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem {
            Problem::Queens(engine) => write!(f, "n = {} with the {engine} engine", self.size),
            Problem::Domination { queens, rule } => {
                let kind =
                    if rule == Rule::Attacking { "queens that may attack" } else { "non-attacking queens" };
                write!(f, "the covers of n = {} by {queens} {kind}", self.size)
            }
        }
    }
}
