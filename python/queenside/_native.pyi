import os
from collections.abc import Callable, Sequence
from typing import TypeAlias, final

from typing_extensions import Self

__all__ = [
    "EMPTY_ROW",
    "VERSION",
    "Placement",
    "Puzzle",
    "Rules",
    "Running",
    "Solutions",
    "admit_to_search",
    "bishops",
    "count",
    "dominate",
    "find",
    "heatmap",
    "main",
    "oeis",
    "oeis_titles",
]

_Pair: TypeAlias = tuple[int, int]
_Path: TypeAlias = str | os.PathLike[str]

EMPTY_ROW: int
VERSION: str

@final
class Rules:
    def __new__(cls, size: _Pair, queens: int | None, piece: str, torus: bool) -> Self: ...

@final
class Puzzle:
    def __new__(cls, rules: Rules, place: Sequence[_Pair], forbid: Sequence[_Pair]) -> Self: ...
    @property
    def size(self) -> _Pair: ...

@final
class Placement:
    def __new__(cls, size: _Pair, queens: Sequence[_Pair]) -> Self: ...
    @staticmethod
    def read(text: str, size: _Pair | None) -> tuple[Placement, str | None]: ...
    @property
    def size(self) -> _Pair: ...
    def write(self, format: str, is_from_one: bool) -> str: ...
    def check(self, rules: Rules, goal: str) -> tuple[bool, str, list[_Pair]]: ...

@final
class Running:
    def __new__(
        cls, threads: int | None, memory: int | None, progress: Callable[[int], object] | None
    ) -> Self: ...

@final
class Solutions:
    def __new__(cls, puzzle: Puzzle, unique: bool, symmetry: str | None) -> Self: ...
    @staticmethod
    def sample(puzzle: Puzzle, count: int, seed: int, running: Running) -> Solutions: ...
    def next_batch(self) -> bytes | None: ...

def admit_to_search(size: _Pair) -> None: ...
def count(
    puzzle: Puzzle,
    unique: bool,
    symmetry: str | None,
    engine: str | None,
    checkpoint: _Path | None,
    running: Running,
) -> int: ...
def find(puzzle: Puzzle, running: Running) -> list[int | None] | None: ...
def heatmap(puzzle: Puzzle, engine: str | None, running: Running) -> tuple[list[list[int]], int, str]: ...
def dominate(
    size: int, queens: int | None, attacking: bool, checkpoint: _Path | None, running: Running
) -> tuple[int, int, int]: ...
def bishops(kind: str, size: int, colour: str | None, running: Running) -> int: ...
def oeis(sequence: str, indices: Sequence[int], running: Running) -> list[int]: ...
def oeis_titles() -> list[tuple[str, str]]: ...
def main(arguments: Sequence[str]) -> int: ...
