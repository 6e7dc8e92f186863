"""Finds a link or an id in a line. A new kind is a pattern, and a row in `_FORMS`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.grid.formats import lzstring, tatham
from loshu.grid.puzzle import P
from loshu.io import json_stream

_SEARCHED = 70_000  # characters. No id is longer, and a link's data goes on by itself.
_SUDOKUPAD = r"(?:sudokupad\.(?:app|svencodes\.com)|app\.crackingthecryptic\.com)/"
_SHORT = re.compile(rf"(?i)f-puzzles\.com/?\?id=|({_SUDOKUPAD})\S|tiny(?:url|puz)\.com/\w")


class Link(NamedTuple):
    """A link or an id, not yet decoded."""

    match: re.Match[str]
    form: "Form"

    def start(self) -> int:
        """Return where it starts in its line, with any address before it."""
        before = self.match.string[: self.match.start()]
        if not self.form.is_in_address and not before.endswith("#"):
            return len(before)
        return max(map(before.rfind, ' \t,;"')) + 1

    def family(self) -> str:
        """Return the name of the family that its puzzle belongs to, or "" if it does not say."""
        return self.form.family(self.match)

    def decode(self, kind: type[P]) -> tuple[P, int]:
        """Return the puzzle, and where the link ends in its line."""
        return self.form.decode(self.match, kind)


class Form:
    """A kind of link that can't be read, with the reason. Those that can are subclasses."""

    is_in_address = True

    def __init__(self, pattern: str, cause: Callable[[], str] = str) -> None:
        self.pattern, self.cause = re.compile(pattern), cause

    def search(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text, 0, _SEARCHED)

    def family(self, link: re.Match[str]) -> str:
        return ""

    def decode(self, link: re.Match[str], kind: type[P]) -> tuple[P, int]:
        raise UnsupportedError(self.cause())


class _FPuzzles(Form):
    """f-puzzles' JSON, packed after the pattern."""

    def _record(self, link: re.Match[str]) -> tuple[Record, int]:
        rest = link.string[link.end() :]
        text, used = lzstring.unpack(unquote(rest).replace(" ", "+"))  # a + may have become a space
        if not isinstance(record := json_stream.parse(text), dict):
            raise UnreadableError(_("the link holds no puzzle"))
        data = re.match(rf"""(?:%..|.){{{used}}}+[^\s,;"']*""", rest)
        return record, link.end() + (data.end() if data else len(rest))

    def family(self, link: re.Match[str]) -> str:
        from loshu.grid.formats.fpuzzles import cells

        with suppress(LoshuError):  # which the reader will report
            regions = cells.regions_of(cells.rows_in(self._record(link)[0]))
            return "latin" if cells.is_latin(regions) else "sudoku"
        return ""

    def decode(self, link: re.Match[str], kind: type[P]) -> tuple[P, int]:
        from loshu.grid.formats.fpuzzles import reading

        record, end = self._record(link)
        return reading.from_record(record, kind), end


class _Tatham(Form):
    """The id of one of Simon Tatham's games."""

    is_in_address = False

    def __init__(self) -> None:
        super().__init__(tatham.ID)

    def search(self, text: str) -> re.Match[str] | None:
        return next(filter(tatham.game_of, self.pattern.finditer(text, 0, _SEARCHED)), None)

    def family(self, link: re.Match[str]) -> str:
        return "sudoku" if tatham.game_of(link) == "Solo" else "latin"

    def decode(self, link: re.Match[str], kind: type[P]) -> tuple[P, int]:
        if kind.family != (family := self.family(link)):
            cause = (
                _("this id of Tatham's {game} is a Sudoku")
                if family == "sudoku"
                else _("this id of Tatham's {game} is a Latin puzzle, not a Sudoku")
            )
            raise UnsupportedError(cause.format(game=tatham.game_of(link)))
        return kind(*tatham.decode(link)), link.end()


_FORMS = (
    _FPuzzles(r"[?&]load=|(?<![^\s/=])fpuz(?:zles)?(?=N4)|(?<!\S)(?=N4Ig\S{20})"),
    Form(
        rf"(?<![^\s/=])(?:scl|ctc)N4|{_SUDOKUPAD}(?:\S{{0,30}}[/=])?sc[lf]",
        lambda: _(
            "this link is in SudokuPad's own format, which draws the rules and does not state "
            "them; paste the long link, which has `?load=` or `fpuzzles` before its data"
        ),
    ),
    _Tatham(),
    Form(
        tatham.SEED,
        lambda: _(
            "this is a random seed, from which only Tatham's own program can make the puzzle; "
            "open it there, and paste the game ID, which has a colon, from Game > Specific"
        ),
    ),
)


def find(text: str) -> Link | None:
    """Return the first link or id in a line, if it has one."""
    return next((Link(match, form) for form in _FORMS if (match := form.search(text))), None)


def short_link_fault(text: str) -> LoshuError | None:
    """Return the error for a link that only names a puzzle on some server, if the line has one."""
    if not (link := _SHORT.search(text)):
        return None
    advice = (
        _(
            "ask its setter for the f-puzzles data, and paste the long link, "
            "which has `?load=` or `fpuzzles` before its data"
        )
        if link[1]
        else _("open it, and paste the long link, which has `?load=` or `fpuzzles` before its data")
    )
    cause = _("a short link holds no puzzle, and Loshu fetches nothing")
    return UnsupportedError(cause).adding(advice)
