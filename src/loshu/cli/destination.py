"""Where results go: standard output, one file, or a file a puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from loshu.cli import console
from loshu.cli.status import Status
from loshu.core.errors import LoshuError
from loshu.core.messages import _
from loshu.io.writer import common_lines

if TYPE_CHECKING:
    from loshu.core.files import SafeFile

INDEX = "{index}"


class Frame(NamedTuple):
    """How the records of a file are joined: the bytes between them, and after the last."""

    between: bytes = b""
    tail: bytes = b""
    is_workbook: bool = False  # the records are CSV, to be held back and converted
    shares_head: bool = False  # they are held back until the lines that all heads have are known


class Destination:
    """Standard output, one file, or a file for each puzzle if the path has `{index}`.

    A file is replaced only by `finish`, and only if it has some answer. No input is overwritten.
    """

    def __init__(self, path: str | None, frame: Frame, inputs: list[Path]) -> None:
        self._path, self._frame = path, frame
        self._inputs: list[Path | int] = [*inputs, 0]  # a file may be redirected to standard input
        self._file: SafeFile | None = None
        self._started = self._answered = False
        self._held, self._rows = bytearray(), 0
        self._head, self._heads_differ = b"", False
        if path and INDEX not in path:
            with _write_errors(path):  # now, before any work is spent
                self._file = self._open(path)

    def write(self, index: int, head: bytes, data: bytes | bytearray, *, is_answer: bool) -> None:
        """Write one record, after `head` if it is the first in its file."""
        if self._path and not self._file:
            if is_answer:
                with _write_errors(path := self._path.replace(INDEX, str(index))):
                    self._open(path).write_whole(self._ended(head + data))
            return
        if self._frame.shares_head:
            self._heads_differ |= self._started and head != self._head
            self._head = common_lines(self._head, head) if self._started else head
            head = b""
        send = self._hold if self._frame.is_workbook or self._frame.shares_head else self._send
        send(self._frame.between if self._started else head)
        send(data)
        self._started = True
        self._answered |= is_answer

    def finish(self) -> None:
        """End the output, and replace the file."""
        if self._started:
            self._send(self._ended(self._head + self._held))
        if self._heads_differ:
            console.complain(_("credits that differ are left out, since this format has one set"))
        if self._file and self._answered:
            with _write_errors(self._path):
                self._file.commit()

    def close(self) -> None:
        if self._file:
            self._file.discard()

    def _open(self, path: str) -> "SafeFile":
        from loshu.core.files import SafeFile, require_not_among

        require_not_among(self._inputs, path)
        return SafeFile(Path(path))

    def _hold(self, data: bytes | bytearray) -> None:
        """Keep records in memory, for a file that can only be written whole."""
        self._held += data
        if self._frame.is_workbook:
            from loshu.io import workbook_writer

            self._rows += data.count(b"\n")
            workbook_writer.require_rows(self._rows)

    def _ended(self, data: bytes | bytearray) -> bytes | bytearray:
        """Return the data with the format's ending, or converted to a workbook."""
        if self._frame.is_workbook:
            from loshu.io import workbook_writer

            return workbook_writer.from_csv(data)
        return data + self._frame.tail

    def _send(self, data: bytes | bytearray) -> None:
        if not data:
            return
        with _write_errors(self._path):
            if self._file:
                self._file.write(data)
            else:
                console.write(data)


@contextmanager
def _write_errors(path: str | None) -> Iterator[None]:
    """Turn a failed write into an error that names the file, or a quiet exit for a closed pipe."""
    try:
        yield
    except OSError as error:
        if isinstance(error, BrokenPipeError):  # a named pipe
            raise SystemExit(Status.PIPE_CLOSED) from None
        cause = _("can't write it: {reason}")
        raise LoshuError(
            cause.format(reason=error.strerror), path or _("standard output")
        ) from None
