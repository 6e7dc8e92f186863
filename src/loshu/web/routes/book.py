"""Books and worksheets. Where a recipe names a file, a request holds its data."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from loshu import book
from loshu.book.files import Found, puzzles_in
from loshu.book.kinds import Kind
from loshu.book.preview import as_svg
from loshu.book.printer import paper_named
from loshu.book.recipe import RANGES, all_keys
from loshu.book.recipe_file import VERSION, in_section, migrated
from loshu.book.sheet import OnSheet
from loshu.book.trim import trim_of
from loshu.core import messages
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LimitError, LoshuError, unknown_name
from loshu.core.limits import MAX_WORKBENCH_BOOK
from loshu.core.messages import _, some
from loshu.core.options import Keywords, options_of
from loshu.core.stored import Record
from loshu.draw.look import File
from loshu.families import family_named
from loshu.io.source import HeldFile
from loshu.web.bodies import (
    Body,
    Fields,
    Line,
    Name,
    Seed,
    Upload,
    download,
    require_side,
    require_small,
    with_options,
)

Prose = Annotated[str, Field(max_length=10_000)]
Uploads = Annotated[list[Upload], Field(min_length=1, max_length=MAX_WORKBENCH_BOOK)]


def _passing(check: Callable[[Any], object]) -> AfterValidator:
    """Run one of the library's checks early, so that the refusal names its field."""

    def checked(value: object) -> object:
        check(value)
        return value

    return AfterValidator(checked)


def _in_range(key: str) -> Any:
    return Field(None, ge=RANGES[key][0], le=RANGES[key][1])


def _require_shipped(language: str) -> None:
    if language not in messages.shipped():  # a recipe would also take a path
        raise unknown_name(_("language"), language, messages.shipped())


def _require_rewordable(words: dict[str, str]) -> None:
    for pair in words.items():
        messages.require_rewordable(*pair)


class Part(Fields):
    """A section's own keys. `Section` adds the options of the generators."""

    name: Line | None = None
    family: Name | None = None
    count: int | None = Field(None, ge=1, le=MAX_WORKBENCH_BOOK)
    files: Uploads | None = None
    pictures: Uploads | None = None
    pages: Uploads | None = None
    per_page: int | None = _in_range("per_page")
    keep_order: bool | None = None


Section = with_options(Part, "Section", all_keys())
Sections = Annotated[list[Section], Field(min_length=1, max_length=MAX_WORKBENCH_BOOK)]  # type: ignore[valid-type]


class Printed(Body):
    """The keys that books and worksheets share."""

    sections: Sections
    version: int = Field(VERSION, ge=1, le=VERSION, description="Of the recipe, for its defaults.")
    preview: bool = Field(False, description="Whether to return each page as SVG too.")
    title: Line | None = None
    subtitle: Line | None = None
    language: Annotated[Name, _passing(_require_shipped)] | None = Field(
        None, description="Of the pages, if it is not `lang`."
    )
    trim: Annotated[Line, _passing(trim_of)] | None = None
    large_print: bool | None = None
    per_page: int | None = _in_range("per_page")
    answers_per_page: int | None = _in_range("answers_per_page")
    seed: Seed = None
    exclude: Uploads | None = None
    instructions: dict[Name, Prose] | None = None
    words: Annotated[dict[Prose, Prose], _passing(_require_rewordable)] | None = None


class Worksheet(Printed):
    versions: int = Field(1, ge=1, le=MAX_WORKBENCH_BOOK, description="Each with its own puzzles.")


class Bound(Printed):
    """The keys of a book that need more than their options declare. `Recipe` adds the rest."""

    copyright: Prose | None = None
    front: Uploads | None = None
    back: Uploads | None = None
    min_pages: int | None = _in_range("min_pages")
    dividers: bool | None = None
    paper: Annotated[Name, _passing(paper_named)] | None = None
    blurb: Prose | None = None
    cover_art: Upload | None = None
    cover_design: Upload | None = None


Recipe = with_options(Bound, "Recipe", options_of(book.Recipe))


