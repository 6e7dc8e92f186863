"""Gives each puzzle of a file its title, and the text around it that was not read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from loshu.core.errors import LimitError, LoshuError, UnreadableError, quoted
from loshu.core.grounds import with_unread
from loshu.core.limits import MAX_GRID_FILE_ROWS
from loshu.io.description import is_description, is_name, is_sentence, unread_text
from loshu.io.records import Located

P = TypeVar("P")

_MOST_LISTED = 10
_PADDING = ' \t,;"'


class Text(NamedTuple):
    """Input that is no puzzle. With no line, it names a part of the file that was not read."""

    line: int
    text: str
    fault: LoshuError | None = None  # why it is no grid, if it looks like rows
    may_name: bool = True  # whether it stands where a title does


class Found(NamedTuple, Generic[P]):
    line: int
    record: P | LoshuError
    lines: int = 0  # how many puzzles it holds that take a line each; 0 for a grid


def unread_in(texts: Iterable[Text]) -> list[str]:
    """What to report of the text that goes with one puzzle."""
    return _shortened(list(map(_named, _odd(texts))))


def _named(text: Text) -> str:
    return unread_text(text.line, text.text) if text.line else text.text


def _no_puzzle(text: Text) -> LoshuError:
    return UnreadableError(f"{quoted(text.text.strip())} is not a puzzle", line=text.line)


def _shortened(parts: list[str]) -> list[str]:
    return parts if len(parts) <= _MOST_LISTED else [*parts[:_MOST_LISTED], "and more"]


def _odd(texts: Iterable[Text]) -> Iterator[Text]:
    """All but the description, any declarations and one title. Bare numbers could be clues."""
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
    """The first line that starts as a title does, and is no sentence, statistic or declaration."""
    lines = (t.text.strip(_PADDING).split("\t")[0] for t in texts if t.line and t.may_name)
    return next(
        (text for text in lines if text and not re.search(r"[.?!:=]$|: \d|^[a-z]+ |^\d+ \d", text)),
        "",
    )


def accounted(
    parts: Iterable[Text | Found[P]], *, is_short: bool, titled: bool = True
) -> Iterator[Located[P]]:
    """The records, with all the unread text of their file, since any of it may state their rules.

    A long file is a stream, so there the text counts only against the puzzles after it.
    """
    unread: list[str] = []
    records = _records(parts, unread, titled)
    told: list[str] = []
    for line, record, _lines in _without_repeats(list(records)) if is_short else records:
        if unread and not isinstance(record, LoshuError):
            record = with_unread(record, [*record.unread, *unread])  # type: ignore[union-attr]
        told = unread.copy()
        yield line, record
    if left := unread[len(told) :]:
        yield 0, UnreadableError(f"no puzzle goes with {'; '.join(left)}")


def _records(
    parts: Iterable[Text | Found[P]], unread: list[str], titled: bool
) -> Iterator[Found[P]]:
    """Adds to `unread` as it goes. In a list of a puzzle a line, a stray line is a bad record."""
    texts: list[Text] = []
    listed: int | None = None  # how many lines of puzzles have just passed; None at the start
    below = 0  # the line after the last record
    for part in chain(parts, [None]):
        if isinstance(part, Text):
            texts += [part] if part.text.strip() else []
            if len(texts) > MAX_GRID_FILE_ROWS:
                raise LimitError(f"{MAX_GRID_FILE_ROWS:,} lines, the limit, hold no puzzle")
            continue
        if not part and listed is None and texts:
            raise next((text.fault for text in texts if text.fault), _no_puzzle(texts[0]))
        is_beside_line = listed or (part and part.lines)
        is_in_list = listed and (part.lines if part else listed > 1)
        if is_in_list or not part:
            texts = [text._replace(may_name=False) for text in texts]
        odd = {*_odd(texts)}
        for text in texts:
            is_cut_short = text.fault and is_beside_line and re.search(r"[\d.]{8}|/", text.text)
            is_junk = text.line == below and text in odd and not is_sentence(text.text)
            if (is_in_list and (text.fault or is_junk)) or (is_cut_short and text in odd):
                yield Found(text.line, text.fault or _no_puzzle(text), 1)
                below = text.line + 1
            elif text in odd:
                unread[:] = _shortened([*unread, _named(text)])
        if part:
            yield _titled(part, title_in(texts)) if titled and not part.lines else part
            listed, texts = (listed or 0) + part.lines if part.lines else 0, []
            below = part.line + part.lines


def _titled(found: Found[Any], title: str) -> Found[Any]:
    puzzle = found.record
    if title and not isinstance(puzzle, LoshuError) and not puzzle.credits.title:
        vars(puzzle)["credits"] = replace(puzzle.credits, title=title)  # it is not given out yet
    return found


def _without_repeats(records: list[Found[Any]]) -> list[Found[Any]]:
    """A grid and a lone line that spells it are one puzzle. The line stays if it says more."""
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
