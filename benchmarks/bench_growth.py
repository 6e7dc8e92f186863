"""Variants, pictures, worksheets and books, at their usual size and at ten times that.

scripts/python benchmarks/bench_growth.py [WORD...]

Each is one whole command on one core. The words choose jobs by their names.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT, loshu, table

EXAMPLES = ROOT / "examples"
KILLERS = "sudoku", "generate", "--variant", "killer", "--seed", 1


def jobs(scratch: Path) -> dict[str, tuple[int, Callable[[int], list[object]]]]:
    """Return each job's usual size, and its arguments for a size."""

    def killers(count: int) -> Path:
        if not (path := scratch / f"{count}.jsonl").exists():
            loshu(*KILLERS, "--count", count, "-o", path)
        return path

    def book(count: int) -> list[object]:
        files = "-o", scratch / f"{count}.pdf", "--cover", scratch / "cover.pdf"
        return ["book", killers(count), *files]

    def worksheet(count: int) -> list[object]:
        options = "--seed", 1, "--versions", count, "-o", scratch / f"class-{count}.pdf"
        return ["worksheet", EXAMPLES / "collection.sdm", *options]

    pictures = "nonogram", "generate", "--size", 20, "--seed", 1, "--json", "--count"
    return {
        "generate killers": (20, lambda n: [*KILLERS, "--json", "--count", n]),
        "rate killers": (20, lambda n: ["sudoku", "rate", killers(n)]),
        "book of killers, with a cover": (20, book),
        "worksheet versions": (30, worksheet),
        "generate 20×20 pictures": (50, lambda n: [*pictures, n]),
        "solve photographs": (10, lambda n: ["sudoku", "solve", *[EXAMPLES / "photo.jpg"] * n]),
    }


if __name__ == "__main__":
    rows = []
    with TemporaryDirectory() as folder:
        for name, (size, command) in jobs(Path(folder)).items():
            if all(word in name for word in sys.argv[1:]):
                usages = [loshu(*command(n), "--jobs", 1) for n in (size, 10 * size)]
                figures = [(f"{each.seconds:.1f}", f"{each.megabytes:.0f}") for each in usages]
                rows.append([name, size, *figures[0], *figures[1]])
    table(["Job", "Size", "Seconds", "MB", "Ten times: seconds", "MB"], rows)
