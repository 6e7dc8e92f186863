"""Writing a file whole or not at all."""

import os
import stat
from contextlib import suppress
from pathlib import Path


class SafeFile:
    """Writes beside the target, which only `commit` replaces."""

    def __init__(self, path: Path) -> None:
        self._temporary: Path | None = None
        if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
            self._file = path.open("wb")
            return
        self._target = path.resolve()  # so that a link to the file stays a link
        if self._target.exists():
            self._target.open("ab").close()  # renaming would get round its write protection
        self._temporary = self._target.with_name(f".loshu-{os.urandom(6).hex()}.part")
        self._file = self._temporary.open("xb")

    def write(self, data: bytes | bytearray) -> None:
        self._file.write(data)

    def commit(self) -> None:
        self._file.flush()
        if self._temporary and self._target.exists():
            os.fsync(self._file.fileno())  # else a power cut could cost the old file and the new
            self._temporary.chmod(stat.S_IMODE(self._target.stat().st_mode))
        self._file.close()
        if self._temporary:
            self._temporary.replace(self._target)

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
        if self._temporary:
            self._temporary.unlink(missing_ok=True)
