"""The classic rating beside skfr, and explanations of the hard sets under the checker.

scripts/python benchmarks/bench_sudoku_teaching.py --skfr PATH/TO/skfr [rating] [scale] [explain]
"""

import argparse
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from harness import CORPUS, loshu, machine, score, seconds, table

from loshu import sudoku

PIECE = 1400  # puzzles, beside which skfr's start-up is nothing
USUAL = 10_000


def agreement(ratings: list[float], references: list[float]) -> list[str]:
    errors = [abs(rating - right) for rating, right in zip(ratings, references, strict=True)]
    return [f"{sum(error < most for error in errors) / len(errors):.2%}" for most in (0.01, 0.31)]


def with_loshu(texts: list[str]) -> tuple[list[float], float]:
    found: list[float] = []
    return found, seconds(lambda: found.extend(sudoku.rate(sudoku.parse(t)).rating for t in texts))


def with_skfr(program: Path, texts: list[str]) -> tuple[list[float], float]:
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "in.txt").write_text("\n".join(texts) + "\n")
        run = partial(subprocess.run, cwd=scratch, check=True, capture_output=True)
        command = [program.resolve(), "--input=in"]
        elapsed = seconds(lambda: run(command, env={"OMP_NUM_THREADS": "1"}))
        lines = (Path(scratch) / "in_rat.txt").read_text().splitlines()
    return [float(line.partition("ED=")[2].partition("/")[0]) for line in lines], elapsed


def rating(folder: Path, skfr: Path | None, rounds: int) -> None:
    """The two take turns at pieces of the set, so that a slow spell of the machine hits both."""
    rows = [line.split() for line in (folder / "berthier_cb000_ser.txt").read_text().splitlines()]
    texts, references = [row[0] for row in rows], [float(row[1]) for row in rows]
    raters = {"Loshu": with_loshu}
    if skfr:
        raters["skfr"] = partial(with_skfr, skfr)
    else:
        print("skfr is absent, so there is no ratio. Give it with --skfr.\n")
    ratings: dict[str, list[float]] = {name: [] for name in raters}
    times = dict.fromkeys(raters, 0.0)
    for start in range(0, len(texts), PIECE):
        for name, rate in raters.items():
            found, elapsed = min(rate(texts[start : start + PIECE]) for _ in range(rounds))
            ratings[name] += found
            times[name] += elapsed
    table(
        [f"{len(texts):,} puzzles, one thread", "A second", "Equal", "Within 0.3"],
        [[n, round(len(texts) / t), *agreement(ratings[n], references)] for n, t in times.items()],
    )
    if skfr:
        print(f"Loshu's rate is {times['skfr'] / times['Loshu']:.2f} times skfr's.\n")
        score("The classic rating", times["skfr"] / times["Loshu"], 5)


def scale() -> None:
    """On new puzzles, so that none comes twice."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "puzzles.txt")
        for count in (USUAL, 10 * USUAL):
            loshu("sudoku", "generate", "--count", count, "--seed", count, output=path)
            usage = loshu("sudoku", "rate", path, "--jobs", 1)
            rows.append([f"{count:,}", f"{usage.seconds:.1f}", f"{usage.megabytes:.0f}"])
    table(["Random minimal puzzles rated by the command, one thread", "Seconds", "MB"], rows)


def explained(puzzle: sudoku.Puzzle) -> float:
    explanations = []
    elapsed = seconds(lambda: explanations.append(sudoku.explain(puzzle)))
    if not (explanations[0].solved and (verification := sudoku.verify(explanations[0])).ok):
        raise SystemExit(f"{sudoku.convert(puzzle, 'line')}: {verification}")
    return elapsed


def explain(folder: Path) -> None:
    hardest = list(sudoku.read(folder / "forum_hardest_1106.txt"))
    sets = {
        "magictour_top1465": list(sudoku.read(folder / "magictour_top1465.txt")),
        "forum_hardest_1106": random.Random(1).sample(hardest, 10),
    }
    times = {name: list(map(explained, puzzles)) for name, puzzles in sets.items()}
    table(
        ["Explained to the end, and verified", "Puzzles", "Median, s", "Worst, s"],
        [[name, len(t), f"{median(t):.2f}", f"{max(t):.1f}"] for name, t in times.items()],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["rating", "scale", "explain"])
    parser.add_argument("--skfr", type=Path, help="dobrichev/skfr's program")
    parser.add_argument("--rounds", type=int, default=1, help="the best of them counts")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    arguments = parser.parse_args()
    print(machine(), "\n")
    if "rating" in arguments.parts:
        rating(arguments.corpus / "sudoku", arguments.skfr, arguments.rounds)
    if "scale" in arguments.parts:
        scale()
    if "explain" in arguments.parts:
        explain(arguments.corpus / "sudoku")


if __name__ == "__main__":
    main()
