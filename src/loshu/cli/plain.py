"""A fast path for arguments that are plainly right, since typer takes long to import.

It never reports an error. Whatever it is not sure of goes to typer, and a test requires the same
values of both.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from loshu.cli.options import typed_as
from loshu.core.options import Keywords, Option


def values_of(options: Sequence[Option], words: Iterable[str]) -> Keywords | None:
    """Return the values that the words give, in the order of the options, or None if in doubt."""
    flags = {f: o for o in options if not o.is_positional for f in o.flags or [o.flag]}
    places = [option for option in options if option.is_positional]
    values: Keywords = {}
    rest = iter(words)
    try:
        for word in rest:
            if word == "-" or not word.startswith("-"):
                option = places[0] if typed_as(places[0]) == list[str] else places.pop(0)
                text = word
            elif typed_as(option := flags[word]) is bool:
                text = "on"
            else:
                text = next(rest)
            values[option.name] = _value(option, text, values.get(option.name))
    except (LookupError, StopIteration, ValueError):
        return None
    is_whole = all(option.name in values for option in options if option.is_required)
    if not is_whole or len(places) > 1:
        return None
    return {option.name: values[option.name] for option in options if option.name in values}


def _value(option: Option, text: str, earlier: Any) -> object:
    """Return the option's value after one more word. Raise ValueError if typer must judge it."""
    if (kind := typed_as(option)) == list[str]:
        (texts := earlier or []).append(text)
        return texts
    if earlier is not None or kind not in (bool, str, int, float):
        raise ValueError
    value = kind(text)
    least = -math.inf if option.least is None else option.least
    most = math.inf if option.most is None else option.most
    if kind in (int, float) and not least <= value <= most:
        raise ValueError
    return value
