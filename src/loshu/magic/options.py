"""The options that state a magic square's rules, and the numbers in them as people type them."""

import re
from collections.abc import Container, Iterable
from functools import partial
from typing import Annotated, Any, TypedDict

from loshu.core.errors import LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_SQUARE_ORDER
from loshu.core.messages import _, grouped
from loshu.core.options import RULES, Option
from loshu.core.text import plain
from loshu.io.fraction_marks import unmarked
from loshu.io.numbers import number_of
from loshu.magic.fractions import points_in, read_number
from loshu.magic.lines import KINDS, require_kind
from loshu.magic.puzzle import Total


def parse_whole(text: str) -> int:
    if (number := number_of(text.strip())) is None:
        raise UnreadableError(_("{text} is not a whole number").format(text=quoted(text)))
    return number


def _parse_number(text: str, points: Container[str] = ()) -> Any:
    if (number := read_number(text.strip(), points)) is None:
        raise UnreadableError(_("{text} is not a number").format(text=quoted(text)))
    return number


def _parse_total(text: str) -> Total:
    return "any" if text.strip().lower() in ("any", "?") else _parse_number(text)


def parse_numbers(text: str) -> list[int]:
    """Read a list or a range: "2,4,6", "0-8", "-4..4", or "2,4,...,18" for equal steps."""
    text = plain(unmarked(text)).strip(" []{}()")
    if re.search("[,;]", text):  # a space is then part of a mixed number
        text = re.sub(r"((?:^|[,;]) *-?\d+) (\d+[/⁄]\d+ *(?=$|[,;]))", r"\1_\2", text)
    text = re.sub(r"(?<=\d)(?:-|\.{2,3})(?=-?\d)", " to ", text)
    words = re.findall(r"\.\.\.|[^\s,;]+?(?=\.\.\.|[\s,;]|$)", text)
    numbers: list[int] = []
    points = points_in(words)
    for place, word in enumerate(words):
        if word in ("to", "...") and numbers and place + 1 < len(words):
            continue
        number = _parse_number(word, points)
        if place and (link := words[place - 1]) in ("to", "..."):
            numbers += _run_up_to(number, numbers, stepped=link == "..." and len(numbers) > 1)
        numbers.append(number)
    return numbers


def _run_up_to(last: int, before: list[int], stepped: bool) -> list[int]:
    """Return the numbers that a range leaves unwritten, between those before it and its last."""
    step = before[-1] - before[-2] if stepped else 1
    if not step or (last - before[-1]) % step or (last - before[-1]) // step < 1:
        cause = _("steps of {step} from {first} miss {last}")
        raise UnreadableError(cause.format(step=step, first=before[-1], last=last))
    if (last - before[-1]) // step > MAX_SQUARE_ORDER**2:
        cause = _("there are more numbers than a square of order {most} holds")
        raise LimitError(cause.format(most=grouped(MAX_SQUARE_ORDER)))
    return [before[-1] + step * k for k in range(1, (last - before[-1]) // step)]


_rule = partial(Option, group=RULES)
_KIND_HELP = ", ".join(KINDS) + "."

Kind = Annotated[str, Option("KIND", _KIND_HELP, check=require_kind)]


class Rules(TypedDict, total=False):
    """The options that state rules. Each replaces the puzzle's own."""

    numbers: Annotated[
        Iterable[int] | None,
        _rule("LIST", "If not 1 to n²: 2,4,...,18 or 0-8.", parse=parse_numbers),
    ]
    sum: Annotated[
        Total | None,
        _rule("N", "Every line's, or `any`. Cells take any integers.", parse=_parse_total),
    ]
    kind: Annotated[str | None, _rule("KIND", _KIND_HELP, check=require_kind)]
