"""Variant Sudoku beside Interactive Sudoku Solver, and the times to explain and to generate.

scripts/python benchmarks/bench_variants.py [solve] [open] [explain] [generate] --iss FOLDER

The folder is a checkout of sigh/Interactive-Sudoku-Solver, which needs Node and no build. Each side
is timed warm, on one thread, from a puzzle's text to the proof of its verdict.
"""

import argparse
import csv
import json
import subprocess
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from harness import CORPUS, machine, score, seconds, table

from loshu import latin, sudoku
from loshu.grid.geometry import geometry_of

Case = dict[str, str]

_SOLUTIONS = {"none": 0, "unique": 1, "multiple": 2}
_VARIANTS = {
    sudoku: "killer thermo arrow kropki xv sandwich odd-even windoku anti-knight jigsaw",
    latin: "calcudoku futoshiki skyscrapers",
}


def cases(name: str) -> list[Case]:
    folder = CORPUS / "variants"
    lines = (folder / "expected.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    texts = (folder / "puzzles.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        row | {"text": text} for row, text in zip(rows, texts, strict=True) if row["set"] == name
    ]


def ours(case: Case, timeout: float | None = None) -> float:
    geometry_of.cache_clear()  # or a second round would reuse the first one's work

    def work() -> None:
        verdict = sudoku.solve(case["text"], timeout=timeout).verdict
        assert case["verdict"] in (verdict, "unverified"), case["title"]
        case["found"] = verdict

    return seconds(work)


def theirs(peer: "subprocess.Popen[str]", case: Case) -> float:
    assert peer.stdin
    assert peer.stdout
    print(case["iss_text"], file=peer.stdin, flush=True)
    solutions, elapsed = peer.stdout.readline().split()
    assert int(solutions) == _SOLUTIONS[case["verdict"]], case["title"]
    return float(elapsed)


def solve(options: argparse.Namespace) -> None:
    if not options.iss:
        print("Interactive Sudoku Solver is absent: give its folder with --iss.\n")
        return
    command = ["node", str(Path(__file__).with_name("time_iss.mjs")), options.iss]
    rows = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        for name, rounds, mean, target in (
            ("everyday", 5, median, 1),
            ("hard", 2, geometric_mean, 5),
        ):
            each = cases(name)
            times = [
                ([*map(ours, each)], [theirs(peer, case) for case in each])
                for _round in range(rounds)
            ]
            own, other = (
                [min(run[side][at] for run in times) for at in range(len(each))] for side in (0, 1)
            )
            ratios = [b / a for a, b in zip(own, other, strict=True)]
            score(f"Variants, {name}, against ISS", ratio := mean(other) / mean(own), target)
            figures = (f"{1000 * mean(own):.2f}", f"{1000 * mean(other):.2f}", f"{ratio:.2f}")
            spread = f"{min(ratios):.2f} to {max(ratios):.0f}"
            rows.append((f"{name}, {mean.__name__}".replace("_", " "), len(each), *figures, spread))
    table(["Set", "Puzzles", "Loshu, ms", "ISS, ms", "Ratio", "Each puzzle"], rows)


def open_set(options: argparse.Namespace) -> None:
    rows = [(case["title"], f"{ours(case, 60):.1f}", case["found"]) for case in cases("open")]
    table(["Puzzle", "Seconds", "Verdict"], rows)


def explain(options: argparse.Namespace) -> None:
    times: list[tuple[float, float]] = []
    for case in cases("everyday"):
        if case["verdict"] == "unique":
            found: list[sudoku.Explanation[sudoku.Puzzle]] = []
            spent = seconds(lambda c=case, f=found: f.append(sudoku.explain(json.loads(c["text"]))))
            checks = []
            checking = seconds(lambda f=found, c=checks: c.append(sudoku.verify(f[0])))
            assert found[0].solved, case["title"]
            assert checks[0].ok, case["title"]
            times.append((spent, checking))
    rows = [
        (job, len(each), f"{median(each):.2f}", f"{max(each):.1f}")
        for job, each in zip(("explain", "verify"), zip(*times, strict=True), strict=True)
    ]
    table(["Job", "Puzzles", "Median, s", "Slowest, s"], rows)


def generate(options: argparse.Namespace) -> None:
    grades, rows = [None, "easy", "medium", "hard", "expert", "extreme"], []
    for family, names in _VARIANTS.items():
        for name in names.split():
            row = [name]
            for grade in grades:
                made: list[object] = []
                stream = family.generate(5, variant=name, grade=grade, seed=1, jobs=1)
                spent = seconds(partial(made.extend, stream))
                row.append(f"{spent / 5:.2f}" if len(made) == 5 else "timed out")
            rows.append(row)
    table(["Seconds a puzzle", "no grade", *map(str, grades[1:])], rows)


PARTS = {"solve": solve, "open": open_set, "explain": explain, "generate": generate}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument("--iss", metavar="FOLDER")
    options = parser.parse_args()
    print(machine(), end="\n\n")
    for part in options.parts or PARTS:
        PARTS[part](options)


if __name__ == "__main__":
    main()
