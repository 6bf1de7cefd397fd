//! Queen domination: the search against published terms and an oracle, and the command.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod oracle;
mod search;
