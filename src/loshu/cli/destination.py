"""Where results go: standard output, one file, or a file a puzzle."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from loshu.cli import console
from loshu.cli.status import Status
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.files import SafeFile
from loshu.io import workbook_writer

INDEX = "{index}"


class Frame(NamedTuple):
    """What stands between the records of a file, and after them."""

    between: bytes = b""
    tail: bytes = b""
    is_workbook: bool = False  # the records are CSV, to be held back and converted


def _is_standard_input(path: Path) -> bool:
    """A file that is redirected to us has no name, so its identity is compared."""
    try:
        return path.is_file() and os.path.samestat(path.stat(), os.fstat(0))
    except OSError:
        return False


class Destination:
    """A file is replaced only when it is complete, and holds some answer."""

    def __init__(self, path: str | None, frame: Frame, inputs: list[Path]) -> None:
        self._path, self._frame = path, frame
        self._inputs = {path.resolve() for path in inputs if path.is_file()}
        self._file: SafeFile | None = None
        self._started = self._answered = False
        self._held, self._rows = bytearray(), 0
        if path and INDEX not in path:
            with self._faults(path):  # now, before any work is spent
                self._file = self._open(path)

    def write(self, index: int, head: bytes, data: bytes | bytearray, *, is_answer: bool) -> None:
        """`head` is what the file starts with, if this record is its first."""
        if self._path and not self._file:
            if is_answer:
                self._write_file(self._path.replace(INDEX, str(index)), head + data)
            return
        send = self._hold if self._frame.is_workbook else self._send
        send(self._frame.between if self._started else head)
        send(data)
        self._started = True
        self._answered |= is_answer

    def finish(self) -> None:
        if self._started:
            self._send(self._ended(self._held))
        if self._file and self._answered:
            with self._faults(self._path):
                self._file.commit()

    def close(self) -> None:
        if self._file:
            self._file.discard()

    def _open(self, path: str) -> SafeFile:
        if Path(path).resolve() in self._inputs or _is_standard_input(Path(path)):
            raise IllegalError("this is also an input; write to another file", path)
        return SafeFile(Path(path))

    def _write_file(self, path: str, data: bytes | bytearray) -> None:
        with self._faults(path):
            self._open(path).write_whole(self._ended(data))

    def _hold(self, data: bytes | bytearray) -> None:
        self._held += data
        self._rows += data.count(b"\n")
        workbook_writer.require_rows(self._rows)

    def _ended(self, data: bytes | bytearray) -> bytes | bytearray:
        return (
            workbook_writer.from_csv(data) if self._frame.is_workbook else data + self._frame.tail
        )

    def _send(self, data: bytes | bytearray) -> None:
        if not data:
            return
        with self._faults(self._path):
            if self._file:
                self._file.write(data)
            else:
                console.write(data)

    @staticmethod
    @contextmanager
    def _faults(path: str | None) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if path is None:
                console.abandon_output()
            if isinstance(error, BrokenPipeError):
                raise SystemExit(Status.PIPE_CLOSED) from None
            raise LoshuError(
                f"can't write it: {error.strerror}", path or "standard output"
            ) from None
