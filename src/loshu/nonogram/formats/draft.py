"""What the nonogram readers share: clues as text, and colours by the names that a file gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile
from typing import Any

from loshu.core.credits import Credits
from loshu.core.deadline import Deadline
from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import plain
from loshu.io.account import Text, title_in, unread_in
from loshu.io.pasted import BREAK, Piece
from loshu.io.source import Line
from loshu.nonogram.palette import BLACK, FILLED, WHITE, colour_of_letter, unused_colour
from loshu.nonogram.puzzle import Puzzle, require_colours, require_size

RawClue = list[tuple[int, str]]
"""Runs with their colours' names, where "" is the file's default."""
RawGrid = Sequence[Sequence[str | None]]
"""Colours' names, with BACKGROUND for blank and None for unknown."""

BACKGROUND = "\0"

_RUN = regex(r"([0-9]{1,6})(?:\.0+)?([^\d\s.]?)")
_JOINED_RUNS = regex(r"(?<![\w.])(?:[0-9]{1,6}[A-Za-z]){2,}+(?![\w.])")  # as in 2r1g
_SEPARATORS = " \t,;\"'[]()"
_FIELD = regex(f"[^{re.escape(_SEPARATORS)}\\s]+")
# Starts like a clue and has no word, so that a slip in it is reported and not passed over.
_CLUE_LIKE = regex(r"(?!.*[^\W\d]{2})[\d-]")


def is_blank(text: str) -> bool:
    return not plain(text).strip(" \t,;")


def looks_like_clue(text: str) -> bool:
    stripped = plain(text).strip(_SEPARATORS)
    return bool(_CLUE_LIKE.match(stripped) and "--" not in stripped)


def clue_from(line: int, text: str, *, colours: bool = True) -> RawClue:
    """Read a clue: numbers between commas or spaces, each perhaps with a colour's letter.

    0 or - is an empty clue.
    """
    clue = []
    spaced = _JOINED_RUNS.sub(lambda runs: re.sub("([A-Za-z])", r"\1 ", runs[0]), plain(text))
    for word in _FIELD.findall(spaced if colours else plain(text)):
        if word == "-":
            continue
        if not (run := _RUN.fullmatch(word)) or (run[2] and not colours):
            cause = _("{text} is not a run's length")
            raise UnreadableError(cause.format(text=quoted(word)), line=line)
        if length := int(run[1]):
            clue.append((length, run[2]))
    return clue


def total(clues: Iterable[RawClue]) -> int:
    """Count the cells that these clues fill."""
    return sum(length for clue in clues for length, _ in clue)


def lines_of(pieces: Iterable[Piece]) -> list[Line]:
    """Turn pasted text into plain lines, in which an array's empty row is an empty clue."""
    lines = []
    for line, text, depth in pieces:
        if depth > 2:
            cause = _("the lists nest too deeply; write a colour as in 3r")
            raise UnreadableError(cause, line=line)
        lines.append((line, "" if text == BREAK else text or "0" * bool(depth)))
    return lines


def trimmed(texts: Sequence[Line]) -> list[Line]:
    """Drop the blank lines at the end."""
    kept = list(texts)
    while kept and is_blank(kept[-1][1]):
        kept.pop()
    return kept


def stripped(texts: Sequence[Line]) -> list[Line]:
    """Drop the blank lines at both ends."""
    return trimmed(list(dropwhile(lambda text: is_blank(text[1]), texts)))


def exactly(texts: Sequence[Line], count: int, what: str) -> list[Line]:
    """Return `count` lines of clues. That number tells whether a blank line is an empty clue."""
    filled = [text for text in texts if not is_blank(text[1])]
    if len(filled) == count:
        return filled
    if len(trimmed(texts)) <= count <= len(texts):
        return list(texts[:count])
    cause = _("{count} {what} are declared, and there are {n} clues")
    raise UnreadableError(
        cause.format(count=count, what=what, n=len(filled)), line=texts[0][0] if texts else None
    )


