"""Times the package against the native command, and checks every answer.

Usage: python benches/python.py target/release/queenside

The package must be installed from a release build. With QUEENSIDE_BENCH_QUICK=1 the boards are
small, and the targets are not judged.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import queenside

PUBLISHED = Path(__file__).parents[1] / "tests/data/oeis/A000170.txt"


def published(side: int) -> int:
    terms = dict(line.split() for line in PUBLISHED.read_text().splitlines() if line[:1].isdigit())
    return int(terms[str(side)])


def seconds(work: Callable[[], int], expected: int) -> float:
    start = time.perf_counter()
    answer = work()
    elapsed = time.perf_counter() - start
    if answer != expected:
        sys.exit(f"wrong answer: {answer}, not {expected}")
    return elapsed


def by_command(command: str, side: int) -> int:
    return int(subprocess.check_output([command, str(side)]))


def by_listing(side: int) -> int:
    return sum(1 for _ in queenside.solutions(side))


def main(command: str) -> None:
    is_quick = os.environ.get("QUEENSIDE_BENCH_QUICK") == "1"
    counted, listed, rounds = (15, 11, 2) if is_quick else (18, 14, 15)

    # The two take turns, so that a busy moment falls on both.
    ways = partial(queenside.count, counted), partial(by_command, command, counted)
    times = [[seconds(way, published(counted)) for way in ways] for _ in range(rounds)]
    package, native = map(min, zip(*times, strict=True))
    print(f"count({counted}): {package:.4f} s, the command {native:.4f} s, ratio {package / native:.3f}")

    total = published(listed)
    rate = total / min(seconds(partial(by_listing, listed), total) for _ in range(rounds))
    print(f"solutions({listed}): {rate / 1e6:.2f} million a second")

    if not is_quick and (package > 1.05 * native or rate < 1e6):
        sys.exit("missed a target: within 5% of the command, and a million solutions a second")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
