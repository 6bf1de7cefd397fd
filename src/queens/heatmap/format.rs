//! A heat map as a file.

use serde::Serialize;

use super::grid::Heatmap;
use super::{drawing, text};
use crate::notation::{Base, json};

/// A way to write a heat map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum HeatmapFormat {
    /// A grid of counts
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "table", help = "A grid of counts, in colour on a terminal"))]
    Text,
    /// The grid with a terminal's colour codes, and a legend
    #[cfg_attr(feature = "cli", value(skip))]
    ColouredText,
    /// One object for each square, with its count as a decimal string
    Json,
    /// A header row, then one row for each square
    Csv,
    /// A picture with a legend
    Svg,
}

#[derive(Serialize)]
struct Record {
    n: json::Size,
    count: String,
    row: usize,
    column: usize,
}

impl Heatmap {
    /// The whole map as a file, with rows and columns numbered from `base`.
    pub fn write(&self, format: HeatmapFormat, base: Base) -> String {
        let records = self.squares().map(|(square, count)| Record {
            n: json::Size(self.puzzle().rules().dimensions()),
            count: count.to_string(),
            row: base.show(square.row),
            column: base.show(square.column),
        });
        match format {
            HeatmapFormat::Text => text::plain(self),
            HeatmapFormat::ColouredText => text::coloured(self),
            HeatmapFormat::Json => records.map(|record| json::line(&record) + "\n").collect(),
            HeatmapFormat::Csv => table(records).expect("flat records are written to memory"),
            HeatmapFormat::Svg => drawing::svg(self, base),
        }
    }
}

fn table(mut records: impl Iterator<Item = Record>) -> csv::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    records.try_for_each(|record| table.serialize(record))?;
    table.flush()?;
    Ok(String::from_utf8_lossy(table.get_ref()).into_owned())
}
