//! Smallest sets of queens that cover the board.
