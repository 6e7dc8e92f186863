"""Accounts for the text that stands between the puzzles of a file.

A reader yields each puzzle as a `Found`, and everything else as a `Text`. `accounted` then takes a
title from the text above a puzzle, drops what is known to be description, and lists the rest as
unread, since it may state a rule.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from loshu.core.errors import LimitError, LoshuError, UnreadableError, quoted
from loshu.core.grounds import with_unread
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.core.messages import _, grouped
from loshu.core.patterns import regex
from loshu.io.description import is_description, is_name, is_sentence
from loshu.io.records import Located

P = TypeVar("P")

PUNCTUATION = " \t,;:|/\"'="  # between a puzzle and the text on its line

_MOST_LISTED = 10
_PADDING = ' \t,;"'
_NO_TITLE = regex(r"[.?!:=]$|: \d|^[a-z]+ |^\d+ \d")


class Text(NamedTuple):
    """A line that is no puzzle or, with line 0, the name of a part of the file that is unread."""

    line: int
    text: str
    fault: LoshuError | None = None  # why it is no grid, if it looks like rows
    may_name: bool = True  # whether it stands where a title does

    def __str__(self) -> str:
        shown = quoted(" ".join(self.text.split()), 120)
        return f"line {self.line}, {shown}" if self.line else self.text

    def error(self) -> LoshuError:
        cause = _("{text} is not a puzzle")
        return self.fault or UnreadableError(
            cause.format(text=quoted(self.text.strip())), line=self.line
        )


class Found(NamedTuple, Generic[P]):
    """A puzzle and its first line, or the error that stands in its place."""

    line: int
    record: P | LoshuError
    lines: int = 0  # how many puzzles it holds that take a line each; 0 for a grid


Part = Text | Found[P]


def unread_in(texts: Iterable[Text]) -> list[str]:
    """Return what to report as unread, of the text that goes with one puzzle."""
    return _shortened(list(map(str, _unexplained(texts))))


def unread_beside(line: int, label: str, remark: str) -> list[str]:
    """Return what to report of the text before and after a puzzle, unless it is description."""
    label, remark = label.strip(PUNCTUATION), remark.partition("#")[0].strip(PUNCTUATION)
    unread = [] if is_description(label) else unread_in([Text(line, label)])
    return unread if is_description(remark) else [*unread, str(Text(line, remark))]


def _shortened(parts: list[str]) -> list[str]:
    return parts if len(parts) <= _MOST_LISTED else [*parts[:_MOST_LISTED], "and more"]


def _unexplained(texts: Iterable[Text]) -> Iterator[Text]:
    """Yield all but description, declarations and one title. Bare numbers could be clues."""
    is_named = False
    for each in texts:
        text = each.text.strip(_PADDING)
        is_numbers = not re.search(r"[^\W\d]{2}", text) and re.search(r"[\s,;]", text)
        if each.line and not is_numbers and is_description(text):
            continue
        if each.line and is_name(text) and (text[-1] == "=" or (each.may_name and not is_named)):
            is_named |= text[-1] != "="
        else:
            yield each


def title_in(texts: Iterable[Text]) -> str:
    """Return the first line that looks like a title, and is no sentence or statistic."""
    lines = (t.text.strip(_PADDING).split("\t")[0] for t in texts if t.line and t.may_name)
    return next((text for text in lines if text and not _NO_TITLE.search(text)), "")


def accounted(
    parts: Iterable[Part[P]], *, is_short: bool, titled: bool = True
) -> Iterator[Located[P]]:
    """Yield the records, each with all the unread text of its file, which may state its rules.

    A long file is a stream, so there the text counts only against the puzzles after it. With
    `titled`, a grid takes its title from the text above it.
    """
    unread: list[str] = []
    records = _records(parts, unread, titled)
    reported: list[str] = []
    for line, record, _lines in _without_repeats(list(records)) if is_short else records:
        if unread and not isinstance(record, LoshuError):
            record = with_unread(record, [*record.unread, *unread])  # type: ignore[union-attr]
        reported = unread.copy()
        yield line, record
    if left := unread[len(reported) :]:
        yield (0, UnreadableError(_("no puzzle goes with {parts}").format(parts="; ".join(left))))


def _records(parts: Iterable[Part[P]], unread: list[str], titled: bool) -> Iterator[Found[P]]:
    """Yield the records, and add to `unread`. Among one-line puzzles, a stray line is an error."""
    texts: list[Text] = []
    list_length: int | None = None  # one-line puzzles since the last grid; None before any record
    next_line = 0  # the line after the last record
    for part in chain(parts, [None]):
        if isinstance(part, Text):
            texts += [part] if part.text.strip() else []
            if len(texts) > MAX_GRID_FILE_ROWS:
                cause = _("{most} lines, the limit, hold no puzzle")
                raise LimitError(cause.format(most=grouped(MAX_GRID_FILE_ROWS)))
            continue
        if not part and list_length is None and texts:
            raise next((text.fault for text in texts if text.fault), texts[0].error())
        is_beside_line = list_length or (part and part.lines)
        is_in_list = list_length and (part.lines if part else list_length > 1)
        if is_in_list or not part:
            texts = [text._replace(may_name=False) for text in texts]
        unexplained = {*_unexplained(texts)}
        for text in texts:
            is_cut_short = text.fault and is_beside_line and re.search(r"[\d.]{8}|/", text.text)
            is_stray = text.line == next_line and text in unexplained and not is_sentence(text.text)
            if (is_in_list and (text.fault or is_stray)) or (is_cut_short and text in unexplained):
                yield Found(text.line, text.error(), 1)
                next_line = text.line + 1
            elif text in unexplained:
                unread[:] = _shortened([*unread, str(text)])
        if part:
            if titled and not part.lines and (title := title_in(texts)):
                _give_title(part.record, title)
            yield part
            list_length = (list_length or 0) + part.lines if part.lines else 0
            texts = []
            next_line = part.line + part.lines


def _give_title(puzzle: Any, title: str) -> None:
    if not isinstance(puzzle, LoshuError) and not puzzle.credits.title:
        vars(puzzle)["credits"] = replace(puzzle.credits, title=title)  # it is not given out yet


def _without_repeats(records: list[Found[Any]]) -> list[Found[Any]]:
    """Count a grid and a lone line that repeats it as one puzzle. Keep the line if it says more."""
    kept: list[Found[Any] | None] = list(records)
    for at, (_line, record, lines) in enumerate(records):
        near = [other for other in (at - 1, at + 1) if 0 <= other < len(records)]
        if lines != 1 or isinstance(record, LoshuError) or any(records[n].lines for n in near):
            continue
        for grid in near:
            if kept[grid] and getattr(records[grid].record, "givens", None) == record.givens:
                says_more = record.unread or getattr(record, "further_rules", dict)()
                kept[grid if says_more else at] = None
                break
    return [found for found in kept if found]
