//! Every sequence that can be computed. A new sequence is one more entry here.

use std::ops::RangeInclusive;

use super::sequence::{SearchError, Sequence, Source};
use crate::bishops::Colour::{self, Black, White};
use crate::bishops::Figure::{self, Classes, Placements};
use crate::bishops::Group::{BothMirrors, HalfTurn, Identity, Mirror, QuarterTurn};
use crate::bishops::Selection::{AtLeast, Exactly};
use crate::bishops::{Kind, Query, Triangle};
use crate::domination::Rule::{self, Attacking, NonAttacking};
use crate::domination::{self, Minimum};
use crate::exec::Controls;
use crate::queens::search::solutions::{SymmetricCounts, Turn};
use crate::{Error, Method, Size};

/// In order of number. An entry is the number, the default range from the offset on, the title and
/// the source. Default ranges are a promise, and take up to about a second.
#[rustfmt::skip]
pub static CATALOGUE: &[Sequence] = &[
    entry(85, 0..=2000, "Involutions of n points",
        Source::Bishops { query: Query::Involutions, stride: 1, first_side: 0 }),
    entry(170, 0..=18, "N-queens solutions",
        Source::Queens(solutions)),
    entry(2562, 1..=18, "N-queens solutions, up to symmetry",
        Source::Queens(solution_classes)),
    entry(2563, 1..=14, "Smallest covers by queens, up to symmetry",
        Source::Queens(|size, controls| Ok(cover(size, Attacking, controls)?.tally.unique))),
    entry(2564, 1..=14, "Smallest covers by queens",
        Source::Queens(|size, controls| Ok(cover(size, Attacking, controls)?.tally.count))),
    entry(2567, 1..=14, "Smallest covers by non-attacking queens, up to symmetry",
        Source::Queens(|size, controls| Ok(cover(size, NonAttacking, controls)?.tally.unique))),
    entry(2568, 1..=14, "Smallest covers by non-attacking queens",
        Source::Queens(|size, controls| Ok(cover(size, NonAttacking, controls)?.tally.count))),
    entry(5631, 0..=2000, "Classes of A005635 with both mirrors, side 2n+3",
        symmetric(&[Classes(AtLeast(BothMirrors))], 2, 3)),
    entry(5632, 1..=2000, "Classes of A005635 with only the half turn, side 2n+1",
        symmetric(&[Classes(Exactly(HalfTurn))], 2, 1)),
    entry(5633, 1..=2000, "Classes of A005635 with only one mirror",
        symmetric(&[Classes(Exactly(Mirror))], 1, 0)),
    entry(5634, 2..=2000, "Classes of A005635 with no symmetry",
        symmetric(&[Classes(Exactly(Identity))], 1, 0)),
    entry(5635, 0..=2000, "Covers by n non-attacking bishops, up to symmetry",
        symmetric(&[Classes(AtLeast(Identity))], 1, 0)),
    entry(32522, 1..=24, "N-queens solutions fixed by the half turn",
        Source::Queens(|size, controls| Ok(Turn::Half.count(size, controls)?))),
    entry(33148, 0..=32, "N-queens solutions fixed by the quarter turn",
        Source::Queens(|size, controls| Ok(Turn::Quarter.count(size, controls)?))),
    entry(75324, 1..=14, "Fewest non-attacking queens that cover the board",
        Source::Queens(|size, controls| Ok(cover(size, NonAttacking, controls)?.queens.get() as u128))),
    entry(75458, 1..=14, "Fewest queens that cover the board",
        Source::Queens(|size, controls| Ok(cover(size, Attacking, controls)?.queens.get() as u128))),
    Sequence { starts_with_zero: true, ..entry(122693, 0..=2000, "A122749 fixed by the half turn, side 2n+1",
        symmetric(&[Placements(AtLeast(HalfTurn))], 2, 1)) },
    entry(122747, 0..=1000, "A122749 fixed by the quarter turn, side 8n+1",
        symmetric(&[Placements(AtLeast(QuarterTurn))], 8, 1)),
    entry(122748, 0..=2000, "A122749 fixed by the left-right mirror",
        symmetric(&[Placements(AtLeast(Mirror))], 1, 0)),
    entry(122749, 2..=2000, "Covers by n non-attacking bishops",
        total(Kind::Smallest, None)),
    entry(123071, 0..=2000, "A122749 fixed by both mirrors, side 2n+1",
        symmetric(&[Placements(AtLeast(BothMirrors))], 2, 1)),
    entry(123072, 0..=1000, "Classes of A005635 with the quarter turn, side 8n+1",
        symmetric(&[Classes(AtLeast(QuarterTurn))], 8, 1)),
    entry(146304, 1..=2000, "Maximal non-attacking bishops",
        total(Kind::Maximal, None)),
    entry(182333, 1..=2000, "Smallest covers by bishops",
        total(Kind::Dominating, None)),
    entry(201862, 0..=2000, "Non-attacking bishops, any number",
        total(Kind::Independent, None)),
    entry(274105, 0..=45151, "Triangle: k non-attacking bishops on black",
        Source::Rows(Triangle::Independent(Some(Black)))),
    entry(274106, 0..=45150, "Triangle: k non-attacking bishops on white",
        Source::Rows(Triangle::Independent(Some(White)))),
    entry(288182, 2..=44851, "Triangle: k maximal non-attacking bishops on white",
        Source::Rows(Triangle::Maximal(Some(White)))),
    entry(288183, 2..=44851, "Triangle: k maximal non-attacking bishops on black",
        Source::Rows(Triangle::Maximal(Some(Black)))),
    entry(290594, 1..=2000, "Maximal non-attacking bishops on black",
        total(Kind::Maximal, Some(Black))),
    entry(290613, 2..=2000, "Maximal non-attacking bishops on white",
        total(Kind::Maximal, Some(White))),
    entry(323500, 1..=2000, "Smallest covers of black by bishops",
        total(Kind::Dominating, Some(Black))),
    entry(323501, 2..=2000, "Smallest covers of white by bishops",
        total(Kind::Dominating, Some(White))),
];

const fn entry(number: u32, default: RangeInclusive<usize>, title: &'static str, source: Source) -> Sequence {
    Sequence {
        number,
        title,
        offset: *default.start(),
        default_last: *default.end(),
        source,
        starts_with_zero: false,
    }
}

const fn total(kind: Kind, colour: Option<Colour>) -> Source {
    Source::Bishops { query: Query::Total(kind, colour), stride: 1, first_side: 0 }
}

const fn symmetric(figure: &'static [Figure; 1], stride: usize, first_side: usize) -> Source {
    Source::Bishops { query: Query::Symmetric(figure), stride, first_side }
}

fn solutions(size: Size, controls: &Controls) -> Result<u128, SearchError> {
    let job = Method::default().job(size, controls.thread_count())?;
    Ok(controls.run(job.as_ref())?.total.count)
}

fn solution_classes(size: Size, controls: &Controls) -> Result<u128, SearchError> {
    let total = solutions(size, controls)?;
    // The symmetric searches are brief beside the total, and must not send the bar back to its start.
    let unwatched = Controls { on_progress: None, ..controls.clone() };
    SymmetricCounts::search(size, &unwatched)?.classes(total).ok_or(SearchError::Inconsistent)
}

fn cover(size: Size, rule: Rule, controls: &Controls) -> Result<Minimum, Error> {
    domination::minimum(size, rule, controls)
}
