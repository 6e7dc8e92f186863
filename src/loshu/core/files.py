"""Writing a file whole or not at all."""

import codecs
import os
import shutil
import signal
import stat
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_BLOCK = 1 << 20
_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGINT")]


def needs_mark(extension: str, data: bytes | bytearray) -> bool:
    """Excel reads CSV as UTF-8 only after a byte-order mark. Plain ASCII is spared one."""
    return extension.lower() == ".csv" and not data.isascii()


class SafeFile:
    """Writes to a file with no name, so a run that is killed leaves nothing. Only `commit`
    replaces the target."""

    def __init__(self, path: Path) -> None:
        self._file: IO[bytes]
        self._target: Path | None = None
        self._extension, self._needs_mark = path.suffix, False
        if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
            self._file = path.open("wb")
            return
        self._target = path.resolve()  # so that a link to the file stays a link
        if self._target.exists():
            self._target.open("ab").close()  # renaming would get round its write protection
        self._file = tempfile.TemporaryFile(dir=self._target.parent)  # noqa: SIM115

    def write(self, data: bytes | bytearray) -> None:
        self._needs_mark = self._needs_mark or needs_mark(self._extension, data)
        self._file.write(data)

    def commit(self) -> None:
        if self._target:
            part = self._target.with_name(f".loshu-{os.urandom(6).hex()}.part")
            with _unstopped():
                try:
                    self._copy(part, self._target)
                    part.replace(self._target)
                finally:
                    part.unlink(missing_ok=True)
        self._file.close()

    def _copy(self, part: Path, target: Path) -> None:
        self._file.seek(0)
        with part.open("xb") as copy:
            if is_old := target.exists():
                part.chmod(stat.S_IMODE(target.stat().st_mode))
            copy.write(codecs.BOM_UTF8 * self._needs_mark)
            shutil.copyfileobj(self._file, copy, _BLOCK)
            if is_old:  # else a power cut could cost the old file and the new
                copy.flush()
                os.fsync(copy.fileno())

    def write_whole(self, data: bytes | bytearray) -> None:
        try:
            self.write(data)
            self.commit()
        finally:
            self.discard()

    def discard(self) -> None:
        """Harmless after `commit`."""
        with suppress(OSError):
            self._file.close()


@contextmanager
def _unstopped() -> Iterator[None]:
    """Holds back a request to stop until the block ends. Only the main thread may do that."""
    stops = _STOPS if threading.current_thread() is threading.main_thread() else []
    held: list[int] = []
    usual = {
        stop: signal.signal(stop, lambda number, frame: held.append(number))
        for stop in stops
        if signal.getsignal(stop) is not None  # a handler in C could not be put back
    }
    try:
        yield
    finally:
        for stop, handler in usual.items():
            signal.signal(stop, handler)
        for number in held:
            signal.raise_signal(number)
