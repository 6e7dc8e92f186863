"""Generating 9×9 puzzles on one thread, beside Emerentius/sudoku and qqwing.

scripts/python benchmarks/bench_generate.py [PART...] --rust PROGRAM --qqwing PATH/TO/qqwing

The Rust crate has no program of its own. `PROGRAM generate N` must make N minimal puzzles with no
symmetry, each from a new grid, and print the seconds that it took and their total of clues.
"""

import argparse
import os
import subprocess
from functools import partial
from pathlib import Path
from unittest import mock

from bench_sudoku import built
from harness import loshu, machine, score, seconds, table

from loshu import _native, sudoku
from loshu.sudoku.generating import batch
from loshu.sudoku.generating.layouts import orbits_of

# qqwing's levels are its own: singles, hidden singles, pairs and pointing, and then a guess.
LEVELS = {"easy": "easy", "hard": "intermediate", "expert": "expert"}
COUNT, ROUNDS = 20_000, 3


def dig(kernel: str, count: int, shard: int = 500) -> None:
    orbits = orbits_of(9, None)
    with mock.patch.dict(os.environ, LOSHU_KERNEL=kernel):
        for seed in range(count // shard):
            batch.dug(batch.random_grids(seed, shard), orbits, seed, [0] * shard)


def generate(count: int, **wishes: object) -> None:
    assert len(list(sudoku.generate(count, seed=1, jobs=1, **wishes))) == count


def command_seconds(count: int) -> float:
    options = "--count", count, "--minimal", "--seed", 1, "--jobs", 1
    return loshu("sudoku", "generate", *options).seconds


def rust_seconds(program: Path, count: int) -> float:
    report = subprocess.check_output([program, "generate", str(count)], text=True)
    elapsed, clues = map(float, report.split())
    if not 24 < clues / count < 25:
        raise SystemExit(
            f"{program} made puzzles of {clues / count:.1f} clues, so not minimal ones"
        )
    return elapsed


def minimal(rust: Path | None) -> None:
    """The kernels' rows are the peer's work: a random grid, and each clue tried once."""
    ways = {
        f"A grid and its puzzle, {kernel}": partial(seconds, partial(dig, kernel, COUNT))
        for kernel in _native.sudoku_kernels()
    }
    ways["The command, with least-form ids and output"] = partial(command_seconds, COUNT)
    if rust:
        ways["Rust"] = partial(rust_seconds, rust, COUNT)
    rounds = [{name: way() for name, way in ways.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in ways}
    rows = [
        [name, f"{COUNT / time:,.0f}", f"{best['Rust'] / time:.1f}" if rust else "absent"]
        for name, time in best.items()
    ]
    table(["Minimal puzzles, one thread", "A second", "Ratio to Rust"], rows)
    if rust:
        score("Generating minimal 9×9 puzzles", best["Rust"] / next(iter(best.values())), 3)


def graded(qqwing: Path | None) -> None:
    rows = []
    generate(1)  # imports NumPy
    for grade in ("easy", "medium", "hard", "expert", "extreme"):
        rate, peer = 300 / seconds(partial(generate, 300, grade=grade)), ["", ""]
        if qqwing and (level := LEVELS.get(grade)):
            command = [qqwing, "--generate", "200", "--difficulty", level, "--one-line"]
            theirs = 200 / seconds(
                partial(subprocess.run, command, check=True, capture_output=True)
            )
            peer = [f"{theirs:,.0f} ({level})", f"{rate / theirs:.1f}"]
        rows.append([grade, f"{rate:,.0f}", *peer])
    table(["Puzzles a second, one thread", "Loshu", "qqwing", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="minimal or graded; by default, both")
    parser.add_argument("--rust", type=Path, help="a program around Emerentius/sudoku")
    parser.add_argument("--qqwing", type=Path, help="its program")
    arguments = parser.parse_args()
    parts = set(arguments.parts or ["minimal", "graded"])
    if unknown := parts - {"minimal", "graded"}:
        parser.error(f"there is no part {min(unknown)}")
    print(machine(), "\n")
    if "minimal" in parts:
        minimal(built("The Rust solver", arguments.rust, "--rust"))
    if "graded" in parts:
        graded(built("qqwing", arguments.qqwing, "--qqwing"))


if __name__ == "__main__":
    main()
