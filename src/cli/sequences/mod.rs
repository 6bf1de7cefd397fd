//! Bishop counts and the OEIS catalogue.

mod bishops;
mod catalogue;
mod check;
mod long_terms;
mod oeis;
mod progress;
mod triangle;

use super::failure::Failure;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Count or list placements of bishops
    #[command(after_help = bishops::EXAMPLES)]
    Bishops(bishops::Args),
    /// Print a sequence by its OEIS number, or check a b-file
    #[command(after_help = oeis::EXAMPLES)]
    Oeis(oeis::Args),
}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match self {
            Command::Bishops(args) => bishops::run(args),
            Command::Oeis(args) => oeis::run(args),
        }
    }
}
