"""Finds the family of an input when the user names none, or seems to have named the wrong one."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from loshu.cli import console
from loshu.cli.inputs import Inputs, is_path, source_of
from loshu.core.errors import LimitError, LoshuError, UnsupportedError
from loshu.core.messages import _
from loshu.families import AnyFamily, family_of
from loshu.io.image_files import is_photograph
from loshu.io.puzzle import BasePuzzle
from loshu.io.records import Located, Read
from loshu.io.source import BLOCK_BYTES, Source

_SHARED_EXTENSIONS = ("", ".txt", ".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".xml")
_LARGEST_AMBIGUOUS = 36  # no other family would have a larger grid


def naming_advice(verb: str) -> str:
    return _("name its family, as in `loshu FAMILY {verb}`").format(verb=verb)


def family_of_input(arguments: list[str] | None, able: list[AnyFamily], verb: str) -> AnyFamily:
    """Return the first input's family. In a tie, one that is `able` to take the options wins."""
    first, advice = Inputs(arguments).arguments[0], naming_advice(verb)
    path = Path(first)
    if is_path(first) and path.exists() and not (path.is_file() or path.is_dir()):
        raise UnsupportedError(_("this pipe can't be read twice"), first).advising(advice)
    if first == "-" and not stat.S_ISREG(os.fstat(0).st_mode):
        import shutil
        import tempfile

        with tempfile.TemporaryFile(buffering=0) as copy:  # each family must read it in turn
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.seek(0)
            os.dup2(copy.fileno(), 0)
    start = os.lseek(0, 0, os.SEEK_CUR) if first == "-" else 0

    def reopen() -> Source:
        if first == "-":
            os.lseek(0, start, os.SEEK_SET)
        return source_of(first)

    reopen().close()  # a missing file needs no advice
    try:
        return family_of(reopen, likely=able, must_be_typical=True)
    except LoshuError as error:
        if len(able) == 1:
            return able[0]
        raise error.advising(advice) from None
    finally:
        reopen().close()


def suggesting_family(family: AnyFamily, verb: str, read: Read[Any]) -> Read[Any]:
    """Wrap a reader, to suggest another family's command if the input looks like theirs."""

    def records(source: Source) -> Iterator[Located[Any]]:
        for index, (line, record) in enumerate(read(source)):
            is_suspect = index == 0 and _is_suspect(family, source, record)
            if is_suspect and (owner := _other_family(source, family)):
                command = f"loshu {owner.name} {verb if owner.verb(verb) else 'solve'}"
                message = _("this looks like the family {family}; try `{command}`").format(
                    family=owner.name, command=command
                )
                if isinstance(record, LoshuError):
                    record.advising(message)
                else:
                    console.complain(LoshuError(message, source.name))
            yield line, record

    return records


def _is_suspect(family: AnyFamily, source: Source, first: object) -> bool:
    """Return True if the first record is odd enough to be worth trying the other families."""
    if not isinstance(first, BasePuzzle):
        # Each other family would take as long again to refuse a huge text, workbook or image.
        if isinstance(first, LimitError):
            return 0 < source.bytes_read <= BLOCK_BYTES and 0 not in source.start(64)
        return isinstance(first, LoshuError)
    extension = Path(source.path or "").suffix.lower()
    is_foreign = extension not in (*_SHARED_EXTENSIONS, *family.extensions)
    # Looking for a nonogram in a Sudoku's picture takes ten times as long as reading it.
    if first.size > _LARGEST_AMBIGUOUS or is_photograph(source.start(32)):
        return False
    return is_foreign or bool(first.unread) or not family.is_typical(first)


def _other_family(source: Source, family: AnyFamily) -> AnyFamily | None:
    """Return the other family that the input belongs to, if any."""
    with suppress(LoshuError, ValueError):
        if source.path and source.size:
            reopen = partial(Source.from_path, source.path)
        else:  # a pipe can't be read again, but its first lines are still known
            reopen = partial(Source.from_text, "\n".join(source.head))
        owner = family_of(reopen, likely=[family], must_be_typical=True)
        return None if owner is family else owner
    return None
