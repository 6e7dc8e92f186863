"""The mathematics of puzzles. The families are sudoku, nonogram, magic, latin and games."""

from loshu.core.cell import Cell
from loshu.core.credits import Credits
from loshu.core.errors import (
    IllegalError,
    JobError,
    LimitError,
    LoshuError,
    UnreadableError,
    UnsupportedError,
)
from loshu.core.messages import language
from loshu.core.outcome import Count
from loshu.core.verdict import Verdict
from loshu.grid import rules
from loshu.jobs import running

__all__ = [
    "Cell",
    "Count",
    "Credits",
    "IllegalError",
    "JobError",
    "LimitError",
    "LoshuError",
    "UnreadableError",
    "UnsupportedError",
    "Verdict",
    "language",
    "rules",
    "running",
]
