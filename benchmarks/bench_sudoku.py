"""Sudoku solving beside tdoku and Emerentius/sudoku, and the command line beside the kernel.

scripts/python benchmarks/bench_sudoku.py [PART...] --tdoku PATH/TO/run_benchmark --rust PROGRAM

The Rust crate has no program of its own. `PROGRAM solve FILE` must read a puzzle from each line,
look for two solutions of each, and print the seconds that the solving took and the solutions found.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
from harness import CORPUS, loshu, machine, score, seconds, table

from loshu import _native, sudoku
from loshu.core.deadline import Deadline
from loshu.grid import kernel, processor

# Each set, its verdict, and enough puzzles that a branch predictor can't learn them.
SETS = {
    "berthier_cb000_ser": ("unique", 120_000),
    "17_clue": ("unique", 120_000),
    "magictour_top1465": ("unique", 32_000),
    "forum_hardest_1905_11plus": ("unique", 8_000),
    "forum_hardest_1106": ("unique", 4_000),
    "serg_benchmark": ("multiple", 120_000),
}

Rates = dict[str, float]  # puzzles a second, by solver


class Run(NamedTuple):
    folder: Path
    scratch: Path
    tdoku: Path | None
    rust: Path | None
    rounds: int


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


def bulk_rate(name: str, puzzles: np.ndarray) -> float:
    with mock.patch.dict(os.environ, LOSHU_KERNEL=name):
        return len(puzzles) / seconds(partial(sudoku.solve_many, puzzles, jobs=1))


def single_rate(name: str, puzzles: np.ndarray) -> float:
    """In a native loop, as the peers are timed. A puzzle ends before the next begins."""
    answers = bytearray(len(puzzles)), bytearray(puzzles.size), bytearray(puzzles.size)
    arguments = name, puzzles.reshape(-1), *answers, kernel.MAX_GUESSES, Deadline()
    return len(puzzles) / seconds(partial(_native.sudoku_solve, *arguments, singly=True))


def tdoku_rate(program: Path, path: Path, count: int) -> float:
    """From tdoku's own timing loop, which looks for two solutions, on the puzzles as they are."""
    options = ["-s", "tdoku", "-c1", "-r0", "-w0", "-t1", "-n", str(count)]
    report = subprocess.check_output([program, *options, path], text=True)
    return float(report.strip().split(",")[-4])


def rust_rate(program: Path, path: Path, count: int, solutions: int) -> float:
    elapsed, found = subprocess.check_output([program, "solve", path], text=True).split()
    if int(found) != count * solutions:
        raise SystemExit(f"{program} found {found} solutions, not {count * solutions}")
    return count / float(elapsed)


def raced(run: Run, our_rate: Callable[[str, np.ndarray], float]) -> Iterator[Rates]:
    """For each set, the best rate of each kernel and each peer."""
    for name, (verdict, count) in SETS.items():
        puzzles = disguised(run.folder / f"{name}.txt", count)
        if not (sudoku.solve_many(puzzles).verdicts == verdict).all():
            raise SystemExit(f"wrong verdicts on {name}")
        write_lines(puzzles, path := run.scratch / "set.txt")
        solvers = {each: partial(our_rate, each, puzzles) for each in _native.sudoku_kernels()}
        if run.tdoku:
            solvers["tdoku"] = partial(tdoku_rate, run.tdoku, path, count)
        if run.rust:
            solvers["Rust"] = partial(rust_rate, run.rust, path, count, 1 + (verdict != "unique"))
        # In turns, so that a busy spell hits all alike.
        rounds = [{each: rate() for each, rate in solvers.items()} for _ in range(run.rounds)]
        yield {each: max(rates[each] for rates in rounds) for each in solvers}


def report(title: str, results: list[Rates], peers: list[str]) -> dict[str, list[float]]:
    """Return each kernel's ratios to the fastest of the peers: for each set, and then the mean."""
    rows = [
        [name, *(f"{rate:,.0f}" for rate in rates.values())]
        for name, rates in zip(SETS, results, strict=True)
    ]
    table([f"{title}: puzzles a second, one thread", *results[0]], rows)
    if not (peers := [peer for peer in peers if peer in results[0]]):
        return {}
    kernels = _native.sudoku_kernels()
    ratios = [[rates[k] / max(rates[peer] for peer in peers) for k in kernels] for rates in results]
    ratios.append([statistics.geometric_mean(column) for column in zip(*ratios, strict=True)])
    rows = [
        [name, *(f"{ratio:.1f}" for ratio in row)]
        for name, row in zip([*SETS, "Geometric mean"], ratios, strict=True)
    ]
    against = peers[0] if len(peers) == 1 else f"the faster of {' and '.join(peers)}"
    table([f"{title}: ratio to {against}", *kernels], rows)
    return {name: [row[at] for row in ratios] for at, name in enumerate(kernels)}


