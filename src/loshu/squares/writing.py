"""Squares as plain text and CSV."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from loshu.core.cell import Grid
from loshu.core.stored import to_line
from loshu.io.formats import Writer
from loshu.io.tables import csv_line

P = TypeVar("P")

Marks = Sequence[Sequence[str]]


def marks_of(grid: Grid, symbol: Callable[[int], str] = str) -> Marks:
    """A blank is a dot even in CSV, where an empty edge would be lost."""
    return [["." if value is None else symbol(value) for value in row] for row in grid]


def in_line(marks: Marks) -> str:
    return " / ".join(map(" ".join, marks))


def _in_grid(marks: Marks) -> str:
    width = max(len(mark) for row in marks for mark in row)
    return "".join(" ".join(mark.rjust(width) for mark in row) + "\n" for row in marks)


def _in_csv(marks: Marks) -> str:
    def line(row: Sequence[str]) -> str:
        text = ",".join(row)
        # A negative number is no formula, and a guard would make text of it.
        return text + "\n" if re.fullmatch(r"(?:(?:-?\d+|\.),)+", text + ",") else csv_line(row)

    return "".join(map(line, marks))


def puzzle_writers(marks: Callable[[Any], Marks]) -> tuple[Writer[Any], ...]:
    return *writers(marks), Writer(("json", "jsonl"), lambda p: to_line(p.to_json()) + "\n")


def writers(marks: Callable[[P], Marks]) -> list[Writer[P]]:
    return [
        Writer(("grid", "txt"), lambda item: _in_grid(marks(item)), between="\n"),
        Writer(("line",), lambda item: in_line(marks(item)) + "\n"),
        Writer(("csv",), lambda item: _in_csv(marks(item)), between=",\n"),
    ]
