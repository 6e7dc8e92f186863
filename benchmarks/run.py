"""Reruns the benchmarks, one at a time, and charts the ratios to the peers.

scripts/python benchmarks/run.py [targets] [growth] [others] --tdoku PATH --rust PATH ...

Each benchmark's own --help says what its peers must be. Run this on an idle machine.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import SCORES, table

from loshu.draw import svg
from loshu.draw.look import Look
from loshu.draw.page import BLUE, GREY, INK, PALE, RED, Box, Label, Page, Placed, Shape, Strokes

# A benchmark with its parts, and the options that are passed on to it.
GROUPS = {
    "targets": {
        "nonogram reports long-reports dominoes": "restricted",
        "sudoku_teaching rating": "skfr",
        "generate minimal hardest": "rust release",
        "threads --rounds 1": "",
        "start": "",
        "sudoku bulk": "tdoku rust",
        "variants solve": "iss",
        "sudoku_mathematics search": "gridchecker",
        "games heaps": "octal-games",
    },
    "growth": {
        "sudoku growth --rounds 1": "",
        "sudoku_teaching scale": "",
        "nonogram growth": "",
        "games scale": "",
        "growth": "",
    },
    "others": {
        "sudoku single threads large": "tdoku rust",
        "nonogram survey faase": "pbnsolve houston restricted cap",
        "nonogram tournament": "lalafrog lalafrog-times sample",
        "variants open explain generate": "",
        "generate graded": "qqwing",
        "sudoku_teaching explain": "",
        "sudoku_mathematics canonical unavoidable census": "gridchecker",
        "photos": "",
        "nonogram_teaching": "",
        "nonogram_making": "images",
        "nonogram_mathematics": "",
        "games periods closed": "octal-games",
        "squares": "rscript",
        "book": "",
        "workbench": "",
    },
}

Score = tuple[str, float, float]  # the job, its ratio and its target

_LEFT, _WIDTH, _ROW = 400, 380, 26


def chart(scores: list[Score]) -> bytes:
    """A bar from 1 to each ratio, on a scale of logarithms, with a tick at the target."""
    doublings = math.ceil(math.log2(max(max(pair) for _job, *pair in scores)))
    bottom = 44 + _ROW * len(scores)

    def x(ratio: float) -> float:
        return _LEFT + _WIDTH * math.log2(max(ratio, 0.9)) / doublings

    title = (
        "Times as fast as the peer, as one job, or as the time allowed. A tick marks the target."
    )
    shapes: list[Shape] = [Label(12, 24, title, 14, bold=True, anchor="start")]
    for ratio in (2**n for n in range(doublings + 1)):
        shapes.append(Strokes([(x(ratio), 40, x(ratio), bottom)], PALE))
        shapes.append(Label(x(ratio), bottom + 16, str(ratio), 12, GREY))
    for row, (job, ratio, target) in enumerate(scores):
        y, (left, right) = 44 + _ROW * row, sorted((x(1), x(ratio)))
        figure = f"{ratio:.2f}" if ratio < 2 else f"{ratio:.1f}"
        figure = figure if ratio else "unfinished"
        shapes += [
            Label(_LEFT - 16, y + 14, job, 13, anchor="end"),
            Box(left, y + 2, right - left, 15, BLUE if ratio >= target else RED),
            Strokes([(x(target), y - 1, x(target), y + 20)], INK, 2),
            Label(max(right, x(target)) + 7, y + 14, figure, 13, anchor="start"),
        ]
    page = Page(_LEFT + _WIDTH + 50, bottom + 28, (Placed(0, 0, shapes),), 0.75, title)
    return svg.render(page, Look())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("groups", nargs="*", help=f"{', '.join(GROUPS)}; by default, all")
    parser.add_argument("--chart", type=Path, help="write the targets' ratios to this SVG file")
    for name in sorted({n for g in GROUPS.values() for names in g.values() for n in names.split()}):
        parser.add_argument(f"--{name}", dest=name)
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"there is no group called {min(unknown)}")
    failed = []
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "scores")).touch()
        for job, names in (
            pair for name in options.groups or GROUPS for pair in GROUPS[name].items()
        ):
            print(f"## {job}\n", flush=True)
            script, *parts = job.split()
            given = [f"--{n}={vars(options)[n]}" for n in names.split() if vars(options)[n]]
            command = [sys.executable, Path(__file__).with_name(f"bench_{script}.py"), *parts]
            if subprocess.call([*command, *given], env=os.environ | {SCORES: str(file)}):
                failed.append(job)
        scores = list(map(json.loads, file.read_text().splitlines()))
    if scores:
        table(["Job", "Ratio", "Target"], [(j, f"{r:.2f}", f"{t:g}") for j, r, t in scores])
        if options.chart:
            options.chart.write_bytes(chart(scores))
    if failed:
        sys.exit(f"These failed: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
