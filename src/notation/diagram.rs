//! Draws the safe and attacked squares of a board.

use super::svg::{self, Anchor, CELL, MARGIN};
use super::{Base, text};
use crate::board::{Piece, Square};
use crate::queens::puzzle::{SafetyMap, Status};

const STATUSES: [(Status, &str); 4] = [
    (Status::Queen, "queen"),
    (Status::Safe, "safe"),
    (Status::Attacked, "attacked"),
    (Status::Forbidden, "forbidden"),
];

/// What a diagram in colour draws the eye to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Nothing,
    Square(Square),
    DeadRow(usize),
    Solution,
}

#[derive(Debug, Clone, Copy)]
pub struct Diagram<'a> {
    pub map: &'a SafetyMap,
    pub base: Base,
}

fn mark(status: Status) -> char {
    match status {
        Status::Queen => 'Q',
        Status::Safe => '.',
        Status::Attacked => 'x',
        Status::Forbidden => '#',
    }
}

/// A square three characters wide, in the terminal's 256 colours. Marks tell the statuses apart too.
fn coloured(status: Status, square: Square, is_dark: bool, focus: Focus) -> String {
    let (ink, grounds) = match (status, focus) {
        (_, Focus::DeadRow(row)) if row == square.row => (231, [160, 124]),
        (Status::Queen, Focus::Solution) => (231, [28, 28]),
        (Status::Queen, Focus::Square(latest)) if latest == square => (16, [220, 220]),
        (Status::Safe, Focus::Square(latest)) if latest == square => (16, [229, 229]),
        (Status::Queen, _) => (231, [25, 25]),
        (Status::Safe, _) => (22, [157, 114]),
        (Status::Attacked, _) => (131, [254, 251]),
        (Status::Forbidden, _) => (250, [238, 238]),
    };
    let weight = if status == Status::Queen { "1;" } else { "" };
    format!("\x1b[{weight}38;5;{ink};48;5;{}m {} \x1b[0m", grounds[usize::from(is_dark)], mark(status))
}

impl Diagram<'_> {
    /// The board with its row and column numbers. `colour` adds terminal escapes.
    pub fn text(&self, colour: Option<Focus>) -> String {
        let side = self.map.side();
        let digits = self.base.show(side - 1).to_string().len();
        let width = if colour.is_some() { 2 } else { digits };
        let numbers = (0..side).map(|column| format!("{:>width$}", self.base.show(column)));
        let mut text = format!("{:digits$} {}\n", "", numbers.collect::<Vec<_>>().join(" "));
        for (row, statuses) in self.map.rows().enumerate() {
            text += &format!("{:>digits$}", self.base.show(row));
            text += if colour.is_some() { " " } else { "" };
            for (column, &status) in statuses.iter().enumerate() {
                let is_dark = (row + column + side) % 2 == 1;
                text += &match colour {
                    Some(focus) => coloured(status, Square::new(row, column), is_dark, focus),
                    None => format!(" {:>width$}", mark(status)),
                };
            }
            text.push('\n');
        }
        text
    }

    /// The statuses worth explaining, with their names.
    fn key(&self) -> impl Iterator<Item = (Status, &'static str)> {
        let has_forbidden = self.map.squares(Status::Forbidden).next().is_some();
        STATUSES.into_iter().filter(move |&(status, _)| status != Status::Forbidden || has_forbidden)
    }

    /// One line that explains the marks of [`text`](Self::text).
    pub fn legend(&self, has_colour: bool) -> String {
        let entry = |(status, name): (Status, &str)| match has_colour {
            true => format!("{} {name}", coloured(status, Square::new(0, 0), false, Focus::Nothing)),
            false => format!("{} {name}", mark(status)),
        };
        self.key().map(entry).collect::<Vec<_>>().join("   ")
    }

    /// Such as "1 queen, 6 safe squares".
    pub fn summary(&self) -> String {
        let count = |status| self.map.squares(status).count() as u64;
        format!(
            "{}, {}",
            text::counted(count(Status::Queen), "queen"),
            text::counted(count(Status::Safe), "safe square")
        )
    }

    /// Each row as 1 for a safe square or a queen and 0 for any other.
    pub fn matrix(&self, separator: &str) -> Vec<String> {
        let digit = |status: &Status| if matches!(status, Status::Queen | Status::Safe) { "1" } else { "0" };
        self.map.rows().map(|row| row.iter().map(digit).collect::<Vec<_>>().join(separator)).collect()
    }

    /// The members `queens`, `forbidden` and `safe` of a JSON object.
    pub fn json_members(&self) -> String {
        let squares = |status| {
            let mut list = Vec::new();
            text::json_squares(&mut list, &self.map.squares(status).collect::<Vec<_>>(), self.base);
            String::from_utf8_lossy(&list).into_owned()
        };
        let (queens, forbidden) = (squares(Status::Queen), squares(Status::Forbidden));
        format!(r#""queens":{queens},"forbidden":{forbidden},"safe":[[{}]]"#, self.matrix(",").join("],["))
    }

    pub fn svg(&self) -> String {
        let side = self.map.side();
        let length = CELL * side as f64;
        let mut board = svg::checkerboard(side) + &svg::labels(side, self.base);
        for (status, _) in STATUSES {
            board.extend(self.map.squares(status).map(|square| symbol(status, square) + "\n"));
        }
        board += &svg::border(side);

        let mut legend = String::new();
        for (row, (status, name)) in self.key().enumerate() {
            let square = Square::new(row, 0);
            let label = format!("{name} ({})", self.map.squares(status).count());
            legend += &symbol(status, square);
            legend += &svg::text(
                CELL + 6.0,
                svg::corner(square).1 + CELL / 2.0,
                18.0,
                Anchor::Start,
                svg::INK,
                &label,
            );
        }
        // The legend grows with a large board, so that both stay readable when scaled to a slide.
        let scale = (side as f64 / 10.0).max(1.0);
        let legend = format!(r#"<g transform="scale({scale})">{legend}</g>"#);
        let body = svg::moved(MARGIN, MARGIN, &board) + &svg::moved(MARGIN + length + 16.0, MARGIN, &legend);
        let height = MARGIN + length.max(CELL * self.key().count() as f64) + 24.0;
        let title = format!("{side} x {side} board: {}", self.summary());
        svg::document(MARGIN + length + 16.0 + (200.0 * scale).round(), height, &title, &body)
    }
}

/// Statuses differ in shape as well as in colour.
fn symbol(status: Status, square: Square) -> String {
    let (x, y) = svg::corner(square);
    let (x, y) = (x + CELL / 2.0, y + CELL / 2.0);
    match status {
        Status::Queen => svg::piece(Piece::Queen, square),
        Status::Safe => format!(r##"<circle cx="{x}" cy="{y}" r="9" fill="#1b8a5a"/>"##),
        Status::Attacked => format!(
            r##"<path d="M{x} {y}m-6 -6l12 12m0 -12l-12 12" stroke="#c2452d" stroke-width="2.5" stroke-linecap="round"/>"##
        ),
        Status::Forbidden => svg::rectangle(x - 19.0, y - 19.0, 38.0, 38.0, svg::FAINT_INK),
    }
}