@dataclass
class Draft:
    """A puzzle in the file's own names for colours."""

    rows: list[RawClue] = field(default_factory=list)
    columns: list[RawClue] = field(default_factory=list)
    colours: dict[str, tuple[str | None, str]] = field(default_factory=dict)  # (rgb, letter)
    grids: dict[str, RawGrid] = field(default_factory=dict)  # givens, entries, solution
    credits: dict[str, str] = field(default_factory=dict)
    around: list[Text] = field(default_factory=list)  # whatever else the input held

    def declare(self, mark: str, rgb: str | None) -> None:
        """Add a colour of .non or .g, where 0 is the background and 1 the default."""
        name = {"0": BACKGROUND, "1": ""}.get(mark, mark)
        self.colours[name] = rgb, name or FILLED

    def imbalance(self) -> int:
        """Return how far apart the rows' and the columns' totals are."""
        return abs(total(self.rows) - total(self.columns))

    def is_consistent(self) -> bool:
        """Return True if the totals agree and line logic meets no contradiction."""
        return not self.imbalance() and bool(self.puzzle().board.deduce(Deadline()))

    def puzzle(self) -> Puzzle:
        """Return the puzzle, with the colours that are used. A goal alone gives the clues."""
        goal = self.grids.get("solution")
        from_goal = bool(goal and not self.rows and not self.columns)
        if not from_goal:
            require_size(len(self.columns), len(self.rows))
        used = dict.fromkeys(name for clue in self.rows + self.columns for _, name in clue)
        for row in chain(*self.grids.values()):
            used.update(dict.fromkeys(name for name in row if name not in (None, BACKGROUND)))
        names = [name for name in {**self.colours, **used} if name in used] or [""]
        require_colours(len(names))
        values: dict[str | None, int | None] = {None: None, BACKGROUND: 0}
        values |= {name: value for value, name in enumerate(names, 1)}

        grids: dict[str, Any] = {
            key: [[values[n] for n in row] for row in grid] for key, grid in self.grids.items()
        }
        details: dict[str, Any] = {
            "palette": self._palette(names),
            "symbols": ["", *(self.colours.get(n, (None, n or FILLED))[1] for n in names)],
            "credits": Credits(**{"title": title_in(self.around)} | self.credits),
            "unread": tuple(unread_in(self.around)),
        }
        if from_goal:
            return Puzzle.from_picture(grids.pop("solution"), **grids, **details)
        rows, columns = (
            [[(length, values[name] or 0) for length, name in clue] for clue in clues]
            for clues in (self.rows, self.columns)
        )
        return Puzzle(rows, columns, **grids, **details)

    def _palette(self, names: list[str]) -> list[str]:
        """Give each name its stated colour, or else that of its letter, or else a spare one."""
        known = {BACKGROUND: WHITE, "" if len(names) > 1 else names[0]: BLACK}
        known |= {name: rgb for name, (rgb, _letter) in self.colours.items() if rgb}
        found = {name: known[name] for name in (BACKGROUND, *names) if name in known}
        for name in names:
            if name not in found and (rgb := colour_of_letter(name, found.values())):
                found[name] = rgb
        for name in names:
            found[name] = found.get(name) or unused_colour(found.values())
        return [found[name] for name in (BACKGROUND, *names)]


def of_lines(rows: Sequence[Line], columns: Sequence[Line], *, colours: bool = True) -> Draft:
    """Read a clue a line. A blank last line is an empty clue, unless the totals then differ."""
    clues = [clue_from(line, text, colours=colours) for line, text in (*rows, *columns)]
    made = Draft(clues[: len(rows)], clues[len(rows) :])
    blanks = [line for line, text in (*rows[-1:], *columns[-1:]) if is_blank(text)]
    if blanks and made.imbalance():
        cause = _("a clue seems to be missing here; if it is empty, write 0")
        raise UnreadableError(cause, line=blanks[0])
    return made
