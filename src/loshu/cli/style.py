"""Turns a verb's answers into output.

A verb's `Display` lists the formats that its answers can take. `style_of` picks the one that the
user asked for, as a `Style`. The style then renders each answer as a `Piece`, for `batch.py` to
write.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from loshu.cli import console
from loshu.cli.destination import INDEX, Frame
from loshu.cli.options import Output
from loshu.cli.status import Status, result_in, status_of, worst
from loshu.core import stored
from loshu.core.errors import LoshuError, UnsupportedError, quoted, unknown_name
from loshu.core.frozen import frozen
from loshu.core.grounds import Grounded
from loshu.core.messages import _
from loshu.core.stored import unread_remark
from loshu.core.verdict import Verdict
from loshu.draw import DOCUMENTS, PICTURES, document, picture, terminal
from loshu.draw.look import Look
from loshu.draw.scene import Figure
from loshu.io.records import Item
from loshu.io.tables import csv_line
from loshu.io.writer import Writer, too_many
from loshu.verbs.verb import Display, Written

R = TypeVar("R")  # an answer, as a verb returns it

WITHHELD = "withheld"  # counted beside the verdicts, for puzzles that unread input left without one
_ALIASES = {"txt": "text", "jsonl": "json"}


class Piece(NamedTuple):
    """The rendered output for one puzzle or one pack, with its exit status and messages."""

    data: bytes | bytearray | Figure  # a Figure is left for the terminal to draw in colour
    head: bytes = b""  # what the file starts with, if this is its first piece
    status: Status = Status.ANSWERED
    verdicts: Mapping[str, int] = {}  # how many of each, for the summary
    remarks: Sequence[str] = ()  # warnings, for standard error
    error: LoshuError | None = None


@frozen()
class Style(Generic[R]):
    """The output format that the user chose, which renders each answer.

    `name` is "text", "json", a picture or document format such as "svg", or the name of `writer`.
    """

    display: Display[R]
    name: str
    output: Output
    look: Look | None
    writer: Writer[R] | None = None
    in_array: bool = False  # the JSON records form one array, in place of a line each
    is_workbook: bool = False  # the CSV is converted to xlsx at the end
    is_batch: bool = False  # the input has several puzzles
    batch_refusal: str | None = None  # the error for a batch, if an option suits only one puzzle

    @property
    def one_file_per_puzzle(self) -> bool:
        return INDEX in (self.output.path or "")

    @property
    def is_line_per_puzzle(self) -> bool:
        """Whether this is a batch in text, in which each puzzle gets one line."""
        return self.name == "text" and self.is_batch and bool(self.display.line)

    @property
    def allows_bulk(self) -> bool:
        """Whether a batch would be plain lines in one file, which a verb's `Bulk` can write."""
        is_lines = self.name == "json" or (self.name == "text" and bool(self.display.line))
        return is_lines and not self.one_file_per_puzzle

    def for_batch(self) -> "Style[R]":
        """Return the style for several puzzles. Raise an error if it can take only one."""
        if self.batch_refusal:
            raise UnsupportedError(self.batch_refusal)
        if self.one_file_per_puzzle:
            return self
        if self.name in (*PICTURES, *DOCUMENTS) or (self.writer and not self.writer.many):
            advice = _("write a file for each, with -o {file}")
            if self.name == "pdf" and self.display.fits_a_book:
                advice = _(
                    "write a file for each, with -o {file}, "
                    "or print them together with `loshu book`"
                )
            file = f"puzzle-{INDEX}.{self.writer.names[-1] if self.writer else self.name}"
            raise too_many(self.name).adding(advice.format(file=file))
        return replace(self, is_batch=True)

    def frame(self) -> Frame:
        """Return how this format joins its records."""
        if writer := self.writer:
            between, tail = writer.between.encode(), writer.tail.encode()
            return Frame(between, tail, self.is_workbook, writer.shares_head)
        if self.name == "json":
            return Frame(b",\n", b"\n]\n") if self.in_array else Frame()
        return Frame() if self.is_line_per_puzzle else Frame(b"\n")

    def piece(self, index: int, answer: R, item: Item[Any]) -> Piece:
        """Render one answer, with a warning about any unread input that the output omits."""
        piece, grounded = self._bare_piece(index, answer, item), result_in(answer)
        file, line, record = item
        if not isinstance(grounded, Grounded):
            return warn_of_unread(piece, record, file, line)
        if not grounded.verdict_as_read:
            is_stated = self.name == "json" or not (self.is_line_per_puzzle or self.writer)
            return piece if is_stated else warn_of_unread(piece, grounded, file, line)
        cause = _(
            "no verdict. The rules that were read give `{verdict}`, "
            "which --ignore-unread asks for, but this was {unread}"
        ).format(verdict=grounded.verdict_as_read, unread=unread_remark(grounded.unread))
        remarks = [str(LoshuError(cause, file, line))]
        return piece._replace(status=Status.BAD_INPUT, verdicts={WITHHELD: 1}, remarks=remarks)

    def _bare_piece(self, index: int, answer: R, item: Item[Any]) -> Piece:
        """Render one answer, with no regard to unread input."""
        verdict = getattr(result_in(answer), "verdict", None)
        is_data = self.writer or self.name == "json"
        remarks = self.display.remarks(answer, self.writer) if is_data else ()
        head, data = self._output(index, answer, item)
        return Piece(data, head, status_of(answer), {verdict: 1} if verdict else {}, remarks)

    def _output(self, index: int, answer: R, item: Item[Any]) -> tuple[bytes, bytes | Figure]:
        """Return what a file starts with if this answer is its first, and the answer itself."""
        display, writer = self.display, self.writer
        if display.columns and writer:
            file, line, puzzle = item
            row = {"index": index, "file": file, "line": line} | display.columns(puzzle, answer)
            cells = ["" if value is None else str(value) for value in row.values()]
            return csv_line(row).encode(), csv_line(cells).encode()
        if writer:
            return writer.head(answer).encode(), writer.write(answer).encode()
        if self.name == "json":
            return self._json(index, display.json(answer))
        if self.is_line_per_puzzle and display.line:
            return b"", self._text(display.line(answer))
        if display.pages and self.name in DOCUMENTS:
            return b"", document(display.pages(answer), self.name, self.look)
        assert display.figure  # or "text" would not have been on offer
        figure = ((self.name == "text" and display.text) or display.figure)(answer)
        if advice := display.advice(answer):
            figure = replace(figure, notes=(*figure.notes, advice))
        if self.name in PICTURES:
            return b"", picture(figure, self.name, self.look)
        in_colour = not self.output.path and not self.is_batch and console.wants_colour()
        if in_colour:
            return b"", figure
        return b"", self._text(terminal.plain_text(terminal.render(figure)))

    def piece_of_pack(
        self, first_index: int, answers: Written | Iterable[Any], item: Item[Any]
    ) -> Piece:
        """Render all of a pack's answers as one piece, for a batch in text or JSON."""
        if isinstance(answers, Written):
            (lines, verdicts), (file, line, pack) = answers, item
            status = Status.OUT_OF_TIME if Verdict.UNKNOWN in verdicts else Status.ANSWERED
            data = lines[:-1].replace(b"\n", b",\n") if self.in_array else lines
            piece = Piece(data, b"[\n" * self.in_array, status, dict(verdicts.items()))
            is_stated = self.name == "json" and verdicts
            return piece if is_stated else warn_of_unread(piece, pack, file, line)
        pieces = [self.piece(at, each, item) for at, each in enumerate[Any](answers, first_index)]
        return Piece(
            self.frame().between.join(p.data for p in pieces if not isinstance(p.data, Figure)),
            pieces[0].head,
            worst({piece.status for piece in pieces}),
            Counter(verdict for piece in pieces for verdict in piece.verdicts),
            list(dict.fromkeys(remark for piece in pieces for remark in piece.remarks)),
        )

    def failure(self, index: int, error: LoshuError) -> Piece:
        """Render a record's error. In JSON and in lines it keeps its place in the output."""
        head, data = b"", b"error\n" * self.is_line_per_puzzle  # which keeps the lines in step
        if self.name == "json":
            record = {"error": str(error), "file": error.file, "line": error.line}
            head, data = self._json(index, record)
        return Piece(data, head, Status.BAD_INPUT, error=error)

    def _json(self, index: int, record: stored.Record) -> tuple[bytes, bytes]:
        data = stored.to_line({"index": index} | record).encode()
        return (b"[\n", data) if self.in_array else (b"", data + b"\n")

    def _text(self, text: str) -> bytes:
        return (text + "\n").encode() if self.output.path else console.encoded(text + "\n")


