"""Sudoku solving beside tdoku, and the command line beside the kernel.

scripts/python benchmarks/bench_sudoku.py --tdoku PATH/TO/run_benchmark
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from harness import CORPUS, loshu, machine, seconds, table

from loshu import sudoku
from loshu.sudoku import kernel

# Each set, its verdict, and enough puzzles that a branch predictor can't learn them.
SETS = {
    "berthier_cb000_ser": ("unique", 200_000),
    "17_clue": ("unique", 200_000),
    "magictour_top1465": ("unique", 50_000),
    "forum_hardest_1905_11plus": ("unique", 16_000),
    "forum_hardest_1106": ("unique", 8_000),
    "serg_benchmark": ("multiple", 200_000),
}


def disguised(path: Path, count: int) -> np.ndarray:
    """Seeded copies of a set's puzzles, each relabelled and with its rows and columns permuted."""
    puzzles = np.array([list(puzzle.board.givens) for puzzle in sudoku.read(path)], np.uint8)
    random = np.random.default_rng(1)
    grids = puzzles[np.resize(random.permutation(len(puzzles)), count)].reshape(-1, 9, 9)
    for _ in range(2):
        bands = random.random((count, 3, 1)).argsort(axis=1)
        rows = (3 * bands + random.random((count, 3, 3)).argsort(axis=2)).reshape(-1, 9, 1)
        grids = np.take_along_axis(grids, rows, axis=1).transpose(0, 2, 1)
    labels = np.zeros((count, 10), np.uint8)
    labels[:, 1:] = 1 + random.random((count, 9)).argsort(axis=1)
    return np.take_along_axis(labels, grids.reshape(-1, 81), axis=1)


def write_lines(puzzles: np.ndarray, path: Path) -> None:
    text = np.frombuffer(b".123456789", np.uint8)[puzzles]
    np.pad(text, ((0, 0), (0, 1)), constant_values=ord("\n")).tofile(path)


def our_rate(puzzles: np.ndarray) -> float:
    return len(puzzles) / seconds(partial(sudoku.solve_many, puzzles, jobs=1))


def tdoku_rate(program: Path, path: Path, count: int) -> float:
    """From tdoku's own timing loop, which looks for two solutions, on the puzzles as they are."""
    options = ["-s", "tdoku", "-c1", "-r0", "-w0", "-t1", "-n", str(count)]
    report = subprocess.check_output([program, *options, path], text=True)
    return float(report.strip().split(",")[-4])


def kernels(folder: Path, scratch: Path, tdoku: Path | None, rounds: int) -> None:
    rows = []
    for name, (verdict, count) in SETS.items():
        puzzles = disguised(folder / f"{name}.txt", count)
        if not (sudoku.solve_many(puzzles).verdicts == verdict).all():
            raise SystemExit(f"wrong verdicts on {name}")
        write_lines(puzzles, path := scratch / "set.txt")
        ours = theirs = portable = 0.0
        for _ in range(rounds):  # in turns, so that a busy spell hits all alike
            ours = max(ours, our_rate(puzzles), our_rate(puzzles))
            theirs = max(theirs, tdoku_rate(tdoku, path, count) if tdoku else 0)
            with mock.patch.dict(os.environ, LOSHU_KERNEL="portable"):
                portable = max(portable, our_rate(puzzles))
        peer = [f"{theirs:,.0f}", f"{ours / theirs:.1f}"] if tdoku else ["absent", "-"]
        rows.append([name, f"{ours:,.0f}", *peer, f"{portable:,.0f}"])
    table(["Puzzles a second, one thread", "Loshu", "tdoku", "Ratio", "Loshu, portable"], rows)


def command_line(folder: Path, scratch: Path, rounds: int) -> None:
    puzzles = disguised(folder / "17_clue.txt", 1_000_000)
    write_lines(puzzles, path := scratch / "million.txt")
    ways = (["--jobs", "1"], ["--jobs", "1", "--json"], ["--jobs", "2"])
    usages, rate = [[] for _ in ways], 0.0
    for _ in range(rounds):
        rate = max(rate, our_rate(puzzles))
        for options, runs in zip(ways, usages, strict=True):
            runs.append(loshu("sudoku", "solve", path, *options, output=scratch / "out"))
    rows = [
        [
            f"`{' '.join(options)}`",
            f"{min(runs).seconds:.2f}",
            f"{len(puzzles) / min(runs).seconds / rate:.2f}",
            f"{max(run.megabytes for run in runs):.0f}",
        ]
        for options, runs in zip(ways, usages, strict=True)
    ]
    table(
        ["A million 17-clue puzzles, file to file", "Seconds", "Of the kernel's rate", "MB"], rows
    )


def single_puzzles(folder: Path) -> None:
    text = sudoku.convert(next(sudoku.read(folder / "forum_hardest_1106.txt")), "line")
    jobs = {
        "A hard 9×9, with start-up": [loshu("sudoku", "solve", text).seconds for _ in range(20)]
    }
    for name in ("lloyd_16x16_45pct", "lloyd_25x25_45pct"):
        puzzles = sudoku.read(folder / f"{name}.txt")
        jobs[name] = [seconds(partial(sudoku.solve, puzzle)) for puzzle in puzzles]
    rows = [
        [name, f"{1000 * statistics.mean(times):.1f}", f"{1000 * max(times):.1f}"]
        for name, times in jobs.items()
    ]
    table(["One puzzle", "Mean, ms", "Worst, ms"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tdoku", type=Path, help="tdoku's run_benchmark program")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--rounds", type=int, default=5, help="the best of so many counts")
    arguments = parser.parse_args()
    if not (folder := arguments.corpus / "sudoku").is_dir():
        parser.error(f"there is no corpus at {arguments.corpus}")
    print(f"{machine()}, {kernel.name()} kernel\n")
    if not arguments.tdoku:
        print("tdoku is absent, so there are no ratios. Give it with --tdoku.\n")
    single_puzzles(folder)
    with tempfile.TemporaryDirectory() as scratch:
        kernels(folder, Path(scratch), arguments.tdoku, arguments.rounds)
        command_line(folder, Path(scratch), arguments.rounds)


if __name__ == "__main__":
    main()
