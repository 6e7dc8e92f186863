"""What all four families of puzzles can do."""

from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import Field

from loshu import draw
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.limits import MAX_WORKBENCH_INDEX
from loshu.core.messages import _
from loshu.core.stored import Record, to_line
from loshu.core.verdict import Verdict
from loshu.draw.look import Look
from loshu.draw.scene import Figure
from loshu.families import AnyFamily
from loshu.io.formats import JSON, with_level
from loshu.io.image_files import is_photograph
from loshu.io.records import find_format
from loshu.io.source import Source
from loshu.verbs.solving import with_solution
from loshu.web import photos
from loshu.web.bodies import Body, Name, OnePuzzle, Upload, download, require_small, within_limits

_DPI = 200  # at which the largest nonogram is still within the limit on pixels
_NOT_DRAWN = ("corner_marks", "highlights")
_EXTENSIONS = {"line": "txt", "grid": "txt", "csv-grid": "csv", "picture": "txt", "puzzlink": "txt"}


class Input(Body):
    text: str | None = Field(None, description="A puzzle in any format, or a link.")
    file: Upload | None = None
    index: int = Field(1, ge=1, le=MAX_WORKBENCH_INDEX, description="Which puzzle of several.")


def read(family: AnyFamily, body: Input) -> Record:
    """Reads a text or a file. Gives the stored `puzzle`, and whether `more` follow it. If the
    file is an image, `image` is a JPEG in base64 to compare the puzzle with."""
    if (body.text is None) == (body.file is None):
        raise IllegalError(_("give either `text` or `file`"))
    source = body.file.source() if body.file else Source.from_text(body.text or "")
    with closing(source):
        records = [
            record for _line, record in islice(family.formats.reader()(source), body.index + 1)
        ]
    if len(records) < body.index:
        cause = _("there is no puzzle {index}: the last is {n}")
        raise IllegalError(cause.format(index=body.index, n=len(records)))
    if isinstance(puzzle := records[body.index - 1], LoshuError):
        raise puzzle
    found = {
        "puzzle": within_limits(family, puzzle).with_facts(),
        "more": len(records) > body.index,
    }
    if body.file and is_photograph(data := body.file.content()):
        found["image"] = download(photos.to_compare(family, data), "jpg")["data"]
    return found


def solve(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """As the command `solve`, with the verdict as a sentence in `text`."""
    result = family.library.solve(body.of(family), timeout=body.timeout, **options)
    within_limits(family, result.puzzle)  # the options may have changed its rules
    return dict(result.to_json(), text=list(result.verdict_sentences()))


def check(family: AnyFamily, body: OnePuzzle, **options: Any) -> Record:
    """As the command `check`, with the report's sentences in `text`."""
    report = family.library.check(body.of(family), timeout=body.timeout, **options)
    within_limits(family, report.puzzle)
    # The text omits the open cells, which the page marks, and a stated solution that is right.
    stated = report.stated_solution
    told = replace(report, open=None, stated_solution=None if stated and stated.right else stated)
    text = list(told.sentences())
    if report.open:
        marked = _("{n} cells vary among the solutions.")
        text.insert(1, marked.format(n=len(report.open)))
    return dict(report.to_json(), text=text)


def generate(family: AnyFamily, body: Body, **options: Any) -> Record:
    """One new puzzle, as the command `generate` gives it."""
    require_small(family, options)
    for made in family.library.generate(1, jobs=1, timeout=body.timeout, **options).at_most():
        within_limits(family, made.puzzle)  # a magic square's numbers may be too large
        return made.to_json()
    raise OutOfTime


class Export(OnePuzzle):
    to: Name = Field(description="One of the family's `formats` in /api/about.")
    answer: bool = Field(False, description="Whether to write the solution in.")


def export(family: AnyFamily, body: Export) -> Record:
    """A file: its `extension`, its `data` in base64, and what the format has `left_out`."""
    puzzle = _answered(family, body) if body.answer else body.of(family)
    if body.to in draw.PICTURES:
        file = _drawn(puzzle.figure(), body.to)
        file["left_out"] += [part for part in puzzle.extras() if part in _NOT_DRAWN]
        return file
    writer = find_format(family.formats.writers, body.to)
    if "picture" in writer.names and not _stated_solution(family, puzzle):
        result = family.library.solve(puzzle, timeout=body.timeout)
        puzzle = replace(puzzle, solution=result.solution)
    if writer is JSON:
        return download(f"{to_line(puzzle.with_facts())}\n".encode(), "json") | {"left_out": []}
    puzzle = with_level(puzzle, writer)
    left_out = family.formats.left_out(puzzle, writer) + ["unread"] * bool(puzzle.unread)
    extension = _EXTENSIONS.get(writer.name, writer.name)
    return download(writer.document([puzzle]).encode(), extension) | {"left_out": left_out}


def _stated_solution(family: AnyFamily, puzzle: Any) -> Any:
    """Return the solution that the puzzle states, if it is one: clues get edited."""
    report: Any = puzzle.solution and family.library.check(puzzle.changed(unread=()), timeout=0)
    return puzzle.solution if report and report.stated_solution.right else None


def _answered(family: AnyFamily, body: Export) -> Any:
    """Return the puzzle with its solution, in whichever field the chosen format can show."""
    puzzle = body.of(family)
    if not (solution := _stated_solution(family, puzzle)):
        result = family.library.solve(puzzle, timeout=body.timeout)
        if result.verdict is Verdict.UNKNOWN and not puzzle.unread:
            raise OutOfTime
        if result.verdict is not Verdict.UNIQUE:
            raise IllegalError(" ".join(result.verdict_sentences()))
        solution = result.solution
    if not hasattr(puzzle, "entries"):  # a magic square is played in its own cells
        return puzzle.filled(solution)
    if body.to in draw.PICTURES:
        return puzzle.unplayed(puzzle.solution).changed(entries=solution)
    return with_solution(family, puzzle, solution, find_format(family.formats.writers, body.to))


def _drawn(figure: Figure, format: str) -> Record:
    """Return a picture to download."""
    look = Look(dpi=_DPI)
    try:
        return download(draw.picture(figure, format, look), format) | {"left_out": []}
    except LoshuError:  # the font lacks a letter of the title, and the page can't give another
        data = draw.picture(figure, format, replace(look, no_title=True))
        return download(data, format) | {"left_out": ["title"]}


def formats_of(family: AnyFamily) -> list[str]:
    """Return the formats that `export` takes for a family."""
    return [*draw.PICTURES, *(writer.name for writer in family.formats.writers)]
