"""Nonograms (Picross), in black and white or in colour."""

from loshu.nonogram.check import check
from loshu.nonogram.clues import Line, Run
from loshu.nonogram.formats import convert, parse, read
from loshu.nonogram.puzzle import Puzzle
from loshu.nonogram.report import Report
from loshu.nonogram.solve import Result, count, solve

__all__ = [
    "Line",
    "Puzzle",
    "Report",
    "Result",
    "Run",
    "check",
    "convert",
    "count",
    "parse",
    "read",
    "solve",
]
