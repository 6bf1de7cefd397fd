//! One board: reading, checking and drawing it.

use queenside::Size;
use queenside::board::{Dimensions, Placement, SafetyMap};
use queenside::notation::read::{self, BoardText, Hints, ReadError};
use queenside::notation::{Base, Diagram};
use queenside::queens::{Goal, check};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Pair, Position, answer, pair, placement, statuses};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Inspection {
    statuses: Vec<&'static str>,
    attacks: Vec<(Pair, Pair)>,
    flaw: Option<String>,
    is_solution: bool,
}

#[derive(Serialize)]
struct Reading {
    position: Position,
    boards: usize,
    notes: Option<String>,
}

#[wasm_bindgen]
pub fn locate(size: &str, piece: &str, queens: &str, forbidden: &str) -> Answer {
    let size = size.parse::<Dimensions>()?.at_most(Size::MAX.get())?;
    let squares = |text: &str| match text {
        "" => Ok(Vec::new()),
        _ => read::squares(text, size, Base::Zero).map_err(|error| JsError::new(&error.problem)),
    };
    answer(&Position::of(&Placement::checked(size, piece.parse()?, squares(queens)?, squares(forbidden)?)?)?)
}

#[wasm_bindgen]
pub fn read(text: &str, size: &str) -> Answer {
    let text = BoardText::new(text);
    let read = |hints| {
        let mut boards = text.boards(hints);
        let first = boards.next().transpose()?;
        let others = boards.by_ref().try_fold(0, |count, board| board.map(|_| count + 1))?;
        Ok::<_, ReadError>((first, others, boards.notes().map(ToString::to_string)))
    };
    // The board on show stands in for `check --size`, which a list of squares may need.
    let sized = Hints::default().with_size(size.parse::<Dimensions>()?);
    let (first, others, notes) = read(Hints::default()).or_else(|error| read(sized).map_err(|_| error))?;
    let first = first.ok_or_else(|| JsError::new("the text holds no board"))?;
    answer(&Reading { position: Position::of(&first.board)?, boards: others + 1, notes })
}

#[wasm_bindgen]
pub fn inspect(position: JsValue) -> Answer {
    let (board, rules) = placement(position)?;
    let (verdict, queens) = (check(&board, rules, Goal::NonAttacking)?, board.pieces());
    let couples =
        (0..queens.len()).flat_map(|later| (0..later).map(move |earlier| (queens[earlier], queens[later])));
    answer(&Inspection {
        statuses: statuses(&SafetyMap::new(rules, &board)?),
        attacks: couples
            .filter(|&(from, to)| rules.attacks(from, to))
            .map(|(from, to)| (pair(from), pair(to)))
            .collect(),
        flaw: verdict.flaw().map(|_| verdict.describe(Base::Zero)),
        is_solution: verdict.is_solution(),
    })
}

#[wasm_bindgen]
pub fn diagram(position: JsValue) -> Answer<String> {
    let (board, rules) = placement(position)?;
    Ok(Diagram::new(&SafetyMap::new(rules, &board)?, Base::Zero).svg())
}
