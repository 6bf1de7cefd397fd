//! `completions` and `man`: documents made from the argument definitions.

use std::io::Write;
use std::path::PathBuf;

use super::failure::Failure;
use super::output;

#[derive(Debug, clap::Args)]
pub struct CompletionArgs {
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

#[derive(Debug, clap::Args)]
pub struct ManArgs {
    /// Write one page for each command into this directory instead
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub fn completions(args: &CompletionArgs, mut cli: clap::Command) -> Result<(), Failure> {
    // clap_complete panics on a write error, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "queenside", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    Ok(out.flush()?)
}

pub fn man(args: &ManArgs, cli: clap::Command) -> Result<(), Failure> {
    if let Some(dir) = &args.dir {
        let written = std::fs::create_dir_all(dir).and_then(|()| clap_mangen::generate_to(cli, dir));
        return written.map_err(|error| {
            Failure::job(format!("cannot write man pages to {}: {error}", queenside::show_path(dir)))
        });
    }
    let mut out = output::stdout();
    clap_mangen::Man::new(cli).render(&mut out)?;
    Ok(out.flush()?)
}