def make(body: Bound) -> Record:
    """The `pdf`, its `cover` and `puzzles`, and its `pages`, `preflight`, `warnings` and `seed`.

    With `preview`, each page and the cover come as SVG too.
    """
    previews, on_sheet = _previewing(body)
    with _refusing():
        made = book.make(_recipe(body), jobs=1, timeout=body.timeout, on_sheet=on_sheet)
    warnings = [*made.repaired, *made.warnings]
    if made.repeated:
        text = _("The themes ran out of subjects, so these come again: {titles}.")
        warnings.insert(0, text.format(titles=some(made.repeated)))
    return _reply(made) | {
        "cover": download(made.cover, "pdf"),
        "puzzles": download(made.listing, "jsonl"),
        "cover_size": made.cover_size,
        "spine": made.spine,
        "preflight": made.preflight,
        "warnings": warnings,
        "preview": {"pages": previews[:-1], "cover": previews[-1]} if previews else None,
    }


def worksheet(body: Worksheet) -> Record:
    """The `pdf`, its `pages`, `warnings` and `seed`. With `preview`, each page comes as SVG too."""
    previews, on_sheet = _previewing(body)
    with _refusing():
        made = book.worksheet(
            _recipe(body, body.versions),
            versions=body.versions,
            jobs=1,
            timeout=body.timeout,
            on_sheet=on_sheet,
        )
    preview = {"pages": previews} if previews else None
    return _reply(made) | {"warnings": made.repaired, "preview": preview}


def _reply(made: book.Book | book.Worksheet) -> Record:
    facts = {"pages": made.pages, "seed": made.seed, "unread": made.unread}
    return {"pdf": download(made.pdf, "pdf"), **facts}


def _previewing(body: Printed) -> tuple[list[str], OnSheet]:
    """Return a list, and the function that fills it with previews if those are wanted."""
    previews: list[str] = []
    return previews, (lambda sheet: previews.append(as_svg(sheet))) if body.preview else None


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except book.UnfinishedError:
        raise OutOfTime from None
    except book.RefusedError as refusal:
        raise IllegalError("\n".join(map(_line_for, refusal.faults))) from None


def _line_for(fault: LoshuError) -> str:
    is_in_doubt = any("--family" in clause for clause in fault.advice)
    advice = f"; {_('say which with `family`')}" if is_in_doubt else ""
    return fault.without_advice() + advice


def _recipe(body: Printed, versions: int = 1) -> book.Recipe:
    """Return the request's recipe, if it is within the workbench's limits."""
    sections, count = [], 0
    parts: Sequence[Part] = body.sections
    for number, part in enumerate(parts, 1):
        with in_section(number, part.name):
            sections.append(section := book.Section(**migrated(_keys(part), body.version)))
            count += _checked_count(section)
        if count * versions > MAX_WORKBENCH_BOOK:
            cause = _("the workbench prints up to {n} puzzles at a time; for more, use {command}")
            command = "loshu worksheet" if isinstance(body, Worksheet) else "loshu book"
            raise LimitError(cause.format(n=MAX_WORKBENCH_BOOK, command=command))
    keys = _keys(body, "sections", "preview", "language", "versions")
    return book.Recipe(sections=sections, lang=body.language, **keys)


def _keys(fields: Fields, *others: str) -> Keywords:
    """Return the fields that have a value, with each upload as a file in memory."""

    def held(value: object) -> object:
        if isinstance(value, Upload):
            return HeldFile(value.name or _("a file with no name"), value.content())
        return list(map(held, value)) if isinstance(value, list) else value

    return {name: held(getattr(fields, name)) for name in fields.stated(*others)}


def _checked_count(section: book.Section) -> int:
    """Return how many puzzles a section may print. Raise if one is too large."""
    if section.pictures:
        require_side(family_named("nonogram"), section.options.get("size"))
    elif (kind := section.stated_kind()) and kind.family and section.is_generated:
        require_small(kind.family, section.options)
    found = (each for file in section.files for each in _puzzles_of(file, section.stated_kind()))
    count = len(section.pictures)
    for file, (kind, line, puzzle) in islice(found, section.count or MAX_WORKBENCH_BOOK + 1):
        count += 1
        try:
            if kind.family and not isinstance(puzzle, LoshuError):
                require_side(kind.family, puzzle.size)
        except LimitError as error:
            raise error.at(str(file), line) from None
    return section.count or count


def _puzzles_of(file: File, kind: Kind | None) -> Iterator[tuple[File, Found]]:
    with suppress(LoshuError):  # which the book will list, with any others
        yield from ((file, each) for each in puzzles_in(file, kind) if kind in (None, each[0]))
