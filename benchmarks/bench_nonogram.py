"""Nonogram verdicts beside pbnsolve, the tournament set, and a large grid.

scripts/python benchmarks/bench_nonogram.py --pbnsolve PATH/TO/pbnsolve --restricted FOLDER
"""

import argparse
import csv
import math
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from harness import CORPUS, loshu, machine, seconds, table

from loshu import nonogram

PEER_SECONDS = 5
OUR_SECONDS = 15


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def restricted_puzzle(path: Path) -> nonogram.Puzzle:
    """Width, height, and then quoted clues, columns first, in which `3-r` is a coloured run."""
    text, colours = path.read_text(), {}
    clues = [
        [
            (int(n), colours.setdefault(c, len(colours) + 1))
            for n, c in re.findall(r"([1-9]\d*)-?(\w?)", clue)
        ]
        for clue in re.findall(r'"([^"]*)"', text)
    ]
    width = int(text.split()[0])
    return nonogram.Puzzle(clues[width:], clues[:width])


def survey_puzzles(
    folder: Path, restricted: Path | None
) -> Iterator[tuple[str, nonogram.Puzzle, str]]:
    for row in rows_of(folder / "expected.tsv"):
        if row["file"].startswith("survey/"):
            yield Path(row["file"]).stem, next(nonogram.read(folder / row["file"])), row["verdict"]
    for row in rows_of(folder / "expected-restricted.tsv") if restricted else ():
        name = re.sub(r"webpbn-0*(\d+)-.*", r"pbn\1", row["puzzle"])
        yield row["puzzle"], restricted_puzzle(restricted / f"nonogram_{name}.txt"), row["verdict"]


def our_seconds(puzzle: nonogram.Puzzle, expected: str) -> float:
    """Of a copy that has cached nothing, with the check of its solutions against the clues."""
    results, copy = [], replace(puzzle, solution=None)
    elapsed = seconds(lambda: results.append(nonogram.solve(copy, timeout=OUR_SECONDS)))
    if results[0].verdict == "unknown":
        return math.inf
    if expected not in (results[0].verdict, "unverified"):
        raise SystemExit(f"{results[0].verdict}, where {expected} was expected")
    return elapsed


def pbnsolve_seconds(program: Path, path: Path) -> float:
    """By its own clock, which leaves out start-up and reading."""
    try:
        report = subprocess.check_output(
            [program, "-b", "-u", "-t", path], text=True, timeout=PEER_SECONDS
        )
    except subprocess.TimeoutExpired:
        return math.inf
    return float(re.search(r"Processing Time: ([\d.]+)", report)[1])


def survey(folder: Path, scratch: Path, pbnsolve: Path | None, restricted: Path | None) -> None:
    def shown(time: float, cap: int) -> str:
        return f"> {1000 * cap:,}" if time == math.inf else f"{1000 * time:,.1f}"

    timings = []
    for name, puzzle, expected in survey_puzzles(folder, restricted):
        (path := scratch / "puzzle.xml").write_text(
            nonogram.convert(puzzle, "xml"), encoding="utf-8"
        )
        ours = theirs = math.inf
        for round in range(3):  # the best counts; a slow run is not repeated
            if not round or ours < 1:
                ours = min(ours, our_seconds(puzzle, expected))
            if pbnsolve and (not round or theirs < 1):
                theirs = min(theirs, pbnsolve_seconds(pbnsolve, path))
        timings.append((name.split("-")[-1], ours, theirs))
    quick = [timing for timing in timings if max(timing[1:]) < 0.01]
    rows = [
        [name, shown(ours, OUR_SECONDS), shown(theirs, PEER_SECONDS) if pbnsolve else "absent"]
        for name, ours, theirs in sorted(timings, key=lambda timing: timing[:0:-1])
        if (name, ours, theirs) not in quick
    ]
    if quick:
        sums = (f"{1000 * sum(timing[side] for timing in quick):.1f}" for side in (1, 2))
        rows.insert(0, [f"the {len(quick)} that both solve in 10 ms, together", *sums])
    table(["Survey puzzle", "Loshu, ms", "pbnsolve, ms"], rows)
    if pbnsolve:
        behind, name = max(
            (ours - theirs, name) for name, ours, theirs in timings if theirs < math.inf
        )
        print(f"Loshu's time less pbnsolve's is at most {1000 * behind:.1f} ms, on {name}.\n")


def whole_commands(folder: Path, scratch: Path) -> None:
    tournament, output = folder / "tournament" / "taai2011.txt", scratch / "out"
    usages = {
        "1,000 tournament puzzles": loshu(
            "nonogram", "solve", tournament, "--jobs", 1, output=output
        )
    }
    expected = [row["verdict"] for row in rows_of(tournament.with_suffix(".expected.tsv"))]
    if [line.split()[0] for line in output.read_text().splitlines()] != expected:
        raise SystemExit("wrong verdicts on the tournament set")
    picture = (np.random.default_rng(1).random((200, 200)) < 0.8).astype(int)
    puzzle = replace(nonogram.Puzzle.from_picture(picture), solution=None)
    if not nonogram.check(puzzle).line_solvable:
        raise SystemExit("the large grid is not line-solvable")
    (path := scratch / "large.non").write_text(nonogram.convert(puzzle, "non"))
    run = partial(loshu, "nonogram", "solve", path)
    usages["A line-solvable 200×200, drawn"] = min(run() for _ in range(3))
    rows = [
        [name, f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}"] for name, usage in usages.items()
    ]
    table(["The command, on one thread", "Seconds", "MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pbnsolve", type=Path, help="the pbnsolve program")
    parser.add_argument("--restricted", type=Path, help="puzzles/ of HoustonWeHaveABug/Nonogram")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    arguments = parser.parse_args()
    if not (folder := arguments.corpus / "nonogram").is_dir():
        parser.error(f"there is no corpus at {arguments.corpus}")
    print(f"{machine()}\n")
    for absent in (name for name in ("pbnsolve", "restricted") if not getattr(arguments, name)):
        print(f"--{absent} was not given, so that part is absent.\n")
    with tempfile.TemporaryDirectory() as scratch:
        survey(folder, Path(scratch), arguments.pbnsolve, arguments.restricted)
        whole_commands(folder, Path(scratch))


if __name__ == "__main__":
    main()
