//! The sequences that can be asked for by OEIS number.
