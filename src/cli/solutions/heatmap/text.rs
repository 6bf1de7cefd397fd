//! A heat map as a grid of numbers.

use console::Style;
use queenside::board::{Placement, Square};
use queenside::queens::search::solutions::Heatmap;

use super::scale::Scale;

/// Background and text in the 256-colour palette, from pale yellow to dark red.
const SHADES: [(u8, u8); 9] =
    [(230, 16), (229, 16), (222, 16), (215, 16), (209, 16), (203, 16), (160, 231), (124, 231), (88, 231)];
const UNUSED: (u8, u8) = (253, 242);
const GIVEN: (u8, u8) = (153, 16);

pub fn plain(map: &Heatmap) -> String {
    let width = width(map);
    let line = |row: &Vec<u128>| {
        row.iter().map(|count| format!("{count:>width$}")).collect::<Vec<_>>().join(" ") + "\n"
    };
    map.rows.iter().map(line).collect()
}

pub fn coloured(map: &Heatmap, given: &Placement) -> String {
    let (width, scale) = (width(map), Scale::of(map, given));
    let cell = |square: Square, count: u128| match scale {
        _ if given.pieces.contains(&square) => (GIVEN, "Q".to_owned()),
        _ if given.forbidden.contains(&square) => (UNUSED, "#".to_owned()),
        Some(scale) if count > 0 => (shade(scale, count), count.to_string()),
        _ => (UNUSED, count.to_string()),
    };
    let mut text = String::new();
    for (square, count) in map.squares() {
        let (colours, content) = cell(square, count);
        text += &paint(colours, &format!(" {content:>width$} "));
        if square.column + 1 == given.side {
            text.push('\n');
        }
    }
    if let Some(Scale { least, most }) = scale.filter(|scale| scale.least < scale.most) {
        let bar: String = SHADES.iter().map(|&colours| paint(colours, "  ")).collect();
        text += &format!("\n{least} {bar} {most} of {} solutions\n", map.total());
    }
    text
}

fn shade(scale: Scale, count: u128) -> (u8, u8) {
    SHADES[(scale.position(count) * (SHADES.len() - 1) as f64).round() as usize]
}

fn paint((background, ink): (u8, u8), text: &str) -> String {
    Style::new().force_styling(true).on_color256(background).color256(ink).apply_to(text).to_string()
}

fn width(map: &Heatmap) -> usize {
    map.squares().map(|(_, count)| count.to_string().len()).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use queenside::board::Piece;

    use super::*;

    #[test]
    fn colours_run_from_the_least_to_the_most_used_open_square() {
        let map = Heatmap { rows: vec![vec![12, 0, 0], vec![0, 3, 9], vec![0, 9, 3]] };
        let mut given = Placement::new(3, Piece::Queen, [Square::new(0, 0)]);
        given.forbidden.push(Square::new(2, 0));
        let text = coloured(&map, &given);
        assert!(text.contains(&(paint(SHADES[0], "  3 ") + &paint(SHADES[8], "  9 "))));
        let lines =
            ["  Q   0   0 ", "  0   3   9 ", "  #   9   3 ", "", &format!("3 {:18} 9 of 12 solutions", "")];
        assert!(console::strip_ansi_codes(&text).lines().eq(lines));
    }
}
