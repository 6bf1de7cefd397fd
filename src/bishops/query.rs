//! What can be asked about a list of boards.

use num_bigint::BigUint;

use super::formulas::Formulas;
use super::independent::IndependentSweep;
use super::maximal::MaximalSweep;
use super::series::{Emit, Plan, Series};
use super::{Colour, Figure, Kind, Triangle};
use crate::Error;
use crate::exec::Controls;

/// The limits keep every answer within a few minutes and a few hundred megabytes.
const MOST_SWEPT_SIDE: usize = 10_000;
const MOST_FORMULA_SIDE: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query<'a> {
    /// The count on one colour, or with `None` on the whole board.
    Total(Kind, Option<Colour>),
    /// The counts on the whole board, on black and on white.
    ByColour(Kind),
    /// A count for each number in [`Triangle::bishops`].
    ByBishops(Triangle),
    /// These figures for [`Kind::Smallest`].
    Symmetric(&'a [Figure]),
    /// The involutions of as many points as the side.
    Involutions,
}

impl Query<'_> {
    pub fn most_side(self) -> usize {
        match self {
            Query::Total(kind, _) | Query::ByColour(kind) => match kind {
                Kind::Maximal | Kind::Independent => MOST_SWEPT_SIDE,
                Kind::Smallest | Kind::Dominating => MOST_FORMULA_SIDE,
            },
            Query::ByBishops(_) => Triangle::MOST_SIDE,
            Query::Symmetric(_) => MOST_FORMULA_SIDE,
            Query::Involutions => MOST_FORMULA_SIDE / 2,
        }
    }

    /// Passes the answers for each side to `emit` in decimal, in the order given. Sides run from 0,
    /// the empty board, to [`most_side`](Self::most_side). The units of progress are boards.
    pub fn run<E: From<Error> + Send>(
        self,
        sides: &[usize],
        controls: &Controls,
        emit: Emit<[String], E>,
    ) -> Result<(), E> {
        let last = sides.iter().copied().max().unwrap_or(0);
        let formulas = &Formulas::up_to_side(if self == Query::Involutions { 2 * last } else { last });
        let closed_form = |finish| Plan { series: Vec::new(), finish, products: |_| 8.0 };
        let plan = match self {
            Query::Total(kind, colour) => {
                per_colour(kind, Colour::chosen(colour), last, formulas, |counts| {
                    vec![counts.iter().product()]
                })
            }
            Query::ByColour(kind) => per_colour(kind, Colour::BOTH.to_vec(), last, formulas, |counts| {
                [vec![counts.iter().product()], counts].concat()
            }),
            Query::ByBishops(triangle) => triangle.plan(sides.len(), last),
            Query::Symmetric(figures) => closed_form(Box::new(move |side, _| {
                figures.iter().map(|figure| figure.value(formulas, side)).collect()
            })),
            Query::Involutions => closed_form(Box::new(|side, _| vec![formulas.involutions(side).clone()])),
        };
        plan.run(sides, controls, emit)
    }
}

/// A plan that passes the count on each of `colours` to `combine`.
fn per_colour<'a>(
    kind: Kind,
    colours: Vec<Colour>,
    last: usize,
    formulas: &'a Formulas,
    combine: fn(Vec<BigUint>) -> Vec<BigUint>,
) -> Plan<'a> {
    let sweep = |&colour: &Colour| -> Option<Box<dyn Series>> {
        match kind {
            Kind::Maximal => Some(Box::new(MaximalSweep::new(colour, last, false))),
            Kind::Independent => Some(Box::new(IndependentSweep::new(colour, false))),
            Kind::Smallest | Kind::Dominating => None,
        }
    };
    Plan {
        series: colours.iter().filter_map(sweep).collect(),
        products: |_| 8.0,
        finish: Box::new(move |side, swept| {
            combine(match kind {
                Kind::Maximal | Kind::Independent => swept.into_iter().flatten().collect(),
                Kind::Smallest => colours.iter().map(|&colour| formulas.smallest(colour, side)).collect(),
                Kind::Dominating => colours.iter().map(|&colour| formulas.dominating(colour, side)).collect(),
            })
        }),
    }
}
