"""Nonogram verdicts beside three peers and at ten times the size, and hard reports.

scripts/python benchmarks/bench_nonogram.py survey --pbnsolve P --houston P --restricted FOLDER
scripts/python benchmarks/bench_nonogram.py faase --pbnsolve P --houston P
scripts/python benchmarks/bench_nonogram.py tournament --lalafrog P --sample 50
scripts/python benchmarks/bench_nonogram.py growth
scripts/python benchmarks/bench_nonogram.py reports long-reports --restricted FOLDER
scripts/python benchmarks/bench_nonogram.py dominoes
"""

import argparse
import csv
import math
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import nonogram_peers as peers
import numpy as np
from harness import CORPUS, loshu, machine, score, table

from loshu import nonogram

OUR_CAP = 300
TOURNAMENT_CAP = 60
PEER_LEAD = 1.25  # a peer gets at least this many times our time
LONG_REPORTS = ("faase", "meow", "knotty")

Options = argparse.Namespace
Entry = tuple[str, nonogram.Puzzle, str]  # with its name and its expected verdict


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def survey_puzzles(folder: Path, restricted: Path | None) -> Iterator[Entry]:
    for row in rows_of(folder / "expected.tsv"):
        if row["file"].startswith("survey/"):
            name = Path(row["file"]).stem.split("-")[-1]
            yield name, next(nonogram.read(folder / row["file"])), row["verdict"]
    for row in rows_of(folder / "expected-restricted.tsv") if restricted else ():
        stem = re.sub(r"webpbn-0*(\d+)-.*", r"pbn\1", row["puzzle"])
        puzzle = peers.houston_puzzle(restricted / f"nonogram_{stem}.txt")
        yield row["puzzle"].split("-")[-1], puzzle, row["verdict"]


def our_seconds(puzzle: nonogram.Puzzle, expected: str) -> float:
    """Of a copy that has cached nothing, with the check of its solutions against the clues."""
    copy, start = replace(puzzle, solution=None), time.process_time()
    verdict = nonogram.solve(copy, timeout=OUR_CAP).verdict
    elapsed = time.process_time() - start
    if verdict == "unknown":
        return math.inf
    if expected not in (verdict, "unverified"):
        raise SystemExit(f"{verdict}, where {expected} was expected")
    return elapsed


def best_of_three(run: Callable[[], float]) -> float:
    """A run of over a second is not repeated."""
    first = run()
    return first if first > 1 else min(first, run(), run())


def side_by_side(entries: list[Entry], options: Options) -> dict[str, float]:
    """Prints the table, and gives our times."""
    programs = {"pbnsolve": options.pbnsolve, "houston": options.houston}
    for absent in (name for name, program in programs.items() if not program):
        print(f"--{absent} was not given, so that peer is absent.\n")
    runners = [partial(getattr(peers, name), path) for name, path in programs.items() if path]
    ours, leads, rows = {}, {}, {}
    for name, puzzle, expected in entries:
        ours[name] = best_of_three(partial(our_seconds, puzzle, expected))
        cap = min(max(options.cap, PEER_LEAD * ours[name]), OUR_CAP)
        theirs = [best_of_three(partial(runner, puzzle, cap)) for runner in runners]
        leads[name] = min([cap, *theirs]) - ours[name]
        rows[name] = [
            f"> {1000 * limit:,.0f}" if seconds == math.inf else f"{1000 * seconds:,.1f}"
            for seconds, limit in [(ours[name], OUR_CAP), *((t, cap) for t in theirs)]
        ]
    heading = ["Puzzle", "Loshu, ms", *(f"{name}, ms" for name in programs if programs[name])]
    table(heading, [[name, *rows[name]] for name in sorted(ours, key=ours.get)])
    if runners:
        worst = min(leads, key=leads.get)
        print(f"Peers were stopped at {options.cap} s, or {PEER_LEAD} times Loshu's time if more.")
        print(f"Loshu's time less the better peer's is at most {-1000 * leads[worst]:,.1f} ms,")
        print(f"on {worst}. It is over 5 ms on {sum(x < -0.005 for x in leads.values())}.\n")
    return ours


def survey(options: Options) -> None:
    if not options.restricted:
        print("--restricted was not given, so those puzzles are absent.\n")
    entries = [e for e in survey_puzzles(options.folder, options.restricted) if e[0] != "faase"]
    ours = side_by_side(entries, options)
    ours.pop("meow", None)
    print(f"The {len(ours)} other than Faase and Meow take {sum(ours.values()):.2f} s together.\n")


def faase(options: Options) -> None:
    side_by_side([e for e in survey_puzzles(options.folder, None) if e[0] == "faase"], options)


def time_reports(options: Options, target: float, is_wanted: Callable[[str], bool]) -> None:
    """`check`, with all the cells that vary. One that is stopped at the target scores 0."""
    if not options.restricted:
        print("--restricted was not given, so those puzzles are absent.\n")
    finished, stopped = [], []
    for name, puzzle, _verdict in survey_puzzles(options.folder, options.restricted):
        if is_wanted(name):
            start = time.process_time()
            report = nonogram.check(replace(puzzle, solution=None), timeout=target)
            if report.complete:
                finished.append((time.process_time() - start, name, len(report.open or ())))
            else:
                stopped.append(name)
    finished.sort(reverse=True)
    rows = [[name, f"> {target}", ""] for name in stopped]
    rows += [[name, f"{seconds:.2f}", f"{cells:,}"] for seconds, name, cells in finished[:6]]
    table([f"`check`: {len(finished)} finished", "Seconds", "Cells that vary"], rows)
    if finished:
        score(f"Nonogram reports, the slowest of {len(finished)}", target / finished[0][0], 1)
    if stopped:
        score(f"Nonogram reports in {target} s: {', '.join(stopped)}", 0, 1)


