"""Writing a file whole or not at all."""

import codecs
import os
import shutil
import signal
import stat
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from loshu.core.errors import IllegalError
from loshu.core.messages import _

_BLOCK = 1 << 20
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGINT")]


def needs_mark(extension: str, data: bytes | bytearray) -> bool:
    """Return True for CSV that is not ASCII. Excel needs a byte-order mark to read it as UTF-8."""
    return extension.lower() == ".csv" and not data.isascii()


def require_not_among(inputs: Iterable[Path | int], target: str | Path) -> None:
    """Raise if the file to be written is an input, under any name. A number is a descriptor."""
    if not Path(target).is_file():
        return
    status = Path(target).stat()
    for each in inputs:
        with suppress(OSError):  # an input that is missing or closed can't be overwritten
            if os.path.samestat(os.stat(each), status):  # noqa: PTH116
                raise IllegalError(_("this is also an input; write to another file"), str(target))


class SafeFile:
    """A file that is written whole or not at all.

    Data goes to a temporary file with no name, so a run that is killed leaves nothing behind. Only
    `commit` replaces the target.
    """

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
        """Replace the target with what has been written, in one atomic rename."""
        if self._target:
            part = self._target.with_name(f".loshu-{os.urandom(6).hex()}.part")
            with _deferring_signals():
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
        """Write the data and commit it."""
        try:
            self.write(data)
            self.commit()
        finally:
            self.discard()

    def discard(self) -> None:
        """Drop what has been written. After `commit`, this does nothing."""
        with suppress(OSError):
            self._file.close()


@contextmanager
def _deferring_signals() -> Iterator[None]:
    """Hold back Ctrl-C and other stop signals until the block ends, if on the main thread."""
    stops = _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []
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
