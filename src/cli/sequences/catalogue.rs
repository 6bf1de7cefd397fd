//! `oeis` with no ID: the list of sequences.

use std::io::Write;

use queenside::oeis::CATALOGUE;

use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::table::Format;

pub fn print(format: Format) -> Result<(), Failure> {
    let mut out = output::stdout();
    match format {
        Format::Bfile => return Err(Failure::request("--format bfile needs an ID, such as A146304")),
        Format::Text => writeln!(out, "id       default    limit  title")?,
        Format::Csv => writeln!(out, "id,offset,default_last,limit,title")?,
        Format::Json => {}
    }
    for sequence in CATALOGUE {
        let ((offset, last), limit) = (sequence.default_indices().into_inner(), *sequence.indices().end());
        let title = sequence.title;
        match format {
            Format::Json => writeln!(
                out,
                r#"{{"id":"{sequence}","offset":{offset},"default_last":{last},"limit":{limit},"title":{}}}"#,
                serde_json::Value::from(title)
            ),
            Format::Csv => {
                writeln!(out, "{sequence},{offset},{last},{limit},\"{}\"", title.replace('"', "\"\""))
            }
            _ => writeln!(out, "{sequence}  {offset}..{last:<5}  {limit:>6}  {title}"),
        }?;
    }
    Ok(out.flush()?)
}