def warn_of_unread(piece: Piece, record: object, file: str | None, line: int | None) -> Piece:
    """Return the piece with a "not read" warning, if the record has unread input.

    Parts that name their own lines don't get the record's line too. The warning is then the same
    for every puzzle of the file, and is printed only once.
    """
    if not (unread := getattr(record, "unread", ())):
        return piece
    line = None if all(part.startswith("line ") for part in unread) else line
    remark = LoshuError(unread_remark(unread), file, line)
    return piece._replace(remarks=[*piece.remarks, str(remark)])


def style_of(display: Display[R], output: Output, look: Look | None = None) -> Style[R]:
    """Return the style that --to, --json or the extension of -o asks for, in that order."""
    if output.path == "-":
        output = replace(output, path=None)
    writers: dict[str, Writer[Any] | None] = {}
    if display.figure:
        writers |= dict.fromkeys(["text", "txt", *PICTURES])
    if display.pages:
        writers |= dict.fromkeys(DOCUMENTS)
    writers |= {name: w for w in display.writers for name in w.names if name not in writers}
    if display.columns:
        writers["csv"] = Writer(("csv",), str)  # `Style.piece` writes the rows
    writers |= dict.fromkeys(["json", "jsonl"])
    choices = list(dict.fromkeys(w.name if w else _ALIASES.get(n, n) for n, w in writers.items()))
    if "csv" in writers:
        writers["xlsx"] = writers["csv"]
        choices.append("xlsx")

    extension = Path(output.path or "").suffix.lower().lstrip(".")
    asked = (output.to or "").lower().lstrip(".")
    if output.json and asked not in ("", "json", "jsonl"):
        cause = _("--json and --to {asked} ask for different formats")
        raise UnsupportedError(cause.format(asked=quoted(asked)))
    name = asked or ("json" if output.json else extension) or choices[0]
    if name not in writers:
        raise unknown_name(_("format") if asked else _("extension"), name, choices)
    if name in ("png", "pdf", "xlsx") and not output.path and console.shows_results():
        cause = _("a terminal can't show {format}; write a file, with -o puzzle.{format}")
        raise UnsupportedError(cause.format(format=name))
    writer = writers[name]
    in_array = name == "json" == extension and INDEX not in (output.path or "")
    own_name = writer.name if writer else _ALIASES.get(name, name)
    return Style(display, own_name, output, look, writer, in_array, is_workbook=name == "xlsx")


def summary(total: int, verdicts: Mapping[str, int], failures: int) -> str:
    """Return the sentence that ends a batch, which counts the puzzles by verdict."""
    wording = {
        Verdict.UNIQUE: _("{n} unique"),
        Verdict.MULTIPLE: _("{n} with several solutions"),
        Verdict.NONE: _("{n} with no solution"),
        Verdict.UNKNOWN: _("{n} out of time"),
        WITHHELD: _("{n} unknown, with unread input"),
    }
    parts = [text.format(n=verdicts[key]) for key, text in wording.items() if verdicts.get(key)]
    if failures:
        parts.append(_("{n} unreadable").format(n=failures))
    text = _("{total} puzzles: {parts}.") if parts else _("{total} puzzles.")
    return text.format(total=total, parts=", ".join(parts))
