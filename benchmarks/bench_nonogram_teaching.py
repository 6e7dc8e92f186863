"""Explaining, verifying and rating every unique nonogram of the corpus, and random pictures.

scripts/python benchmarks/bench_nonogram_teaching.py
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from bench_nonogram import rows_of
from harness import CORPUS, machine, table

from loshu import nonogram
from loshu.nonogram.explaining.line_state import line_state_of
from loshu.steps.rating import Grade

PICTURES = [(5, 0.6), (10, 0.6), (10, 0.45), (15, 0.6), (15, 0.5), (20, 0.55), (30, 0.7), (30, 0.6)]
SAMPLE = 40


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """With the processor time in milliseconds, and no line remembered from earlier work."""
    line_state_of.cache_clear()
    start = time.process_time()
    return work(), 1000 * (time.process_time() - start)


def corpus() -> Iterator[tuple[str, nonogram.Puzzle]]:
    folder = CORPUS / "nonogram"
    for row in rows_of(folder / "expected.tsv"):
        if row["verdict"] == "unique":
            yield row["file"], next(nonogram.read(folder / row["file"]))
    for puzzles, verdicts in (
        ("tournament/taai2011.txt", "tournament/taai2011.expected.tsv"),
        ("formats/puzzlink-urls.tsv",) * 2,
        ("formats/tatham-ids.tsv",) * 2,
    ):
        both = zip(nonogram.read(folder / puzzles), rows_of(folder / verdicts), strict=True)
        for index, (puzzle, row) in enumerate(both, 1):
            if row["verdict"] == "unique":
                yield f"{puzzles} {index}", puzzle


def grades(ratings: list[Any]) -> list[int]:
    counts = Counter(rating.grade for rating in ratings)
    return [counts[grade] for grade in Grade]


def whole_corpus() -> None:
    rows, ratings = [], []
    for name, puzzle in corpus():
        explanation, explaining = timed(partial(nonogram.explain, puzzle))
        verification, verifying = timed(partial(nonogram.verify, explanation))
        if not (explanation.solved and verification.ok):
            raise SystemExit(f"{name}: {' '.join(explanation.ending())} {verification}")
        rating, rating_time = timed(partial(nonogram.rate, puzzle))
        ratings.append(rating)
        rows.append((name, rating.rating, len(explanation), explaining, verifying, rating_time))
    rows.sort(key=lambda row: -row[3])
    middle = ("median", *(median(column) for column in list(zip(*rows, strict=True))[1:]))
    table(
        [f"{len(rows)} puzzles, all verified", "Rating", "Steps", "explain, ms", "verify", "rate"],
        [(name, f"{rating:.1f}", *map(round, rest)) for name, rating, *rest in (middle, *rows[:5])],
    )
    table(["Grades", *Grade], [("corpus", *grades(ratings))])


def unique_pictures(side: int, density: float) -> Iterator[nonogram.Puzzle]:
    chance = random.Random(side)
    while True:
        picture = [[int(chance.random() < density) for _ in range(side)] for _ in range(side)]
        if nonogram.solve(puzzle := nonogram.Puzzle.from_picture(picture)).verdict == "unique":
            yield puzzle


def random_pictures() -> None:
    rows = []
    for side, density in PICTURES:
        puzzles = unique_pictures(side, density)
        results = [timed(partial(nonogram.rate, next(puzzles))) for _ in range(SAMPLE)]
        ratings, times = zip(*results, strict=True)
        name = f"{side}×{side}, {density:.0%} filled"
        rows.append((name, *grades(list(ratings)), round(median(times)), round(max(times))))
    table([f"{SAMPLE} unique random pictures", *Grade, "rate, median ms", "worst"], rows)


if __name__ == "__main__":
    print(machine(), "\n")
    whole_corpus()
    random_pictures()
