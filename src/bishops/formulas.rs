//! Closed forms for the smallest covers. Throughout, `k` is half the side, rounded down.

use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Colour;

/// The formulas, with the tables that a range of boards shares. Each table is made when first read.
pub struct Formulas {
    /// The last index of every table.
    last: usize,
    factorials: OnceLock<Vec<BigUint>>,
    involutions: OnceLock<Vec<BigUint>>,
    signed_involutions: OnceLock<Vec<BigUint>>,
}

impl Formulas {
    pub fn up_to_side(side: usize) -> Self {
        let table = OnceLock::new;
        Formulas {
            last: side / 2 + 1,
            factorials: table(),
            involutions: table(),
            signed_involutions: table(),
        }
    }

    fn factorial(&self, k: usize) -> &BigUint {
        &self.factorials.get_or_init(|| recurrence(self.last, |j| (j, 0)))[k]
    }

    /// Placements of `k` rooks on a `k` x `k` board that one diagonal mirror fixes.
    pub fn involutions(&self, k: usize) -> &BigUint {
        &self.involutions.get_or_init(|| recurrence(self.last, |j| (1, j - 1)))[k]
    }

    /// The same, for both diagonal mirrors.
    fn double_involutions(&self, k: usize) -> &BigUint {
        &self.signed_involutions.get_or_init(|| recurrence(self.last / 2, |j| (2, 2 * (j - 1))))[k / 2]
    }

    /// Covers of one colour by the fewest non-attacking bishops.
    pub fn smallest(&self, colour: Colour, side: usize) -> BigUint {
        let (k, x) = (side / 2, side as u64 / 2);
        match (side % 4, colour) {
            _ if side <= 1 => BigUint::one(),
            (0, _) => self.factorial(k) * (x + 2) / 2u8,
            (2, _) => self.factorial(k - 1) * (x + 1).pow(2) / 2u8,
            (1, Colour::Black) => self.factorial(k) * (3 * x.pow(3) + 16 * x * x + 18 * x + 8) / 12u8,
            (3, Colour::White) => {
                self.factorial(k - 1) * (x + 1) * (3 * x.pow(3) + 13 * x * x - x - 3) / 12u8
            }
            _ => self.factorial(k).clone(),
        }
    }

    /// Covers of one colour by the fewest bishops, attacks allowed.
    pub fn dominating(&self, colour: Colour, side: usize) -> BigUint {
        let (k, n) = (side / 2, side as u64);
        match (side % 4, colour) {
            _ if side <= 1 => BigUint::one(),
            (0, _) => self.factorial(k) * (n + 1) / 2u8,
            (2, _) => self.factorial(k - 1) * (n * n + n + 2) / 4u8,
            (1, Colour::Black) => self.factorial(k) * (n.pow(3) + 3 * n * n + 2 * n - 2) / 8u8,
            (3, Colour::White) => self.factorial(k - 1) * (n + 1) * (n.pow(3) + n * n - 6 * n + 6) / 16u8,
            _ => self.factorial(k).clone(),
        }
    }

    /// Smallest non-attacking covers that the half turn fixes. This and those below need a side above 1.
    pub fn fixed_by_half_turn(&self, side: usize) -> BigUint {
        let k = side / 2;
        match side % 4 {
            1 => (self.factorial(k / 2).pow(2) * k) << (k - 1),
            3 => self.factorial(k.div_ceil(2)).pow(2) << k,
            _ => BigUint::zero(),
        }
    }

    pub fn fixed_by_quarter_turn(&self, side: usize) -> BigUint {
        let j = side / 8;
        if side % 8 == 1 { (self.factorial(2 * j) / self.factorial(j)).pow(2) } else { BigUint::zero() }
    }

    pub fn fixed_by_mirror(&self, side: usize) -> BigUint {
        let k = side / 2;
        if side % 2 == 1 {
            self.involutions(k) * self.involutions(k + 1)
        } else {
            // The mirror swaps the colours, so either one settles the other.
            self.smallest(Colour::Black, side)
        }
    }

    pub fn fixed_by_both_mirrors(&self, side: usize) -> BigUint {
        let k = side / 2;
        if side % 2 == 1 {
            self.double_involutions(k) * self.double_involutions(k + 1)
        } else {
            BigUint::zero()
        }
    }
}

/// Terms 0 to `last` of t(0) = 1, t(j) = a t(j-1) + b t(j-2), where `factors(j)` is (a, b).
fn recurrence(last: usize, factors: impl Fn(usize) -> (usize, usize)) -> Vec<BigUint> {
    let mut terms = vec![BigUint::one()];
    for j in 1..=last {
        let (a, b) = factors(j);
        let older = if b == 0 { BigUint::zero() } else { &terms[j - 2] * b };
        terms.push(&terms[j - 1] * a + older);
    }
    terms
}
