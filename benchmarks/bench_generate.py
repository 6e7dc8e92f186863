"""Generating 9×9 puzzles on one thread, beside Emerentius/sudoku and qqwing.

scripts/python benchmarks/bench_generate.py [PART...] --rust PATH --qqwing PATH --release PATH

The Rust crate has no program of its own. `PATH generate N` must make N minimal puzzles with no
symmetry, each from a new grid, and print the seconds that it took and their total of clues.
`--release` is the `loshu` program of Loshu 0.1.0.
"""

import argparse
import os
import subprocess
import sys
import time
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
COMMAND_COUNT = 200_000  # so that the command runs about as long as the Rust solver does
HARD_COUNT = 3_000  # beside which start-up is a tenth
PARTS = "minimal", "hardest", "graded"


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
    command = "The command, with ids, output and start-up"
    ways[command] = lambda: command_seconds(COMMAND_COUNT) * COUNT / COMMAND_COUNT
    if rust:
        ways["Rust"] = partial(rust_seconds, rust, COUNT)
    rounds = [{name: way() for name, way in ways.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in ways}
    rows = [
        [name, f"{COUNT / took:,.0f}", f"{best['Rust'] / took:.1f}" if rust else "absent"]
        for name, took in best.items()
    ]
    table(["Minimal puzzles, one thread", "A second", "Ratio to Rust"], rows)
    if rust:
        score("Generating minimal 9×9 puzzles", best["Rust"] / next(iter(best.values())), 3)
        score("Minimal puzzles by the command", best["Rust"] / best[command], 7)


def timed(command: list[object]) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.run([*map(str, command)], check=True, capture_output=True).stdout
    return time.perf_counter() - start, output


def hardest(release: Path | None) -> None:
    """Whole commands, with start-up. Both must make the same puzzles."""
    programs = [[sys.executable, "-P", "-m", "loshu"], *([[release]] if release else [])]
    rows = []
    for grade in ("expert", "extreme"):
        options = f"sudoku generate --grade {grade} --count {HARD_COUNT} --seed 1 --jobs 1".split()
        rounds = [[timed([*program, *options]) for program in programs] for _ in range(2)]
        if len({output for runs in rounds for _seconds, output in runs}) > 1:
            raise SystemExit(f"the release makes other {grade} puzzles")
        ours, *theirs = (min(runs)[0] for runs in zip(*rounds, strict=True))
        peer = ["absent", ""]
        if theirs:
            peer = [f"{HARD_COUNT / theirs[0]:,.0f}", f"{theirs[0] / ours:.1f}"]
            score(f"Generating {grade} Sudoku, against 0.1.0", theirs[0] / ours, 3)
        rows.append([grade, f"{HARD_COUNT / ours:,.0f}", *peer])
    table(["By the command, a second, one thread", "Loshu", "The release", "Ratio"], rows)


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
    parser.add_argument("parts", nargs="*", help="minimal, hardest or graded; by default, all")
    parser.add_argument("--rust", type=Path, help="a program around Emerentius/sudoku")
    parser.add_argument("--qqwing", type=Path, help="its program")
    parser.add_argument("--release", type=Path, help="the loshu program of 0.1.0")
    arguments = parser.parse_args()
    parts = set(arguments.parts or PARTS)
    if unknown := parts - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    print(machine(), "\n")
    if "minimal" in parts:
        minimal(built("The Rust solver", arguments.rust, "--rust"))
    if "hardest" in parts:
        hardest(built("The release", arguments.release, "--release"))
    if "graded" in parts:
        graded(built("qqwing", arguments.qqwing, "--qqwing"))


if __name__ == "__main__":
    main()
