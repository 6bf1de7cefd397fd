//! Every kind and symmetry against a search of the whole board that knows only the definitions.

use std::collections::BTreeSet;

use crate::common::stdout;

type Square = (usize, usize);
type Bishops = Vec<Square>;
type Motion = fn(Square, usize) -> Square;

const MIRROR: Motion = |(row, column), n| (row, n - 1 - column);
const FLIP: Motion = |(row, column), n| (n - 1 - row, column);
const HALF_TURN: Motion = |(row, column), n| (n - 1 - row, n - 1 - column);
const QUARTER_TURN: Motion = |(row, column), n| (column, n - 1 - row);

fn meet(a: Square, b: Square) -> bool {
    a.0 + a.1 == b.0 + b.1 || a.0 + b.1 == b.0 + a.1
}

/// The squares of the board, or those whose row and column add up to this parity.
fn squares(n: usize, parity: Option<usize>) -> Vec<Square> {
    let all = (0..n * n).map(|at| (at / n, at % n));
    all.filter(|(row, column)| parity.is_none_or(|parity| (row + column) % 2 == parity)).collect()
}

fn subsets(
    from: &[Square],
    most: usize,
    may_meet: bool,
    chosen: &mut Bishops,
    visit: &mut dyn FnMut(&Bishops),
) {
    visit(chosen);
    for (at, &square) in from.iter().enumerate().take_while(|_| most > 0) {
        if may_meet || !chosen.iter().any(|&other| meet(square, other)) {
            chosen.push(square);
            subsets(&from[at + 1..], most - 1, may_meet, chosen, visit);
            chosen.pop();
        }
    }
}

fn search(kind: &str, squares: &[Square]) -> BTreeSet<Bishops> {
    let up_to = |most| {
        let mut found = BTreeSet::new();
        subsets(squares, most, kind == "dominating", &mut Vec::new(), &mut |bishops| {
            let is_covered = |&square| bishops.iter().any(|&bishop| meet(square, bishop));
            if kind == "independent" || squares.iter().all(is_covered) {
                found.insert(bishops.clone());
            }
        });
        found
    };
    match kind {
        "smallest" | "dominating" => (0..).map(up_to).find(|found| !found.is_empty()).unwrap(),
        _ => up_to(usize::MAX),
    }
}

fn listed(args: &str) -> Vec<Bishops> {
    let placement = |line: &str| {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        serde_json::from_value(record["squares"].clone()).unwrap()
    };
    stdout(&format!("{args} --list --format json")).lines().map(placement).collect()
}

fn assert_counted_and_listed(args: &str, expected: &BTreeSet<Bishops>) {
    assert_eq!(stdout(args), format!("{}\n", expected.len()), "{args}");
    let mut listed = listed(args);
    listed.sort();
    assert!(listed.iter().eq(expected), "{args} --list");
}

#[test]
fn every_kind_is_counted_listed_and_split_as_the_definitions_say() {
    for (kind, last_whole, last_colour) in
        [("smallest", 6, 8), ("maximal", 6, 8), ("dominating", 6, 8), ("independent", 5, 7)]
    {
        let parts = [
            ("", None, last_whole),
            ("--colour black", Some(0), last_colour),
            ("--colour white", Some(1), last_colour),
        ];
        for (option, parity, last) in parts {
            for n in 1..=last {
                let (args, found) =
                    (format!("bishops {kind} {n} {option}"), search(kind, &squares(n, parity)));
                assert_counted_and_listed(&args, &found);
                if matches!(kind, "maximal" | "independent") {
                    assert_split_by_bishops(&args, &found);
                }
            }
        }
    }
}

fn assert_split_by_bishops(args: &str, found: &BTreeSet<Bishops>) {
    let mut total = 0;
    for line in stdout(&format!("{args} --by bishops --format csv")).lines().skip(1) {
        let cells: Vec<usize> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(
            cells[1],
            found.iter().filter(|bishops| bishops.len() == cells[2]).count(),
            "{args}: {line}"
        );
        total += cells[1];
    }
    assert_eq!(total, found.len(), "{args}");
}

fn moved(bishops: &Bishops, motion: Motion, n: usize) -> Bishops {
    let mut image: Bishops = bishops.iter().map(|&square| motion(square, n)).collect();
    image.sort_unstable();
    image
}

fn class(bishops: &Bishops, n: usize) -> BTreeSet<Bishops> {
    let turns = std::iter::successors(Some(bishops.clone()), |last| Some(moved(last, QUARTER_TURN, n)));
    turns.take(4).flat_map(|turned| [moved(&turned, MIRROR, n), turned]).collect()
}

#[test]
fn every_symmetry_class_is_counted_and_listed_as_the_definitions_say() {
    // The motions that must fix a placement, and the size of its class if nothing else does.
    let symmetries: [(&str, &[Motion], usize); 6] = [
        ("", &[], 0),
        ("--symmetry none", &[], 8),
        ("--symmetry mirror", &[MIRROR], 4),
        ("--symmetry half-turn", &[HALF_TURN], 4),
        ("--symmetry quarter-turn", &[QUARTER_TURN], 2),
        ("--symmetry both-mirrors", &[MIRROR, FLIP], 2),
    ];
    // Side 9 is the first above 1 with a quarter turn.
    for n in 1..=9 {
        let [black, white] = [0, 1].map(|parity| search("smallest", &squares(n, Some(parity))));
        let joined =
            black.iter().flat_map(|black| white.iter().map(move |white| [&black[..], white].concat()));
        let sorted = joined.map(|bishops| moved(&bishops, |square, _| square, n));
        let all: Vec<_> = sorted.map(|bishops| (class(&bishops, n), bishops)).collect();
        for (option, motions, class_size) in symmetries {
            for exact in ["", "--exact"].into_iter().filter(|exact| exact.is_empty() || !option.is_empty()) {
                let is_exact = !exact.is_empty() || option.ends_with("none");
                let chosen = all.iter().filter(|(class, bishops)| {
                    motions.iter().all(|&motion| moved(bishops, motion, n) == *bishops)
                        && (!is_exact || class.len() == class_size)
                });
                let args = format!("bishops smallest {n} {option} {exact}");
                assert_counted_and_listed(
                    &args,
                    &chosen.clone().map(|(_, bishops)| bishops.clone()).collect(),
                );

                let classes: BTreeSet<_> = chosen.map(|(class, _)| class).collect();
                let args = format!("{args} --unique");
                assert_eq!(stdout(&args), format!("{}\n", classes.len()), "{args}");
                let mut listed: Vec<_> = listed(&args).iter().map(|bishops| class(bishops, n)).collect();
                listed.sort();
                assert!(listed.iter().eq(classes), "{args} --list");
            }
        }
    }
}
