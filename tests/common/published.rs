//! The published terms in `tests/data/oeis`, for unit tests, integration tests and benchmarks.

#![allow(dead_code, reason = "each user needs only some of these")]

/// Every term of a sequence such as `A000170`, as its index and its digits.
pub fn terms(id: &str) -> Vec<(usize, String)> {
    let path = format!("{}/tests/data/oeis/{id}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
    lines.map(|(index, value)| (index.parse().unwrap(), value.to_owned())).collect()
}

pub fn term(id: &str, index: usize) -> u128 {
    let found = terms(id).into_iter().find(|term| term.0 == index);
    found.unwrap_or_else(|| panic!("{id} has no published term {index}")).1.parse().unwrap()
}

/// The number of solutions on the board of this side.
pub fn queens(side: usize) -> u128 {
    term("A000170", side)
}
