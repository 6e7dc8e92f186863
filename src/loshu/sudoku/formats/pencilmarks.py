"""729 characters, nine for each cell: the digit where it is a candidate, and a dot where not."""

import re
from collections.abc import Iterator

from loshu.core.credits import Credits
from loshu.core.text import is_comment, plain
from loshu.io.records import Located, attempt
from loshu.io.source import Source
from loshu.sudoku.formats import cells
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle

_POSITIONAL = re.compile("(?:" + "".join(f"[{digit}.0]" for digit in range(1, 10)) + "){81}")


def is_positional(text: str) -> bool:
    """An empty 27×27 grid has this form too, but no candidate."""
    return bool(_POSITIONAL.fullmatch(text) and text.strip(".0"))


def parse(text: str, hints: Hints, credits: Credits | None = None) -> Puzzle:
    marks = [re.sub("[.0]", "", text[start : start + 9]) for start in range(0, len(text), 9)]
    return cells.with_candidates(marks, hints, credits)


def _joined(source: Source) -> str:
    return re.sub(r"[\s|+-]", "", "".join(plain(t) for t in source.head if not is_comment(t)))


def detect(source: Source, hints: Hints) -> bool:
    """One puzzle over several lines, which could pass for nine puzzles with clashing clues."""
    return hints.size in (None, 9) and is_positional(_joined(source))


def read(source: Source, hints: Hints) -> Iterator[Located[Puzzle]]:
    yield attempt(1, parse, _joined(source), hints)
