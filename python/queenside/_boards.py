"""Boards and heat maps as values, and the check of a board."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from . import _native
from ._arguments import Piece, Size, dimensions, is_collection, items, rules, squares, whole

if TYPE_CHECKING:
    from typing_extensions import Self


class Board(tuple[int | None, ...]):
    """The column of each row's queen, top row first, or ``None`` for a row without one.

    It is a tuple that draws itself in Jupyter.
    """

    _width: int | None = None

    def __new__(cls, columns: Iterable[SupportsIndex | None], width: SupportsIndex | None = None) -> Self:
        """``width`` is the number of columns, for a board that is not square."""
        given = items("a board", columns, "a sequence of columns")
        board = super().__new__(
            cls, [None if column is None else whole("a column", column) for column in given]
        )
        if width is not None:
            board._width = whole("width", width)
        return board

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self) if self._width is None else self._width

    @property
    def squares(self) -> list[tuple[int, int]]:
        """The ``(row, column)`` of each queen."""
        return [(row, column) for row, column in enumerate(self) if column is not None]

    def write(
        self,
        format: Literal["board", "columns", "coordinates", "json", "csv", "fen", "svg"] = "board",
        *,
        base: Literal[0, 1] = 0,
    ) -> str:
        """The board as ``queenside list --format`` writes it, with rows and columns counted from ``base``."""
        if base not in (0, 1):
            raise ValueError("base must be 0 or 1")
        return _native.Placement((len(self), self.width), self.squares).write(format, base == 1)

    def _repr_svg_(self) -> str | None:
        try:
            return self.write("svg")
        except ValueError:
            # Jupyter shows the columns of a board that is too large to draw.
            return None

    def __repr__(self) -> str:
        return (
            f"Board({list(self)})" if self.width == len(self) else f"Board({list(self)}, width={self.width})"
        )


def trusted_board(columns: Iterable[int | None], width: int) -> Board:
    """A board from the extension, without the checks that would take most of a listing's time."""
    board = tuple.__new__(Board, columns)
    if len(board) != width:
        board._width = width
    return board


def unpack_boards(batch: bytes, size: tuple[int, int]) -> Iterator[Board]:
    """Each board is made when it is asked for: many alive at once would keep the garbage collector busy."""
    height, width = size
    boards = zip(*[iter(batch)] * height, strict=True)
    if height == width and _native.EMPTY_ROW not in batch:
        return map(tuple.__new__, repeat(Board), boards)
    column_of = [*range(_native.EMPTY_ROW), None].__getitem__
    return (trusted_board(map(column_of, columns), width) for columns in boards)


class Heatmap(list[list[int]]):
    """The number of solutions through each square: a list of rows that draws itself in Jupyter."""

    total: int
    """The number of solutions."""
    svg: str
    """A picture with a legend."""

    def __init__(self, rows: Iterable[list[int]], total: int, svg: str) -> None:
        super().__init__(rows)
        self.total = total
        self.svg = svg

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Verdict:
    """The outcome of `check`. It is true if the board is valid."""

    valid: bool
    message: str
    """The first flaw, or else what the board is."""
    squares: tuple[tuple[int, int], ...] = ()
    """The two queens that attack each other, or the square that is forbidden or not covered."""

    def __bool__(self) -> bool:
        return self.valid


def check(
    board: str | Iterable[SupportsIndex | None] | Iterable[Iterable[object]],
    *,
    size: Size | None = None,
    goal: Literal["solution", "non-attacking", "dominating", "attacking-dominating"] = "solution",
    queens: SupportsIndex | None = None,
    piece: Piece = "queen",
    torus: bool = False,
) -> Verdict:
    """Check a board: columns, a matrix of 0 and 1, ``(row, column)`` pairs, or text that the command reads.

    Pairs need a ``size``, and so do the columns of a board that is not square. The goal
    "non-attacking" accepts a board with queens still to place.

    >>> check([1, 3, 0, 2]).valid
    True
    >>> check([0, 2, 1, 3]).message
    'the queens at 1,2 and 2,1 attack each other along a diagonal'
    """
    placement = _placement(board, None if size is None else dimensions(size))
    valid, message, at_fault = placement.check(rules(placement.size, queens, piece, torus), goal)
    return Verdict(valid, message, tuple(at_fault))


def _placement(board: object, size: tuple[int, int] | None) -> _native.Placement:
    if isinstance(board, str):
        placement, notes = _native.Placement.read(board, size)
        if notes is not None:
            warnings.warn(notes, stacklevel=3)
        return placement
    if isinstance(board, set | frozenset) and all(map(is_collection, board)):
        return _from_pairs(board, size)
    rows = items("a board", board, "a sequence or text")
    if any(map(is_collection, rows)):
        return _from_table([items("each row", row, "a sequence") for row in rows], size)
    if not rows and size is not None:
        return _from_pairs([], size)
    columns = board if isinstance(board, Board) else Board(rows)  # type: ignore[arg-type]
    if size is not None and size[0] != len(columns):
        raise ValueError(f"the board has {len(columns)} rows, but size gives {size[0]}")
    return _native.Placement(size or (len(columns), columns.width), columns.squares)


def _from_table(table: list[list[object]], size: tuple[int, int] | None) -> _native.Placement:
    """A matrix of 0 and 1, or else pairs. Without a size, two columns could be either."""
    shape = len(table), len(table[0])
    if any(len(row) != shape[1] for row in table):
        raise ValueError("the rows of a board must be equally long")
    is_matrix = all(cell in (0, 1) for row in table for cell in row)
    if shape[1] == 2 and not (is_matrix and size == shape):
        return _from_pairs(table, size)
    if not is_matrix:
        raise ValueError("a board's matrix holds only 0 and 1")
    if size not in (None, shape):
        raise ValueError(f"the matrix has the shape {shape}, but size gives {size}")
    queens = [(row, column) for row, cells in enumerate(table) for column, cell in enumerate(cells) if cell]
    return _native.Placement(shape, queens)


def _from_pairs(pairs: Iterable[Iterable[Any]], size: tuple[int, int] | None) -> _native.Placement:
    if size is None:
        raise ValueError("(row, column) pairs, and a matrix of two columns, need a size")
    queens = squares("board", pairs)
    if len(set(queens)) < len(queens):
        raise ValueError("the board names a square twice")
    return _native.Placement(size, queens)
