"""A player's answer to a puzzle, from a file."""

import re
from typing import Any

from loshu.core.cell import Grid
from loshu.core.errors import IllegalError, LoshuError, UnreadableError
from loshu.core.messages import _
from loshu.io import json_stream, xml
from loshu.io.source import Text, as_source
from loshu.nonogram.formats import FORMATS, non, picture
from loshu.nonogram.puzzle import Puzzle, Rows


def read(answer: Any, puzzle: Puzzle, *, in_play: bool = False) -> Grid:
    """Read a picture in text or JSON, or a file of the puzzle with a player's entries or a goal."""
    what = _("the grid of entries") if in_play else _("the answer")
    if not isinstance(answer, Text):
        given = _from_saved(answer, puzzle) if isinstance(answer, Puzzle) else answer
        return puzzle.as_grid(given, what)
    source = as_source(answer, what)
    try:
        rows: Rows
        if json_stream.is_json(source) or re.match(r"\[\s*(\[|$)", source.first_text):
            rows = _from_json(next(json_stream.values(source), (1, None))[1], puzzle)
        elif xml.is_xml(source) or non.detect(source, None):
            rows = _from_saved(FORMATS.parse(source), puzzle)
        else:
            rows = picture.answer_to(puzzle, "\n".join(source), in_play=in_play)
        return puzzle.as_grid(rows, what)
    except LoshuError as error:
        raise error.at(source.name, 1) from None
    finally:
        source.close()


def _from_json(value: object, puzzle: Puzzle) -> Rows:
    """Return the picture in a list of rows, a stored puzzle, or an answer of `solve`."""
    if isinstance(value, LoshuError):
        raise value
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise UnreadableError(_("it holds no picture"))
    if isinstance(solutions := value.get("solutions"), list) and solutions:  # as `solve` writes
        return _from_json(solutions[0], puzzle)
    return _from_saved(Puzzle.from_json(value), puzzle)


def _from_saved(saved: Puzzle, puzzle: Puzzle) -> Rows:
    """Return a saved picture in the puzzle's colours, which are matched by look or by letter."""
    if not (grid := saved.entries or saved.solution):
        raise UnreadableError(_("it holds no picture"))
    if saved.colours == puzzle.colours == 1 or saved.palette == puzzle.palette:
        return grid
    for theirs, ours in ((saved.palette, puzzle.palette), (saved.symbols, puzzle.symbols)):
        if all(ours[1:].count(colour) == 1 for colour in theirs[1:]):
            values = [0, *(ours.index(colour, 1) for colour in theirs[1:])]
            return [[None if value is None else values[value] for value in row] for row in grid]
    raise IllegalError(_("its colours are not the puzzle's"))
