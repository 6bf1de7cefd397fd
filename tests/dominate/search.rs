//! The library.

use std::ops::ControlFlow;

use queenside::Size;
use queenside::board::Square;
use queenside::domination::{DominationJob, Problem, Queens, Rule, Wanted, minimum};
use queenside::exec::{Controls, Job, Route, Tally};
use queenside::queens::search::subtree::best_kernel;
use queenside::simd::LaneKernel;

use crate::common::published::{queens, term};
use crate::oracle;

fn problem(side: usize, queens: usize, rule: Rule) -> Problem {
    Problem { size: Size::new(side).unwrap(), queens: Queens::new(queens).unwrap(), rule }
}

fn job(problem: Problem) -> DominationJob {
    DominationJob::new(problem, best_kernel(), Route::Direct)
}

fn unit_values(job: &DominationJob) -> Vec<Tally> {
    let mut values = vec![Tally::default(); job.units() as usize];
    let record = |unit: queenside::exec::UnitId, value| {
        values[unit.0 as usize] = value;
        ControlFlow::Continue(())
    };
    Controls::default().run_each(job, record).unwrap();
    values
}

fn assert_published(rule: Rule, [fewest, count, unique]: [&str; 3]) {
    for side in 1..=18 {
        let found = minimum(Size::new(side).unwrap(), rule, best_kernel(), &Controls::default()).unwrap();
        assert_eq!(
            (found.queens.get() as u128, found.tally.count, found.tally.unique),
            (term(fewest, side), term(count, side), term(unique, side)),
            "n = {side}"
        );
    }
}

#[test]
fn non_attacking_queens_match_the_published_terms() {
    assert_published(Rule::NonAttacking, ["A075324", "A002568", "A002567"]);
}

#[test]
fn attacking_queens_match_the_published_terms() {
    assert_published(Rule::Attacking, ["A075458", "A002564", "A002563"]);
}

#[test]
fn placements_and_classes_match_the_oracle_below_at_and_above_the_minimum() {
    let non_attacking = (1..=9).map(|side| (side, side + 1, Rule::NonAttacking));
    let attacking = [(1, 2), (2, 5), (3, 10), (4, 17), (5, 6), (6, 5), (7, 5), (8, 5), (9, 5)];
    let attacking = attacking.map(|(side, most)| (side, most, Rule::Attacking));
    for (side, most, rule) in non_attacking.chain(attacking) {
        for problem in (1..=most).map(|queens| problem(side, queens, rule)) {
            let all = oracle::placements(problem);
            let least: Vec<_> =
                all.iter().filter(|queens| oracle::is_least_image(queens, side)).cloned().collect();
            let tally = Tally { count: all.len() as u128, unique: least.len() as u128 };
            for (only_least, expected) in [(false, all), (true, least)] {
                let (listed, finished) = job(problem)
                    .placements(Wanted { only_least, limit: usize::MAX }, &Controls::default())
                    .unwrap();
                assert_eq!(finished.total, tally, "{problem:?}");
                assert!(listed.map(|(placement, _)| placement.pieces).eq(expected), "{problem:?}");
            }
        }
    }
}

#[test]
fn as_many_non_attacking_queens_as_rows_solve_the_n_queens_puzzle() {
    let total = Controls::default().run(&job(problem(11, 11, Rule::NonAttacking))).unwrap().total;
    assert_eq!(total, Tally { count: queens(11), unique: term("A002562", 11) });
}

#[test]
fn every_kernel_and_route_gives_each_unit_the_same_value() {
    for problem in
        [problem(12, 7, Rule::NonAttacking), problem(17, 9, Rule::Attacking), problem(7, 5, Rule::Attacking)]
    {
        let expected = unit_values(&job(problem));
        for kernel in LaneKernel::available() {
            for route in [Route::Direct, Route::Image] {
                assert_eq!(
                    unit_values(&DominationJob::new(problem, kernel, route)),
                    expected,
                    "{kernel:?} {route:?}"
                );
            }
        }
    }
}

/// The least of the shapes of the empty rows and columns and their mirror images.
fn key(queens: &[Square], side: usize) -> u32 {
    let lines: [&dyn Fn(&Square) -> usize; 4] =
        [&|queen| queen.row, &|queen| queen.column, &|queen| side - 1 - queen.row, &|queen| {
            side - 1 - queen.column
        }];
    let shape = |line: &dyn Fn(&Square) -> usize| {
        let empty = queens.iter().fold((1u32 << side) - 1, |empty, queen| empty & !(1 << line(queen)));
        empty.unbounded_shr(empty.trailing_zeros())
    };
    lines.into_iter().map(shape).min().unwrap()
}

/// Result files depend on this. The last problem has more runs than units.
#[test]
fn units_are_numbered_as_plan_1_says() {
    for (side, count, rule) in [
        (9usize, 6, Rule::NonAttacking),
        (5, 5, Rule::Attacking),
        (8, 5, Rule::Attacking),
        (21, 11, Rule::Attacking),
    ] {
        let fewest = side.saturating_sub(count) as u32;
        let most = if rule == Rule::Attacking { side as u32 - 1 } else { fewest };
        let mut shapes: Vec<(u32, u32)> = (0..1u32 << side)
            .filter(|&shape| shape == 0 || shape % 2 == 1)
            .map(|shape| (shape.count_ones(), shape))
            .filter(|(lines, _)| (fewest..=most).contains(lines))
            .collect();
        shapes.sort_unstable();
        let units = shapes.len().div_ceil(16).min(16381);
        let (job, mut expected) = (job(problem(side, count, rule)), vec![Tally::default(); units]);
        for (placement, _) in
            job.placements(Wanted { only_least: false, limit: usize::MAX }, &Controls::default()).unwrap().0
        {
            let key = key(&placement.pieces, side);
            let value = &mut expected[shapes.binary_search(&(key.count_ones(), key)).unwrap() / 16 % units];
            value.count += 1;
            value.unique += u128::from(oracle::is_least_image(&placement.pieces, side));
        }
        assert_eq!(unit_values(&job), expected, "n = {side}");
    }
}
