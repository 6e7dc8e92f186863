"""Input as a stream of numbered lines, from a file, standard input or text."""

import codecs
import io
import math
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NoReturn, Self, TypeVar

from loshu.core.errors import LimitError, UnreadableError
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_GRID_FILE_ROWS, MAX_LINE_BYTES, MAX_LINK_CHARACTERS, MB
from loshu.core.messages import _, grouped
from loshu.core.patterns import regex

T = TypeVar("T")
Line = tuple[int, str]
"""A line's number, and its text."""

BLOCK_BYTES = 1 << 18
HEAD_BYTES = 1 << 15
_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]  # which are mostly zero bytes
_WHOLE_CHARACTERS = regex(rb"(?s)(?:(?:....)*...[\0-\x7f])?")  # in any of those encodings
_FENCE = b"```"  # of Markdown, which comes along when a puzzle is copied from a chat
# Old Macs end lines with CR alone. A chunk's last CR may yet be half of a CRLF, and CR CR LF is a
# CRLF that Windows has translated once more.
_LONE_CR = regex(rb"\r(?!\n|\r\n|\Z)")
# Two long unbroken lines are a record a line, so a slow pipe need not fill the head first.
_TWO_RECORDS = regex(rb"^(?:\S{81,}|\{.*\}\r?$).*\n(?:\S{81,}|\{.*\}\r?$)", re.MULTILINE)


@frozen()
class HeldFile:
    """A file in memory, such as an upload. `Source.from_path` opens it in place of a path."""

    name: str
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name

    def __fspath__(self) -> NoReturn:
        """Refuse, so that its name can never lead to a file on disk."""
        raise TypeError(f"{self.name!r} is held in memory, and has no path")


class NotTextError(UnreadableError):
    """The bytes are not text, in any encoding that Loshu reads."""


