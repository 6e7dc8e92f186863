"""JSON for many records at once, built a field at a time. It is far faster than one at a time."""

import json
import math
from collections.abc import Iterable, Mapping
from itertools import chain, repeat

from loshu.core.stored import to_line

DIGITS = bytes.maketrans(bytes(range(10)), b".123456789")


class Column(list[bytes]):
    """One field of many records, with each value already in JSON."""


def of_values(values: Iterable[object]) -> Column:
    """Make a column of numbers, texts and the like."""
    return Column(json.dumps(list(values), separators=("\n", ":"))[1:-1].encode().split(b"\n"))


def of_digits(digits: bytes, *shape: int) -> Column:
    """Make a column of equal lists or grids, from their digits end to end. 0 becomes null."""
    blank, size = b".", math.prod(shape)
    for length in reversed(shape):
        blank = b"[" + b",".join([blank] * length) + b"]"
    text, spelt = bytearray((blank + b"\n") * (len(digits) // size)), digits.translate(DIGITS)
    for cell, place in enumerate(at for at, byte in enumerate(blank) if byte == ord(".")):
        text[place :: len(blank) + 1] = spelt[cell::size]  # the same cell of every grid
    return Column(bytes(text).replace(b".", b"null").splitlines())


def of_objects(fields: Mapping[str, object]) -> Column:
    """Make a column of objects. A field that is no Column has the same value in them all."""
    parts: list[Iterable[bytes]] = []
    text = ""
    for joint, (key, value) in zip(chain("{", repeat(",")), fields.items(), strict=False):
        text += f"{joint}{to_line(key)}:"
        if isinstance(value, Column):
            parts += repeat(text.encode()), value
        text = "" if isinstance(value, Column) else text + to_line(value)
    return Column(map(b"".join, zip(*parts, repeat(f"{text}}}".encode()), strict=False)))


def json_lines(first_index: int, count: int, fields: Mapping[str, object]) -> bytes:
    """Return JSON Lines for `count` records with these fields, each after its `index`."""
    index = of_values(range(first_index, first_index + count))
    return b"\n".join([*of_objects({"index": index, **fields}), b""])
