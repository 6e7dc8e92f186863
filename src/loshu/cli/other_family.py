"""Input whose family is not named, or is not the one that was named."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any

from loshu.cli.inputs import Inputs, source_of
from loshu.core.errors import LoshuError, UnsupportedError
from loshu.families import AnyFamily, families, family_of
from loshu.io.records import Located, Read
from loshu.io.source import Source

_ANYONES = ("", ".txt", ".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".xml")


def family_of_input(arguments: list[str] | None, among: list[AnyFamily], verb: str) -> AnyFamily:
    """The first input decides."""
    if (first := Inputs(arguments).arguments[0]) == "-":
        with tempfile.TemporaryFile() as copy:  # since each family must read it in turn
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            os.dup2(copy.fileno(), 0)

    def reopen() -> Source:
        if first == "-":
            os.lseek(0, 0, os.SEEK_SET)
        return source_of(first)

    try:
        return family_of(reopen, among)
    except LoshuError as error:
        if error.cause.startswith("can't read it"):
            raise
        raise error.advising(f"name its family, as in `loshu FAMILY {verb}`") from None
    finally:
        with suppress(LoshuError):
            reopen().close()


def noticing(family: AnyFamily, verb: str, read: Read[Any]) -> Read[Any]:
    """Like `read`, but input that is another family's gets a message that says so."""

    def message(other: AnyFamily) -> str:
        command = f"loshu {other.name} {verb if other.verb(verb) else 'solve'}"
        return f"this looks like the family {other.name}; try `{command}`"

    def records(source: Source) -> Iterator[Located[Any]]:
        suffix = PurePath(source.path or "").suffix.lower()
        for other in () if suffix in (*_ANYONES, *family.extensions) else families():
            if suffix in other.extensions:
                source.close()
                yield 0, UnsupportedError(message(other), source.name)
                return
        for index, (line, record) in enumerate(read(source)):
            if not index and isinstance(record, LoshuError) and (owner := _owner(source, family)):
                record.cause += f"; {message(owner)}"
            yield line, record

    return records


def _owner(source: Source, family: AnyFamily) -> AnyFamily | None:
    """A pipe can't be read again, but its first lines are still known."""
    with suppress(LoshuError, ValueError):
        text = None if source.path else "\n".join(source.head)
        reopen = (
            partial(Source.from_path, source.path)
            if source.path
            else partial(Source.from_text, text or "")
        )
        other = family_of(reopen, must_be_typical=True)
        return None if other is family else other
    return None
