"""Find small unique nonograms that `rate` grades extreme, or check the stored ones.

    scripts/python scripts/find_extreme_nonograms.py --seed 1 --steps 100000
    scripts/python scripts/find_extreme_nonograms.py --check

Extreme pictures are far too rare to find by drawing at random, but each has extreme neighbours.
So the search starts from a staircase that is known to be extreme, and cuts it down. A step flips a
few cells, and may delete a row or a column. It is kept if the picture stays unique and extreme.

The first picture of each smaller size is printed, in the form that
loshu/nonogram/generating/extreme_patterns.py stores. A seed gives the same pictures on every
machine. They are like the stored ones, but not the same: the seed of those is not known.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import chain

from loshu import nonogram
from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.extreme_patterns import PATTERNS

Picture = list[list[int]]

STAIRS = 5  # with fewer, plain contradictions solve the staircase
MOST_FLIPS = 3
DELETING = 0.5  # the share of steps that delete a line


def staircase() -> Picture:
    """Return the picture that the search starts from, which is 11×11."""
    rows = [[3], *[[1], [3, 1]] * (STAIRS - 1), [1], [1]]
    puzzle = nonogram.Puzzle(rows, [clue[::-1] for clue in reversed(rows)])
    return [list(row) for row in nonogram.solve(puzzle).solution]


def neighbour(picture: Picture, chance: Chance) -> Picture:
    """Return a copy with a few cells flipped, and perhaps without one row or column."""
    rows = [row[:] for row in picture]
    if is_deleting := chance.fraction() < DELETING:
        line = chance.below(len(rows) + len(rows[0]))
        if line < len(rows):
            del rows[line]
        else:
            for row in rows:
                del row[line - len(rows)]
    for _flip in range(chance.below(MOST_FLIPS) + (not is_deleting)):
        chance.choice(rows)[chance.below(len(rows[0]))] ^= 1
    return rows


def seems_extreme(picture: Picture) -> bool:
    """Apply the generator's test, which is much faster than `rate`."""
    canvas = Canvas(bytes(chain(*picture)), len(picture[0]), 1, Deadline())
    return bool(canvas.stalled()) and canvas.is_unique() and not canvas.is_at_most_expert()


def is_extreme(pattern: str) -> bool:
    """Return True if a picture in the stored form is unique, and `rate` grades it extreme."""
    rating = nonogram.rate(pattern)
    return rating.verdict == "unique" and rating.grade == "extreme"


def search(seed: int, steps: int) -> Iterator[str]:
    """Yield ever smaller extreme pictures, in the stored form."""
    chance, picture = Chance(seed), staircase()
    for _step in range(steps):
        if seems_extreme(changed := neighbour(picture, chance)):
            is_smaller = len(changed) < len(picture) or len(changed[0]) < len(picture[0])
            picture = changed
            pattern = "/".join("".join(".#"[cell] for cell in row) for row in picture)
            if is_smaller and is_extreme(pattern):
                yield pattern


def size_of(pattern: str) -> str:
    rows = pattern.split("/")
    return f"{len(rows[0])}x{len(rows)}"


def check() -> int:
    """Print a verdict on each stored picture, and return 1 if any fails."""
    passed = [is_extreme(pattern) for pattern in PATTERNS]
    for pattern, is_good in zip(PATTERNS, passed, strict=True):
        print(f"{size_of(pattern)}: {'unique and extreme' if is_good else 'FAILS'}: {pattern}")
    return int(not all(passed))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=100_000, help="how many changes to try")
    parser.add_argument("--check", action="store_true", help="check the stored pictures instead")
    options = parser.parse_args(arguments)
    if options.check:
        return check()
    stored = {nonogram.puzzle_id(pattern) for pattern in PATTERNS}
    for pattern in search(options.seed, options.steps):
        remark = ", equivalent to a stored one" * (nonogram.puzzle_id(pattern) in stored)
        print(f'"{pattern}",  # {size_of(pattern)}{remark}', flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
