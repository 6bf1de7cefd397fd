//! Single boards: reading, checking and writing.

use pyo3::prelude::*;
use queenside::board::{self, Conflict, Piece, Square};
use queenside::notation::read::{BoardText, Hints};
use queenside::notation::{Base, Format};
use queenside::queens::{self, Flaw, Goal};

use crate::convert::{Pair, choice, exception, refusal, squares};
use crate::puzzle::{Rules, dimensions};

#[pyclass(frozen, module = "queenside._native")]
pub struct Placement(board::Placement);

#[pymethods]
impl Placement {
    #[new]
    fn new(size: Pair, queens: Vec<Pair>) -> PyResult<Self> {
        board::Placement::checked(dimensions(size)?, Piece::Queen, squares(queens), [])
            .map(Placement)
            .map_err(refusal)
    }

    /// The one board in `text`, and any notes on how it was read.
    #[staticmethod]
    fn read(py: Python<'_>, text: &str, size: Option<Pair>) -> PyResult<(Self, Option<String>)> {
        let hints = Hints::default().with_size(size.map(dimensions).transpose()?);
        py.detach(|| {
            let text = BoardText::new(text);
            let mut boards = text.boards(hints);
            let found = boards.only().map_err(refusal)?;
            Ok((Placement(found.board), boards.notes().map(ToString::to_string)))
        })
    }

    #[getter]
    fn size(&self) -> Pair {
        (self.0.dimensions().rows(), self.0.dimensions().columns())
    }

    fn write(&self, format: &str, is_from_one: bool) -> PyResult<String> {
        let base = if is_from_one { Base::One } else { Base::Zero };
        choice::<Format>("format", format)?.write(&self.0, base).map_err(exception)
    }

    /// Whether the board is valid, a sentence about it, and the squares at fault.
    fn check(&self, py: Python<'_>, rules: &Rules, goal: &str) -> PyResult<(bool, String, Vec<Pair>)> {
        let goal = match goal {
            "solution" => Goal::Solution,
            "non-attacking" => Goal::NonAttacking,
            "dominating" => Goal::Dominating,
            "attacking-dominating" => Goal::AttackingDominating,
            _ => {
                return Err(refusal("a goal is solution, non-attacking, dominating or attacking-dominating"));
            }
        };
        let verdict = py.detach(|| queens::check(&self.0, rules.0, goal)).map_err(exception)?;
        let at_fault = match verdict.flaw() {
            Some(Flaw::Conflict(Conflict::Attack(first, second))) => vec![first, second],
            Some(Flaw::Conflict(Conflict::OnForbidden(square)) | Flaw::Uncovered(square)) => vec![square],
            _ => Vec::new(),
        };
        let pairs = at_fault.into_iter().map(|Square { row, column }| (row, column)).collect();
        Ok((verdict.flaw().is_none(), verdict.describe(Base::Zero), pairs))
    }
}