class Source:
    """A file or a text that is read once, a block at a time.

    `line` is the number of the last line given out. Markdown's code fences are skipped.
    """

    def __init__(self, stream: BinaryIO, name: str | None, size: int | None = None) -> None:
        self.name, self.size = name, size
        self.path: str | None = None
        self.line = 0
        self.bytes_read = 0
        self._stream = stream
        self._block, self._offset = b"", 0

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> Self:
        if isinstance(path, HeldFile):
            return cls(io.BytesIO(path.data), path.name, len(path.data))
        try:
            file = Path(path).open("rb", buffering=0)  # noqa: SIM115 (`close` does that)
        except OSError as error:
            is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir may raise the error again)
            cause = _("this is a folder") if is_folder else error.strerror
            text = _("can't read it: {reason}")
            raise UnreadableError(text.format(reason=cause), os.fspath(path)) from None
        source = cls._from_file(file, os.fspath(path))
        source.path = source.name
        return source

    @classmethod
    def from_stdin(cls) -> Self:
        # Unbuffered, so that a read returns as soon as a pipe has anything.
        return cls._from_file(open(0, "rb", buffering=0, closefd=False), _("standard input"))

    @classmethod
    def from_text(cls, text: str, name: str | None = None) -> Self:
        data = text.encode(errors="replace")
        return cls(io.BytesIO(data), name, len(data))

    @classmethod
    def _from_file(cls, stream: BinaryIO, name: str) -> Self:
        status = os.fstat(stream.fileno())
        return cls(stream, name, status.st_size if stat.S_ISREG(status.st_mode) else None)

    def close(self) -> None:
        self._stream.close()

    def starts_with(self, signature: bytes) -> bool:
        return self._first_chunk.startswith(signature)

    def start(self, length: int) -> bytes:
        return self._first_chunk[:length]

    def raw(self, limit: int) -> bytes:
        """Return the whole input undecoded, for a binary format."""
        data = bytearray()
        for chunk in self._chunks():
            data += chunk
            if max(len(data), self.size or 0) > limit:
                cause = _("the file is over the limit of {most} MB")
                raise LimitError(cause.format(most=limit // MB))
        return bytes(data)

    def text(self) -> str:
        """Return all the text of a small file, and close it."""
        try:
            data = self.raw(MAX_LINE_BYTES)
        finally:
            self.close()
        return b"".join(_as_utf8(iter([data]))).decode()

    @cached_property
    def head(self) -> list[str]:
        """Return the first lines, which tell the format, without using them up. Ask first."""
        while len(self._block) < HEAD_BYTES and (self.size or not _TWO_RECORDS.search(self._block)):
            if not (block := next(self._blocks, b"")):
                break
            self._block += block
        end = self._block.find(b"\n", HEAD_BYTES) + 1 or len(self._block)
        if len(re.findall(rb"[\0-\x08]", self._block[:end])) > 8:
            raise NotTextError(_("this is not a text file"))
        lines = self._block[:end].split(b"\n")[:-1]
        return [line.decode().rstrip("\r") for line in lines if not line.startswith(_FENCE)]

    @cached_property
    def is_short(self) -> bool:
        """Return True if the input is small enough to read whole before answering. Ask first."""
        if self.size is not None or self.starts_with(b"PK"):
            return (self.size or 0) <= BLOCK_BYTES
        is_all_in_head = bool(self.head) and len(self._block) < HEAD_BYTES
        return is_all_in_head and not _TWO_RECORDS.search(self._block)

    @property
    def first_text(self) -> str:
        """Return the first line that is not blank."""
        return next((line.strip() for line in self.head if line.strip()), "")

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        while self._fill():
            start, self._offset = self._offset, self._block.index(b"\n", self._offset) + 1
            self.line += 1
            if not self._block.startswith(_FENCE, start):
                return self._block[start : self._offset - 1].decode().rstrip("\r")
        raise StopIteration

    def numbered(self) -> Iterator[Line]:
        """Yield the lines with their numbers."""
        return ((self.line, text) for text in self)

    def all_lines(self) -> list[Line]:
        """Return the lines of a file of one puzzle. Refuse too many before any is parsed."""
        lines = []
        for line, text in self.numbered():
            if line > MAX_GRID_FILE_ROWS:
                cause = _("the file is over the limit of {most} lines")
                raise LimitError(cause.format(most=grouped(MAX_GRID_FILE_ROWS)))
            lines.append((line, require_short(text)))
        return lines

    def ahead(self) -> Iterator[str]:
        """Yield the lines that come next, without using them up."""
        start = self._offset
        while True:
            if start == len(self._block):
                if not (more := next(self._blocks, b"")):
                    return
                start -= self._offset
                self._block, self._offset = self._block[self._offset :] + more, 0
            end = self._block.index(b"\n", start)
            if not self._block.startswith(_FENCE, start):
                yield self._block[start:end].decode().rstrip("\r")
            start = end + 1

    def scan(self, scanner: Callable[[memoryview], tuple[T, int, int]]) -> T | None:
        """Offer undecoded lines to a scanner, which returns (result, lines used, bytes used)."""
        if not self._fill():
            return None
        result, lines, used = scanner(memoryview(self._block)[self._offset :])
        self.line += lines
        self._offset += used
        return result if lines else None

    def _fill(self) -> bool:
        """Fetch a block if the last is used up. Return False at the end of the input."""
        if self._offset == len(self._block):
            self._block, self._offset = next(self._blocks, b""), 0
        return bool(self._block)

    def _read(self) -> bytes:
        try:
            chunk = self._stream.read(BLOCK_BYTES) or b""
        except OSError as error:
            cause = _("can't read it: {reason}")
            raise UnreadableError(cause.format(reason=error.strerror)) from None
        self.bytes_read += len(chunk)
        return chunk

    @cached_property
    def _first_chunk(self) -> bytes:
        return self._read()

    def _chunks(self) -> Iterator[bytes]:
        return chain([self._first_chunk], iter(self._read, b"")) if self._first_chunk else iter(())

    @cached_property
    def _blocks(self) -> Iterator[bytes]:
        """Yield the input as UTF-8, in blocks of whole lines that end in LF or CRLF."""
        rest = bytearray()
        for chunk in _as_utf8(self._chunks()):
            if rest.endswith(b"\r") and chunk[:1] not in b"\n":
                chunk = b"\n" + chunk
            if b"\r" in chunk:
                chunk = _LONE_CR.sub(b"\n", chunk)
            end = chunk.rfind(b"\n") + 1
            if end:
                yield b"".join((rest, memoryview(chunk)[:end]))
                rest.clear()
            rest += chunk[end:]
            if len(rest) > MAX_LINE_BYTES:
                cause = _("the line is over the limit of {most} MB")
                raise LimitError(
                    cause.format(most=MAX_LINE_BYTES // MB),
                    line=self.line + self._block.count(b"\n", self._offset) + 1,
                )
        if rest:
            yield bytes(rest) + b"\n"


def require_short(line: str) -> str:
    """Return a line that is about to be cut into clues, which takes far more memory than text."""
    if len(line) > MAX_LINK_CHARACTERS:
        cause = _("a line is over the limit of {most} characters")
        raise LimitError(cause.format(most=grouped(MAX_LINK_CHARACTERS)))
    return line


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Convert the chunks to UTF-8. The encoding is guessed at the first that is not ASCII."""
    for chunk in chunks:
        if chunk.isascii() and 0 not in chunk:
            yield chunk
            continue
        while len(chunk) < HEAD_BYTES and (more := next(chunks, b"")):
            chunk += more
        whole = chunk if len(chunk) < HEAD_BYTES else _WHOLE_CHARACTERS.match(chunk)[0]  # type: ignore[index]
        texts = codecs.iterdecode(chain([chunk], chunks), _encoding(whole or chunk), "replace")
        yield from (text.removeprefix("\ufeff").encode() for text in texts)


def _encoding(sample: bytes) -> str:
    """Guess the encoding of a sample, preferring UTF-8."""
    with suppress(UnicodeDecodeError):  # the usual case, which spares a slow import
        if 0 not in sample and sample.decode():
            return "utf_8"
    from charset_normalizer import from_bytes

    encodings = _ENCODINGS[2:] + _UNMARKED if sample.count(0) * 3 > len(sample) else _ENCODINGS
    # A puzzle is no prose, so the library is told not to judge by how much it looks like some.
    matches = from_bytes(sample, cp_isolation=encodings, threshold=math.inf)
    if not matches:
        raise NotTextError(_("this is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252"))
    return min(matches, key=lambda match: match.encoding != "utf_8").encoding


Text = str | os.PathLike | Source  # type: ignore[type-arg]
"""Input that has yet to be read. A string is the text itself, and never the name of a file."""


def as_source(text: Text, name: str | None = None) -> Source:
    """Open a text or a path. `name` is what errors call a string."""
    if not isinstance(text, Text):
        raise TypeError(f"text is needed, not {type(text).__name__}; json.dumps spells a record")
    if isinstance(text, str):
        return Source.from_text(text, name)
    return text if isinstance(text, Source) else Source.from_path(text)
