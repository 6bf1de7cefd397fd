//! The ways to count a puzzle, and the choice between them. See docs/spec/family-plans.md.

use super::openings::first_queens;
use super::position::{Position, Table};
use super::subtrees::SubtreesJob;
use super::torus;
use crate::board::{Dimensions, Puzzle, Rules, Square};
use crate::engine::Engine;
use crate::error::Error;
use crate::exec::{Controls, Route, Sampled};

/// An engine with one of its plans for puzzles. Files store the units of each, so none may change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PuzzlePlan {
    /// Backtracking below the first queens, for any puzzle.
    Subtrees,
    /// Backtracking below one slope of each class, for n pieces on a blank torus.
    Slopes,
}

impl PuzzlePlan {
    /// Where several serve, the first is the fastest.
    pub const ALL: [PuzzlePlan; 2] = [PuzzlePlan::Slopes, PuzzlePlan::Subtrees];

    /// The engine's plan of this number, if it has one.
    pub fn new(engine: Engine, number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|plan| (plan.engine(), plan.number()) == (engine, number))
    }

    /// The fastest plan, of this engine if one is named. The choice depends on the puzzle alone.
    pub fn fastest(puzzle: &Puzzle, engine: Option<Engine>) -> Result<Self, Error> {
        Position::start(puzzle)?;
        let is_wanted = |plan: &Self| engine.is_none_or(|engine| plan.engine() == engine);
        let plan = Self::ALL.into_iter().filter(is_wanted).find(|plan| plan.serves(puzzle));
        plan.ok_or_else(|| {
            Error::invalid(format!(
                "the colour engine cannot count {}; use the subtree engine",
                puzzle.rules()
            ))
        })
    }

    pub fn engine(self) -> Engine {
        Engine::Subtree
    }

    pub fn number(self) -> u32 {
        match self {
            PuzzlePlan::Subtrees => 1,
            PuzzlePlan::Slopes => 2,
        }
    }

    /// Whether the plan is defined for this puzzle.
    pub fn serves(self, puzzle: &Puzzle) -> bool {
        let rules = puzzle.rules();
        let is_full = puzzle.is_blank() && rules.dimensions().side() == Some(rules.queens());
        match self {
            PuzzlePlan::Subtrees => true,
            PuzzlePlan::Slopes => is_full && rules.is_torus() && rules.rows() >= torus::LEAST_SIDE,
        }
    }

    /// The job that counts the puzzle's placements. It has no unit if a theorem says that there are none.
    pub fn job(self, puzzle: &Puzzle, route: Route, controls: &Controls) -> Result<Box<dyn Sampled>, Error> {
        let puzzle = &lying(puzzle).map_err(Error::invalid)?;
        let (start, rules) = (Position::start(puzzle)?, puzzle.rules());
        if !self.serves(puzzle) {
            let (number, engine) = (self.number(), self.engine());
            return Err(Error::invalid(format!("plan {number} of the {engine} engine cannot count {rules}")));
        }
        let table = Table::new(rules);
        let openings = match self {
            _ if torus::is_impossible(rules) || !start.has_room() => Vec::new(),
            PuzzlePlan::Slopes => torus::slopes(&table, start),
            _ => first_queens(&table, start, puzzle.is_blank()),
        };
        Ok(Box::new(SubtreesJob::new(table, start, openings, route, controls)?))
    }
}

/// The puzzle with no more rows than columns, so that the fewest rows stay empty. Every piece's moves
/// are the same after a transposition.
fn lying(puzzle: &Puzzle) -> Result<Puzzle, crate::board::BoardError> {
    let rules = puzzle.rules();
    if rules.rows() <= rules.columns() {
        return Ok(puzzle.clone());
    }
    let board = Dimensions::new(rules.columns(), rules.rows())?;
    let transposed = |square: &Square| Square::new(square.column, square.row);
    Puzzle::new(
        Rules::new(board).with_piece(rules.piece()).with_queens(rules.queens()),
        puzzle.given().iter().map(transposed),
        puzzle.forbidden().iter().map(transposed),
    )
}
