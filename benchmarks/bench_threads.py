"""`--jobs 2`, and no option at all, beside `--jobs 1`: whole commands, with their start-up.

scripts/python benchmarks/bench_threads.py [solve] [rate] [generate] [tournament] [nonogram]

Run it on an idle machine. Each workload but the tournament is sized to take about --seconds with
one job. The score is that of the default, on two cores where the system lets us choose them.
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import harness

from loshu.jobs import available_cores

TARGET = 1.7
PARTS = ["solve", "rate", "generate", "tournament", "nonogram"]

Command = Callable[[int], list[object]]
"""The arguments for so many puzzles."""


class Workload(NamedTuple):
    name: str
    command: Command
    trial: int  # puzzles that take well under a second
    is_whole: bool = False  # the trial is all of its puzzles


def reading(source: Path, scratch: Path, family: str, verb: str, count: int) -> list[object]:
    """The file's lines, over again as often as needed."""
    path = scratch / f"input{source.suffix}"
    with path.open("wb") as file:
        file.writelines(islice(cycle(source.read_bytes().splitlines(keepends=True)), count))
    return [family, verb, path]


def making(family: str, *options: str) -> Command:
    return lambda count: [family, "generate", "--seed", 1, "--count", count, *options]


def workloads(part: str, corpus: Path, scratch: Path) -> list[Workload]:
    if part == "tournament":
        words = ["nonogram", "solve", corpus / "nonogram" / part / "taai2011.txt"]
        return [Workload("nonogram solve, the tournament", lambda count: words, 1000, True)]
    if part == "nonogram":
        harness.loshu(*making(part)(100), "--json", output=(made := scratch / "made.jsonl"))
        return [
            Workload("nonogram rate, 15×15", partial(reading, made, scratch, part, "rate"), 100),
            Workload(
                "nonogram generate, 15×15", making(part, "--theme", "abstract", "--json"), 200
            ),
        ]
    if part == "generate":
        return [
            Workload("sudoku generate, minimal", making("sudoku"), 10_240),
            Workload("sudoku generate, hard", making("sudoku", "--grade", "hard"), 600),
            Workload("sudoku generate, expert", making("sudoku", "--grade", "expert"), 200),
        ]
    sets = {"solve": ("magictour_top1465", 150_000), "rate": ("berthier_cb000_ser", 600)}
    name, trial = sets[part]
    command = partial(reading, corpus / "sudoku" / f"{name}.txt", scratch, "sudoku", part)
    return [Workload(f"sudoku {part}, {name}", command, trial)]


def puzzles_for(workload: Workload, seconds: float) -> int:
    if workload.is_whole:
        return workload.trial
    start_up, trial = (
        harness.loshu(*workload.command(count), "--jobs", 1).seconds
        for count in (2, workload.trial)
    )
    return round(workload.trial * seconds / max(trial - start_up, trial / 4))


def compared(workload: Workload, seconds: float, rounds: int) -> list[object]:
    command = workload.command(count := puzzles_for(workload, seconds))
    choices = ["--jobs", 1], ["--jobs", 2], []
    runs = [[harness.loshu(*command, *jobs).seconds for jobs in choices] for _ in range(rounds)]
    one, two, default = map(min, zip(*runs, strict=True))
    harness.score(f"Two jobs: {workload.name.replace('magictour_', '')}", one / default, TARGET)
    figures = one, two, default, one / two, one / default
    return [workload.name, f"{count:,}", *(f"{figure:.2f}" for figure in figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--rounds", type=int, default=1, help="the best of them counts")
    parser.add_argument("--corpus", type=Path, default=harness.CORPUS)
    options = parser.parse_args()
    print(harness.machine(), end="\n\n")
    if available_cores() < 2:
        print("There is only one core to run on, so the ratios mean nothing.\n")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with TemporaryDirectory() as scratch:
        rows = [
            compared(workload, options.seconds, options.rounds)
            for part in options.parts
            for workload in workloads(part, options.corpus, Path(scratch))
        ]
    heading = ["--jobs 1, s", "--jobs 2, s", "No option, s", "Ratio of 2", "Ratio of no option"]
    harness.table(["The command", "Puzzles", *heading], rows)


if __name__ == "__main__":
    main()
