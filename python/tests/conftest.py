import sysconfig
from collections.abc import Callable
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "tests/data/oeis"


@pytest.fixture
def published() -> Callable[[str], dict[int, int]]:
    """The published terms of a sequence, by index."""

    def terms(sequence: str) -> dict[int, int]:
        lines = (DATA / f"{sequence}.txt").read_text().splitlines()
        return {
            int(index): int(term) for index, term in (line.split() for line in lines if line[:1].isdigit())
        }

    return terms


@pytest.fixture
def command() -> str:
    """The command that the wheel installed."""
    return str(Path(sysconfig.get_path("scripts")) / "queenside")