def bulk(run: Run) -> None:
    ratios = report("In bulk", list(raced(run, bulk_rate)), ["tdoku", "Rust"])
    for name, (*sets, mean) in ratios.items():
        if name in (processor.kernel_name(), "avx2"):
            score(f"9×9 in bulk, {name}", mean, 7 if name == "avx2" else 8)
        if name == processor.kernel_name():
            score("9×9 in bulk, the worst set", min(sets), 5)


def single(run: Run) -> None:
    ratios = report("One at a time", list(raced(run._replace(rust=None), single_rate)), ["tdoku"])
    for name, (*_sets, mean) in ratios.items():
        if name in (processor.kernel_name(), "avx2"):
            score(f"9×9 one at a time, {name}", mean, 1)


def repeated(run: Run, name: str, count: int, times: int) -> Path:
    """A file of `count` disguised puzzles, so many times over. The solver remembers none."""
    write_lines(disguised(run.folder / f"{name}.txt", count), part := run.scratch / "part.txt")
    with (path := run.scratch / "puzzles.txt").open("wb") as whole:
        for _ in range(times):
            with part.open("rb") as source:
                shutil.copyfileobj(source, whole)
    return path


def threads(run: Run) -> None:
    rows = []
    for name, times in (
        ("forum_hardest_1905_11plus", 4),
        ("magictour_top1465", 25),
        ("17_clue", 100),
    ):
        command = "sudoku", "solve", repeated(run, name, 100_000, times), "--jobs"
        rounds = [[loshu(*command, jobs).seconds for jobs in (1, 2)] for _ in range(run.rounds)]
        one, two = map(min, zip(*rounds, strict=True))
        rows.append([name, f"{100_000 * times:,}", f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}"])
    table(["Seconds, output discarded", "Puzzles", "`--jobs 1`", "`--jobs 2`", "Ratio"], rows)


def growth(run: Run) -> None:
    rows = []
    for millions in (1, 10):
        path, output = repeated(run, "17_clue", 100_000, 10 * millions), run.scratch / "out"
        for options in ("--jobs 1", "--jobs 1 --json", "--jobs 2"):
            usages = []
            for _ in range(run.rounds):
                usages.append(loshu("sudoku", "solve", path, *options.split(), output=output))
                output.unlink()
            time, peak = min(usages).seconds, max(usage.megabytes for usage in usages)
            rows.append([f"`{options}`", millions, f"{time:.2f}", f"{peak:.0f}"])
    table(["17-clue puzzles, file to file", "Millions", "Seconds", "MB"], rows)


def large(run: Run) -> None:
    folder = run.folder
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


PARTS = {part.__name__: part for part in (bulk, single, threads, growth, large)}


def built(name: str, program: Path | None, option: str) -> Path | None:
    if program and program.is_file():
        return program.resolve()
    print(f"{name} is absent, so there are no ratios to it. Give it with {option}.\n")
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--tdoku", type=Path, help="tdoku's run_benchmark program")
    parser.add_argument("--rust", type=Path, help="a program around Emerentius/sudoku")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--rounds", type=int, default=3, help="the best of so many counts")
    arguments = parser.parse_args()
    if unknown := (parts := set(arguments.parts or PARTS)) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    if not (folder := arguments.corpus / "sudoku").is_dir():
        parser.error(f"there is no corpus at {arguments.corpus}")
    print(f"{machine()}, {processor.kernel_name()} kernel\n")
    tdoku = built("tdoku", arguments.tdoku, "--tdoku") if parts & {"bulk", "single"} else None
    rust = built("The Rust solver", arguments.rust, "--rust") if "bulk" in parts else None
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.parts or PARTS:
            PARTS[name](Run(folder, Path(scratch), tdoku, rust, arguments.rounds))


if __name__ == "__main__":
    main()
