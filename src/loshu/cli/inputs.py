"""INPUT arguments: a file, standard input, or the puzzle itself."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.io.records import Item, Located, ignoring
from loshu.io.source import Source

P = TypeVar("P")

# A word with an extension, or a path of words. Puzzles have dots and slashes too, but among digits.
_FILE_NAME = regex(
    r"[^\n]*[^.\s]\.[a-z][a-z0-9]{1,10}|[^\n]*[/\\][^\n]*[a-z]{3}[^\n]*|[A-Za-z][\w-]{0,14}"
)
_DATA = r"://|[?&]\w+=|^\s*[\[{<]|\.\.[^/\\]|xxx|^\d+\w*:|p(\.html)?\?|\w: ?\d|sudokupad\.app/|N4Ig"


def is_path(argument: str) -> bool:
    """Return True if the argument names a file or looks like a file's name, and is no puzzle."""
    with suppress(OSError, ValueError):  # such as a puzzle too long for a file's name
        # Windows drops a path's last dots unseen, so to it many a grid is the current folder.
        is_grid = os.name == "nt" and argument.endswith(".") and argument not in (".", "..")
        if argument and not is_grid and Path(argument).exists():
            return True
    return bool(_FILE_NAME.fullmatch(argument)) and not re.search(_DATA, argument)


def matching_files(argument: str) -> list[str]:
    """Return the files that `*` and `?` stand for. A Windows shell leaves this to the program."""
    has_wildcard = "*" in argument or "?" in argument
    is_puzzle = "**" in argument or "????" in argument  # where those marks are its blanks
    if not has_wildcard or is_puzzle or os.path.lexists(argument):
        return [argument]
    import glob

    if found := sorted(glob.glob(argument.replace("[", "[[]"))):  # noqa: PTH207 (may be absolute)
        return found
    if is_path(argument) or is_path(argument.replace("*", "a", 1)):
        raise UnreadableError(_("no file matches this pattern"), argument)
    return [argument]


def source_of(argument: str, name: str = "") -> Source:
    """Open an argument. `name` is what messages call it if it is the puzzle itself."""
    if argument == "-":
        return Source.from_stdin()
    name = name or _("the argument")
    return Source.from_path(argument) if is_path(argument) else Source.from_text(argument, name)


class Inputs:
    """A command's INPUT arguments. It opens each in turn, and tracks how much has been read."""

    def __init__(self, arguments: list[str] | None, options: Iterable[str | None] = ()) -> None:
        """`options` are the values of those options that may name a file to read."""
        if not arguments and os.isatty(0):
            raise UnreadableError(_("no input: give a file, a puzzle, or - for standard input"))
        self.arguments = arguments or ["-"]
        self._options = list(filter(None, options))
        self._done = 0
        self._current: Source | None = None

    @classmethod
    def of_files(cls, *files: str | None) -> Self:
        """Return the inputs of a command that opens its own files, to protect them from `-o`."""
        return cls(["-"], files)

    def paths(self) -> list[Path]:
        """Return the files that the command reads, which its output must not overwrite."""
        texts = [*self.arguments, *self._options]
        return [Path(text) for text in texts if text != "-" and is_path(text)]

    def share_read(self) -> float | None:
        """Return the share of the input read so far, from 0 to 1, or None for a pipe."""
        if not (source := self._current) or not source.size:
            return None
        return min(1.0, (self._done + source.bytes_read / source.size) / len(self.arguments))

    def records(
        self, read: Callable[[Source], Iterable[Located[P]]], ignore_unread: bool = False
    ) -> Iterator[Item[P]]:
        """Yield the records of every input. A file that can't be opened yields its error."""
        for done, argument in enumerate(self.arguments):
            self._done = done
            name = "" if len(self.arguments) == 1 else _("input {n}").format(n=done + 1)
            try:
                self._current = source = source_of(argument, name)
            except LoshuError as error:
                yield None, 0, error
                continue
            for line, record in ignoring(read(source), ignore_unread):
                yield source.name, line, record
