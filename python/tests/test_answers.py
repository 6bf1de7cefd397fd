"""Answers against brute force and published terms."""

import subprocess
from collections import Counter
from collections.abc import Callable
from itertools import combinations, islice, permutations, product
from pathlib import Path

import pytest

import queenside
from queenside import bishops, check, count, dominate, find, heatmap, oeis, sample, solutions

Published = Callable[[str], dict[int, int]]
Square = tuple[int, int]


def attacks(first: Square, second: Square, piece: str, wrap: int) -> bool:
    down, right = second[0] - first[0], second[1] - first[1]
    zeros = [down, right, down - right] + ([] if piece == "semi-queen" else [down + right])
    leaps = [
        (a, b) for a, b in product([-2, -1, 1, 2], repeat=2) if abs(a) != abs(b) and piece == "superqueen"
    ]
    return any(zero % wrap == 0 for zero in zeros) or any(
        (down - a) % wrap == (right - b) % wrap == 0 for a, b in leaps
    )


def test_counts_are_the_published_ones(published: Published) -> None:
    for sequence, keywords in [
        ("A000170", {}),
        ("A002562", {"unique": True}),
        ("A032522", {"symmetry": "half-turn"}),
        ("A033148", {"symmetry": "quarter-turn"}),
    ]:
        terms = published(sequence)
        assert [count(side, **keywords) for side in range(1, 17)] == [terms[side] for side in range(1, 17)]
        assert len(list(solutions(12, **keywords))) == terms[12]
    assert type(count(8)) is int


@pytest.mark.parametrize("engine", ["subtree", "colour"])
def test_both_engines_agree_with_brute_force_on_a_partial_board(engine: str) -> None:
    expected = [
        columns
        for columns in permutations(range(7))
        if columns[2] == 1
        and columns[0] != 4
        and not any(attacks(*pair, "queen", 99) for pair in combinations(enumerate(columns), 2))
    ]
    board = {"place": [(2, 1)], "forbid": {(0, 4)}}
    assert list(solutions(7, **board)) == expected
    assert count(7, engine=engine, threads=2, **board) == len(expected) > 1
    through = [
        [sum(columns[row] == column for columns in expected) for column in range(7)] for row in range(7)
    ]
    assert heatmap(7, engine=engine, **board) == through
    assert find(7, **board) in expected


@pytest.mark.parametrize("piece", ["queen", "superqueen", "semi-queen"])
@pytest.mark.parametrize(
    ("size", "queens", "torus"), [((3, 6), 3, False), ((5, 4), 2, False), ((5, 5), 3, True)]
)
def test_variants_agree_with_brute_force(piece: str, size: Square, queens: int, torus: bool) -> None:
    expected = [
        list(squares)
        for squares in combinations(product(*map(range, size)), queens)
        if not any(attacks(*pair, piece, size[0] if torus else 99) for pair in combinations(squares, 2))
    ]
    rules = {"queens": queens, "piece": piece, "torus": torus}
    boards = list(solutions(size, **rules))
    assert [board.squares for board in boards] == expected
    assert all(check(board, **rules) for board in boards)
    assert count(size, **rules) == heatmap(size, **rules).total == len(expected)
    assert find(size, **rules) in (boards or [None])


def test_the_largest_lists_start_at_once_and_in_order() -> None:
    first = list(islice(solutions(24), 3000))
    assert first == sorted(set(first))
    assert first[0][:5] == (0, 2, 4, 1, 3)
    assert all(map(check, first))


def test_a_long_list_is_whole(published: Published) -> None:
    assert len(set(solutions(13))) == published("A000170")[13]


def test_samples_are_uniform_and_those_of_the_command(command: str) -> None:
    hits = Counter(sample(6, 4000, seed=1))
    assert set(hits) == set(solutions(6))
    # With 3 degrees of freedom, one seed in a thousand passes this.
    assert sum((seen - 1000) ** 2 / 1000 for seen in hits.values()) < 16.3
    listed = subprocess.check_output([command, "list", "16", "--sample", "20", "--seed", "5"], text=True)
    assert "".join(board.write("columns") for board in sample(16, 20, seed=5, threads=1)) == listed
    assert sample(12, 20) != sample(12, 20)


def test_large_boards_are_completed() -> None:
    board = find(1000, place=[(0, 0), (500, 7)])
    assert (board[0], board[500], len(board)) == (0, 7, 1000)
    assert check(board)
    assert find(6, place=[(0, 0)]) is None


def test_domination_matches_the_published_terms(published: Published) -> None:
    for side in range(1, 11):
        assert dominate(side) == tuple(published(name)[side] for name in ["A075324", "A002568", "A002567"])
    assert dominate(8, attacking=True) == tuple(
        published(name)[8] for name in ["A075458", "A002564", "A002563"]
    )
    assert dominate(8, queens=4) == (4, 0, 0)


def test_big_counts_are_plain_ints(published: Published) -> None:
    terms = published("A146304")
    assert oeis("A146304", terms) == list(terms.values())
    assert bishops("maximal", max(terms)) == oeis("A146304", max(terms)) == terms[max(terms)] > 2**64
    # This has more digits than Python reads from text.
    whole = bishops("smallest", 4000)
    assert (
        whole
        == bishops("smallest", 4000, colour="black") * bishops("smallest", 4000, colour="white")
        > 10**5000
    )
    assert "A146304" in queenside.oeis_titles()


def test_a_checkpoint_is_shared_with_the_command(command: str, tmp_path: Path, published: Published) -> None:
    file, expected = tmp_path / "q.qs", published("A000170")[15]
    assert count(15, checkpoint=file) == expected
    saved = file.read_bytes()
    assert (
        count(15, checkpoint=str(file)) == int(subprocess.check_output([command, "merge", file])) == expected
    )
    with pytest.raises(ValueError, match=r"q\.qs"):
        count(15, place=[(0, 0)], checkpoint=file)
    assert file.read_bytes() == saved
    assert (
        dominate(8, checkpoint=tmp_path / "d.qs") == dominate(8, checkpoint=tmp_path / "d.qs") == dominate(8)
    )
