"""A book of new puzzles. The recipe's keys that name files are left out."""

from pydantic import Field

from loshu import book
from loshu.book.families import family_named
from loshu.core import stored
from loshu.core.deadline import OutOfTime
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_WORKBENCH_BOOK
from loshu.web.bodies import Body, Fields, Line, Name, Seed, download, require_side


class Section(Fields):
    name: Line | None = None
    family: Name
    count: int = Field(ge=1)
    size: int | None = Field(None, ge=1)
    grade: Name | None = None
    symmetry: Name | None = None


class Recipe(Body):
    sections: list[Section] = Field(min_length=1, max_length=MAX_WORKBENCH_BOOK)
    title: Line | None = None
    subtitle: Line | None = None
    author: Line | None = None
    publisher: Line | None = None
    trim: Name | None = None
    per_page: int | None = None
    large_print: bool | None = None
    seed: Seed = None


def make(body: Recipe) -> stored.Record:
    """The `pdf`, the `puzzles` for the next volume to exclude, `pages`, `warnings` and `seed`."""
    if sum(section.count for section in body.sections) > MAX_WORKBENCH_BOOK:
        raise LimitError(f"a book from here has up to {MAX_WORKBENCH_BOOK} puzzles; see loshu book")
    for section in body.sections:
        require_side(family_named(section.family), section.size or 0)
    sections = [book.Section(**section.stated()) for section in body.sections]
    try:
        recipe = book.Recipe(sections=sections, **body.stated("sections"))
        made = book.make(recipe, jobs=1, timeout=body.timeout)
    except book.UnfinishedError:
        raise OutOfTime from None
    files = {"pdf": download(made.pdf, "pdf"), "puzzles": download(made.listing, "jsonl")}
    return files | {"pages": made.pages, "warnings": made.warnings, "seed": made.seed}
