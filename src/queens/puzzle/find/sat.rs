//! The open squares in the hands of the BatSat solver.

use std::cell::{Cell, RefCell, RefMut};

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, Var, lbool};

use super::cnf::Formula;
use super::open::Open;
use crate::board::Square;
use crate::error::Error;
use crate::exec::Watch;

const STEPS_PER_REPORT: u64 = 64;

pub(super) enum Answer {
    Solution(Vec<Square>),
    Impossible,
    Unknown,
}

/// Tells the solver, which asks before each decision, when its turn is over.
struct Referee<'a, 'w> {
    watch: RefCell<&'a mut Watch<'w>>,
    decisions_left: Cell<u64>,
}

impl Callbacks for Referee<'_, '_> {
    fn stop(&self) -> bool {
        let left = self.decisions_left.get().saturating_sub(1);
        let is_cancelled = left.is_multiple_of(STEPS_PER_REPORT) && self.watch.borrow_mut().advance(0.0).is_err();
        self.decisions_left.set(if is_cancelled { 0 } else { left });
        self.decisions_left.get() == 0
    }
}

pub(super) struct Sat<'a, 'w> {
    squares: &'a [Square],
    solver: Solver<Referee<'a, 'w>>,
}

impl<'a, 'w> Sat<'a, 'w> {
    /// About the memory that the solver starts with.
    pub fn bytes(open: &Open) -> u64 {
        600 * open.squares.len() as u64
    }

    pub fn new(open: &'a Open, watch: &'a mut Watch<'w>) -> Result<Self, Error> {
        let referee = Referee { watch: RefCell::new(watch), decisions_left: Cell::new(0) };
        let mut sat = Sat { squares: &open.squares, solver: Solver::new(SolverOpts::default(), referee) };
        let formula = Formula::new(open);
        let variables: Vec<Var> = (0..formula.variables).map(|_| sat.solver.new_var_default()).collect();
        let mut literals = Vec::new();
        for (index, clause) in formula.clauses().enumerate() {
            if index.is_multiple_of(1 << 12) {
                sat.watch().advance(0.0)?;
            }
            literals.clear();
            literals.extend(
                clause.iter().map(|&literal| Lit::new(variables[literal.unsigned_abs() as usize - 1], literal > 0)),
            );
            sat.solver.add_clause_reuse(&mut literals);
        }
        Ok(sat)
    }

    /// The watch that the solver holds, for work between its turns.
    pub fn watch(&self) -> RefMut<'_, Watch<'w>> {
        RefMut::map(self.solver.cb().watch.borrow_mut(), |watch| &mut **watch)
    }

    /// Goes on for this many decisions, with all that it has learnt so far.
    pub fn run(&mut self, decisions: u64) -> Result<Answer, Error> {
        self.solver.cb().decisions_left.set(decisions);
        let result = self.solver.solve_limited(&[]);
        self.watch().check()?;
        Ok(if result == lbool::TRUE {
            let values = self.squares.iter().zip(self.solver.get_model());
            Answer::Solution(values.filter(|&(_, &value)| value == lbool::TRUE).map(|(&square, _)| square).collect())
        } else if result == lbool::FALSE {
            Answer::Impossible
        } else {
            Answer::Unknown
        })
    }
}
