"""Loshu's JSON: turning findings into it, and the header that every stored puzzle has."""

import json
import operator
from collections.abc import Sequence
from typing import Any

from loshu.core.credits import CREDIT_FIELDS, Credits
from loshu.core.errors import UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.text import plain

VERSION = 1

Record = dict[str, Any]


class Ignored(tuple[str, ...]):
    """Unread parts that the user has chosen to ignore. They are listed, and withhold nothing."""


class Doubtful(str):
    """An unread part that names a cell or a line, where an image could not be read for sure."""


def unread_json(unread: Sequence[str]) -> Record:
    """Return those of the fields `unread` and `doubtful` that have any part."""
    others, doubtful = (
        tuple(p for p in unread if (type(p) is Doubtful) is b) for b in (False, True)
    )
    return {key: parts for key, parts in (("unread", others), ("doubtful", doubtful)) if parts}


def unread_remark(unread: Sequence[str]) -> str:
    """Return the unread parts as a message gives them."""
    forms = {"unread": _("not read: {parts}"), "doubtful": _("doubtful in the image: {parts}")}
    joints, fields = {"unread": "; ", "doubtful": ", "}, unread_json(unread).items()
    return "; ".join(forms[key].format(parts=joints[key].join(parts)) for key, parts in fields)


def to_line(record: object) -> str:
    """Return compact JSON on one line, in ASCII so that it survives any console."""
    return json.dumps(record, separators=(",", ":"))


def as_json(value: object) -> Any:
    """Turn findings into JSON: a cell or a line as its name, and a named tuple as an object."""
    if hasattr(value, "to_json"):
        return value.to_json()
    if not hasattr(value, "_asdict"):
        return [as_json(item) for item in value] if isinstance(value, tuple | list) else value
    has_name = type(value).__str__ is not object.__str__
    return str(value) if has_name else {key: as_json(v) for key, v in value._asdict().items()}


def fields_of(owner: object, *names: str) -> Record:
    """Return those of the named attributes that are not None, as JSON."""
    return {name: as_json(value) for name in names if (value := getattr(owner, name)) is not None}


def header(family: str, credits: Credits, unread: tuple[str, ...] = ()) -> Record:
    """Return the first fields of a stored puzzle: version, family, credits and unread input."""
    record = {"version": VERSION, "family": family, **credits.stated()}
    return record | unread_json(unread) if unread and not isinstance(unread, Ignored) else record


def family_of(record: Record) -> str:
    """Return the family that a record names, in lower case, or ""."""
    return plain(str(record.get("family") or "")).strip().lower()


def renamed(record: Record, key: str, *others: str) -> Record:
    """If the record lacks `key`, return it with the first of `others` renamed to that."""
    other = next((name for name in (key, *others) if record.get(name) is not None), key)
    return {
        key if name == other else name: v
        for name, v in record.items()
        if name != key or other == key
    }


def whole(value: object) -> int | None:
    """Return the value as an int, or None if it is not whole. It takes 5.0, "5" and NumPy's too."""
    try:
        if isinstance(value, str):
            value = int(value) if value.strip().isdecimal() else float(value)
        if isinstance(value, float):
            return int(value) if value.is_integer() else None
        return None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return None


def read_header(record: Record, family: str) -> Credits:
    """Return a record's credits, after checking its version and its family if it states them."""
    version = record.get("version", VERSION)
    if whole(version) != VERSION:
        cause = _("the puzzle is stored in version {version}, and this Loshu reads {known}")
        raise UnsupportedError(cause.format(version=quoted(version), known=VERSION))
    if family_of(record) not in ("", family):
        cause = _("the puzzle's family is {stated}, not {family}")
        raise UnsupportedError(cause.format(stated=quoted(record["family"]), family=family))
    stated = {name: record[name] for name in CREDIT_FIELDS if record.get(name) is not None}
    for name, text in stated.items():
        if not isinstance(text, str | int | float):
            raise UnreadableError(_("`{key}` must be text").format(key=name))
    return Credits(**{name: str(text) for name, text in stated.items()})
