"""Least forms, unavoidable sets and clue searches beside gridchecker, and the censuses.

scripts/python benchmarks/bench_sudoku_mathematics.py [PART...] --gridchecker PATH/TO/gridchecker
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from time import process_time

from bench_sudoku import disguised, write_lines
from harness import CORPUS, loshu, machine, score, seconds, table

from loshu import sudoku

OF_SEVENTEEN = "915326784384719256627548319792483561538162947461975823276891435143257698859634172"
HOURS_A_YEAR = 8766


def grids_of(name: str) -> list[str]:
    return [line.split()[0] for line in (CORPUS / "sudoku" / name).read_text().splitlines()]


def run_peer(program: Path | None, lines: str, *options: object) -> tuple[float | None, str]:
    """On one thread: its seconds, and what it printed."""
    if not program:
        return None, ""
    printed = []

    def run() -> None:
        command, alone = [program, *map(str, options)], os.environ | {"OMP_NUM_THREADS": "1"}
        settings = {"input": lines, "text": True, "env": alone, "stderr": subprocess.DEVNULL}
        printed.append(subprocess.check_output(command, **settings))

    return seconds(run), printed[0]


def beside(ours: float, theirs: float | None, unit: float = 1) -> list[str]:
    peer = [f"{theirs * unit:.1f}", f"{theirs / ours:.1f}×"] if theirs else ["absent", ""]
    return [f"{ours * unit:.1f}", *peer]


def canonical(peer: Path | None, folder: Path) -> None:
    count, path = 200_000, folder / "grids.txt"
    path.write_text("\n".join(grids_of("grid_minlex.txt")))
    write_lines(grids := disguised(path, count), path)
    theirs, printed = run_peer(peer, path.read_text(), "--solve", "--groupbygrid", "--gridsonly")
    ours = loshu("sudoku", "canonical", path, "--jobs", 1, output=folder / "forms.txt").seconds
    forms = {line[:81] for line in (folder / "forms.txt").read_text().splitlines()}
    assert not peer or forms == {word for word in printed.split() if word.isdecimal()}
    times = {
        "Grids, the command": ours,
        "The same, with `--json`": loshu(
            "sudoku", "canonical", path, "--jobs", 1, "--json"
        ).seconds,
        "The same, `canonical_many`": seconds(partial(sudoku.canonical_many, grids, jobs=1)),
    }
    rows = [[name, *beside(time, theirs, 1e6 / count)] for name, time in times.items()]
    for name in ("berthier_cb000_ser", "17_clue"):
        puzzles = list(sudoku.read(CORPUS / "sudoku" / f"{name}.txt"))
        each = seconds(partial(list, map(sudoku.puzzle_id, puzzles))) / len(puzzles)
        rows.append([f"`puzzle_id`, {name}", f"{each * 1e6:.1f}", "", ""])
    table(["Least form, µs on one thread", "Loshu", "gridchecker", "Ratio"], rows)


def unavoidable(peer: Path | None, folder: Path) -> None:
    lines = grids_of("ua12_counts.txt")
    theirs, _ = run_peer(peer, "\n".join([*lines, ""]), "--unav", "--count", "--unav12")
    ours = seconds(partial(list, map(sudoku.unavoidable, list(map(sudoku.parse, lines)))))
    row = ["Up to 12 cells", *beside(ours, theirs, 1e3 / len(lines))]
    table(["Unavoidable sets, ms a grid", "Loshu", "gridchecker", "Ratio"], [row])


def search(peer: Path | None, folder: Path) -> None:
    grids = {f"Grid {n}": grid for n, grid in enumerate(grids_of("ua12_counts.txt")[:4], 1)}
    searches(peer, folder, grids | {"The 17-clue grid": OF_SEVENTEEN}, 16)


def search17(peer: Path | None, folder: Path) -> None:
    searches(peer, folder, {"The 17-clue grid": OF_SEVENTEEN}, 17)


def searches(peer: Path | None, folder: Path, grids: dict[str, str], clues: int) -> None:
    rows, totals, answer = [], [0.0, 0.0], folder / "found.json"
    for name, grid in grids.items():
        options = "--clues", clues, "--jobs", 1, "--json"
        ours = loshu("sudoku", "search", grid, *options, output=answer).seconds
        theirs, printed = run_peer(peer, grid + "\n", "--scan", "--fastscan", "--numclues", clues)
        found = json.loads(answer.read_text())["count"]
        assert not peer or f"puz={found}\t" in printed
        rows.append([name, clues, found, *beside(ours, theirs)])
        totals = [totals[0] + ours, totals[1] + (theirs or 0)]
    heading = ["Search, s on one thread", "Clues", "Puzzles", "Loshu", "gridchecker", "Ratio"]
    table(heading, [*rows, ["In total", "", "", *beside(*totals)]] if len(rows) > 1 else rows)
    if peer and clues == 16:
        score("The 16-clue search", totals[1] / totals[0], 6)


def proof(peer: Path | None, folder: Path) -> None:
    """What the 16-clue search would cost over every grid, from a sample."""
    times = []
    for grid in map(sudoku.parse, grids_of("ua12_counts.txt")):
        start = process_time()
        assert sudoku.search(grid, 16, jobs=1).to_json()["count"] == "0"
        times.append(process_time() - start)
    mean, error = statistics.mean(times), statistics.stdev(times) / len(times) ** 0.5
    hours = mean * sudoku.census(9, distinct=True).distinct / 3600
    spread = f"{min(times):.1f}, {statistics.median(times):.1f}, {max(times):.1f}"
    row = [len(times), f"{mean:.1f} ± {error:.1f}", spread, f"{hours:,.0f}"]
    heading = ["Grids", "Mean CPU s", "Least, median, most", "Core-hours for all", "Core-years"]
    table(heading, [[*row, f"{hours / HOURS_A_YEAR:,.0f}"]])


def census(peer: Path | None, folder: Path) -> None:
    commands = ["census 9", "census 9 --distinct", "minimum 6"]
    rows = [[f"`{text}`", f"{loshu('sudoku', *text.split()).seconds:.1f}"] for text in commands]
    table(["On all cores", "Seconds"], rows)


PARTS = {part.__name__: part for part in (canonical, unavoidable, census, search, search17, proof)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--gridchecker", type=Path, help="the built program")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    print(machine(), end="\n\n")
    if not (peer := arguments.gridchecker) or not peer.is_file():
        print("gridchecker is absent, so Loshu is timed alone.", end="\n\n")
        peer = None
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.parts or PARTS:
            PARTS[name](peer and peer.resolve(), Path(folder))


if __name__ == "__main__":
    main()
