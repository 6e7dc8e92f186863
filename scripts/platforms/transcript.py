"""Runs commands that reach nearly every kernel, and saves their output in the JSON file given."""

import hashlib
import io
import json
import shlex
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

import interface
from nonogram_oracle import staircase
from support import EXAMPLES, RELEASED

from loshu.cli import app
from loshu.grid.rules.stored import variants


def staircase_text(steps: int) -> str:
    rows, columns = staircase(steps)
    return shlex.quote(json.dumps({"rows": rows, "columns": columns}))


NINE = ["killer", "windoku"]  # the other variants are made at 6×6, for speed
EXTREME = "7......45..1.....8..64..9..4..2.......2.8..7.5......3..67..9..1....24...3.....8.."
GRADES = ["easy", "medium", "hard", "expert", "extreme"]
# The others print a path or a duration.
BASIC = [c for c in interface.COMMANDS if str(RELEASED) not in c and "reproduce" not in c]
SEEDED = [
    "sudoku generate --count 300 --minimal",
    *(f"sudoku generate --count 5 --grade {grade}" for grade in GRADES),
    *(f"sudoku generate --size {size}" for size in (6, 12, 16)),
    *(f"sudoku generate --size 6 --variant {name}" for name in sorted(variants().keys() - NINE)),
    *(f"sudoku generate --variant {name}" for name in NINE),
    *(f"nonogram generate --size 15 --count 2 --grade {grade}" for grade in GRADES[:3]),
    "nonogram generate --size 20 --count 3 --colours 3",
    "nonogram generate --size 15 --count 3 --theme abstract",
    "latin generate --size 7 --grade hard",
    "latin build 20 --random",
    "magic generate --size 5",
    "magic census 5 --estimate --samples 2000",
    "game generate nim 3 4 5 --count 5",
]
OTHERS = [
    *(f"sudoku {verb} collection.sdm" for verb in ("solve", "rate", "canonical", "explain")),
    *(f"sudoku {verb} killer.json jigsaw.json diagonal.json" for verb in ("check", "explain")),
    *(f"sudoku solve hexadoku.txt killer.json --method {name}" for name in ("auto", "sat")),
    "sudoku unavoidable seventeen-grid.txt",
    "sudoku solve photo.jpg",
    "nonogram scan scan.png",
    "nonogram from-image kite.png --size 20",
    "nonogram explain turtle.non",
    f"nonogram explain {staircase_text(5)}",  # by nested contradictions
    f"nonogram solve {staircase_text(9)}",  # by clause learning
    f"sudoku explain {EXTREME}",
    "latin census 7",
    "game sequence 0.6 --heaps 40000",
]
FILES = ["sudoku show killer.json -o a.svg", "sudoku generate --seed 1 --count 3 -o a.csv"]
COMMANDS = [
    *(f"{line} {form}" for line in BASIC for form in ("", "--json")),
    *(f"{line} --seed 7 --json" for line in SEEDED),
    *(f"{line} --json" for line in OTHERS),
    *FILES,
    "book book.toml -o a.pdf",
]


def output_of(line: str) -> str:
    """Return what the command printed, or digests of its files, and its exit status."""
    with tempfile.TemporaryDirectory() as folder, chdir(EXAMPLES):
        words = [str(Path(folder, w)) if w.startswith("a.") else w for w in shlex.split(line)]
        with redirect_stdout(io.TextIOWrapper(data := io.BytesIO(), "utf-8")) as text:
            try:
                with redirect_stderr(io.StringIO()):
                    app.run(words)
            except SystemExit as stop:
                status = int(stop.code or 0)
            text.flush()
            printed = data.getvalue().decode()
        files = sorted(Path(folder).iterdir())
        digests = [f"{f.name} {hashlib.sha256(f.read_bytes()).hexdigest()}" for f in files]
    if not (output := "\n".join(digests) or printed) and not line.startswith("sudoku solve 123"):
        sys.exit(f"`loshu {line}` wrote nothing, and ended with status {status}")
    return f"{output}\nstatus {status}"


if __name__ == "__main__":
    outputs = {line: output_of(line) for line in COMMANDS}
    Path(sys.argv[1]).write_text(json.dumps(outputs), encoding="utf-8")
