"""One puzzle by the command, beside `python -c "import typer"`.

scripts/python benchmarks/bench_start.py

Run it on an idle machine. The commands take turns, and each one's best time counts.
"""

import argparse
import compileall
import subprocess
import sys
from functools import partial

import harness

TARGET = 1.3  # times the time of importing typer
EXAMPLES = harness.ROOT / "examples"
PUZZLES = {
    "sudoku": EXAMPLES / "classic.txt",
    "nonogram": EXAMPLES / "turtle.non",
    "latin": "1 2 . / . . 1 / . . .",
    "magic": "8 1 . / . . . / . . .",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds = parser.parse_args().rounds
    print(harness.machine(), end="\n\n")
    compileall.compile_dir(harness.ROOT / "src", quiet=2)  # as installing does
    commands = {"import typer": ["-c", "import typer"]} | {
        " ".join([family, verb, *json]): ["-P", "-m", "loshu", family, verb, puzzle, *json]
        for family, puzzle in PUZZLES.items()
        for verb in ("solve", "check")
        for json in ([], ["--json"])
    }
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    times = [
        [harness.seconds(partial(run, [sys.executable, *words])) for words in commands.values()]
        for _ in range(rounds)
    ]
    best = dict(zip(commands, map(min, zip(*times, strict=True)), strict=True))
    typer = best["import typer"]
    rows = [[name, f"{1000 * s:.0f}", f"{s / typer:.2f}"] for name, s in best.items()]
    harness.table(["One puzzle", "Milliseconds", "Times typer's import"], rows)
    job = f"One puzzle, the slowest, against {TARGET} × typer's import"
    harness.score(job, TARGET * typer / max(best.values()), 1)


if __name__ == "__main__":
    main()