def reports(options: Options) -> None:
    time_reports(options, 10, lambda name: name not in LONG_REPORTS)


def long_reports(options: Options) -> None:
    time_reports(options, 60, lambda name: name in LONG_REPORTS)


def dominoes(options: Options) -> None:
    """The whole command, with the checker. It fails if a step is not accepted."""
    rows, path = [], options.scratch / "dominoes.non"
    for n in (8, 9):
        clues = [[3], *[[1], [3, 1]] * (n - 1), [1], [1]]
        puzzle = nonogram.Puzzle(clues, [clue[::-1] for clue in reversed(clues)])
        path.write_text(nonogram.convert(puzzle, "non"), encoding="utf-8")
        usage = loshu("nonogram", "explain", path, "--verify")
        rows.append([f"{n}-Dom", f"{usage.seconds:.1f}", f"{usage.megabytes:.0f}"])
        score(f"Explaining {n}-Dom", 60 / usage.seconds, 1)
    table(["`explain --verify`", "Seconds", "MB"], rows)


def lalafrog_times(puzzles: list[nonogram.Puzzle], options: Options) -> dict[int, float]:
    """By the puzzles' numbers, from 1."""
    if options.lalafrog_times:
        print(f"LalaFrogKK was not run: its times are those recorded in {options.lalafrog_times}.")
        lines = map(str.split, options.lalafrog_times.read_text().splitlines())
        return {int(number): float(seconds) for number, seconds in lines}
    if not options.lalafrog:
        print("Neither --lalafrog nor --lalafrog-times was given, so that peer is absent.\n")
        return {}
    numbers = random.Random(1).sample(range(1, len(puzzles) + 1), options.sample or len(puzzles))
    print(f"LalaFrogKK was run on {len(numbers):,} of the {len(puzzles):,}, chosen by a seed.")
    times = {n: peers.lalafrog(options.lalafrog, puzzles[n - 1], TOURNAMENT_CAP) for n in numbers}
    if options.record:
        options.record.write_text("".join(f"{n}\t{times[n]}\n" for n in sorted(times)))
    return times


def tournament(options: Options) -> None:
    puzzles = list(nonogram.read(options.tournament))
    verdicts = [row["verdict"] for row in rows_of(options.tournament.with_suffix(".expected.tsv"))]
    ours = [our_seconds(*pair) for pair in zip(puzzles, verdicts, strict=True)]
    rows = [["Loshu, with verdicts", f"{len(ours):,}", f"{sum(ours):.2f}", f"{max(ours):.2f}", ""]]
    if times := lalafrog_times(puzzles, options):
        theirs = [min(seconds, TOURNAMENT_CAP) for seconds in times.values()]
        capped = theirs.count(TOURNAMENT_CAP)
        print(f"It is capped at {TOURNAMENT_CAP} s a puzzle, which {capped} reached.")
        print("The ratio is over the same puzzles.\n")
        ratio = sum(theirs) / sum(ours[number - 1] for number in times)
        figures = f"{len(theirs):,}", f"{sum(theirs):.2f}", f"{max(theirs):.2f}", f"{ratio:.1f}"
        rows.append(["LalaFrogKK, first solutions", *figures])
        score("The nonogram tournament set", ratio, 15)
    table(["Tournament set", "Puzzles", "Seconds", "Worst", "Ratio"], rows)


def growth(options: Options) -> None:
    """On fresh random pictures. Dense ones fall to line logic, and half-filled ones need search."""
    rng, rows = np.random.default_rng(1), []
    for count, side, filled in ((1, 30, 0.8), (1, 300, 0.8), (1000, 25, 0.5), (10_000, 25, 0.5)):
        pictures = (rng.random((count, side, side)) < filled).astype(int)
        puzzles = (replace(nonogram.Puzzle.from_picture(p), solution=None) for p in pictures)
        path = options.scratch / "puzzles.jsonl"
        path.write_text("".join(nonogram.convert(p, "jsonl") for p in puzzles), encoding="utf-8")
        run = partial(loshu, "nonogram", "solve", path, "--json", "--jobs", 1)
        usage = min(run() for _ in range(3 if count == 1 else 1))
        name = f"{count:,} of {side}×{side}, {filled:.0%} filled"
        rows.append([name, f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}"])
    table(["The command, on one thread", "Seconds", "MB"], rows)


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (survey, faase, reports, long_reports, dominoes, tournament, growth)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    add("--pbnsolve", type=Path, help="the program of avi-levy/pbnsolve")
    add("--houston", type=Path, help="the program of HoustonWeHaveABug/Nonogram")
    add("--restricted", type=Path, help="puzzles/ of HoustonWeHaveABug/Nonogram")
    add("--cap", type=float, default=1.0, help="the least seconds that those two get for a puzzle")
    add("--lalafrog", type=Path, help="the program of CGI-LAB/Nonogram")
    add("--sample", type=int, help="run it on only so many puzzles")
    add("--record", type=Path, help="write its times to this file")
    add("--lalafrog-times", type=Path, help="read its times: a number and seconds on each line")
    add("--corpus", type=Path, default=CORPUS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    options.folder = options.corpus / "nonogram"
    if not options.folder.is_dir():
        parser.error(f"there is no corpus at {options.corpus}")
    options.tournament = options.folder / "tournament" / "taai2011.txt"
    print(f"{machine()}\n")
    with tempfile.TemporaryDirectory() as scratch:
        options.scratch = Path(scratch)
        for name in options.parts or PARTS:
            PARTS[name](options)


if __name__ == "__main__":
    main()
