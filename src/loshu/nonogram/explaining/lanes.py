"""Copies of one line, to be drawn side by side: its cells, and placements of its runs."""

from collections.abc import Iterator
from typing import NamedTuple

from loshu.nonogram.explaining.position import decided
from loshu.nonogram.explaining.strip import May, Strip, places, undecided
from loshu.nonogram.explaining.techniques.reason import extremes
from loshu.nonogram.puzzle import Puzzle

CROSS = "×"
TRIAL = "#b4bac2"  # for ink that is only tried out


class Face(NamedTuple):
    """What a cell shows. With no text it is a block, of ink if it has no paint."""

    text: str = ""
    paint: str | None = None
    tag: str = ""  # stands for the paint in plain text


class Lane(NamedTuple):
    sign: Face
    faces: dict[int, Face]  # by place
    rings: int = 0


def face(puzzle: Puzzle, value: int) -> Face:
    """A colour bears its letter, so that it can be told in black and white."""
    if value == 0:
        return Face(CROSS)
    return Face(puzzle.symbols[value], puzzle.palette[value]) if puzzle.colours > 1 else Face()


def cells(puzzle: Puzzle, sign: str, may: May, size: int, before: May | None = None) -> Lane:
    values = enumerate(decided(may, size))
    faces = {place: face(puzzle, value) for place, value in values if value is not None}
    return Lane(Face(sign), faces, undecided(before or may) & ~undecided(may))


def placements(puzzle: Puzzle, strip: Strip, shown: list[list[int]]) -> Iterator[Lane]:
    signs = "«»" if shown == extremes(strip) else "ABCDEFGH"
    for sign, starts in zip(signs, shown, strict=False):
        faces: dict[int, Face] = {}
        for start, (length, colour) in zip(starts, strip.clue, strict=True):
            look = face(puzzle, colour) if puzzle.colours > 1 else Face("", TRIAL, "o")
            faces |= dict.fromkeys(range(start, start + length), look)
            if puzzle.colours == 1:
                faces[start + (length - 1) // 2] = Face(str(length), TRIAL)
        yield Lane(Face(sign), faces)


def colours(puzzle: Puzzle, strip: Strip, cited: May, after: May) -> Iterator[Lane]:
    """A lane for each value that open cells are cited or found to lack, with dashes in them."""
    for value in sorted({0, *(run.colour for run in strip.clue)}):
        found = strip.may[value] & ~after[value] & undecided(after)
        if lacking := strip.open & ~cited[value] | found:
            yield Lane(face(puzzle, value), dict.fromkeys(places(lacking), Face("–")), found)
