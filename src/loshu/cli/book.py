"""`loshu book`."""

import os
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from loshu.cli import console
from loshu.cli.options import Effort, IgnoreUnread, Seed, command, option
from loshu.cli.status import Status
from loshu.core import stored
from loshu.core.errors import IllegalError
from loshu.core.messages import _, language

app = typer.Typer()

_MOST_WARNINGS = 10

_words = partial(option, metavar="TEXT", panel="Words")
_pages = partial(option, panel="Pages")
_file = partial(option, metavar="FILE")


@dataclass(frozen=True)
class Choices:
    """Each replaces the recipe's key of the same name."""

    title: Annotated[str | None, _words("--title", help="The book's title.")] = None
    subtitle: Annotated[str | None, _words("--subtitle", help="A line under it.")] = None
    author: Annotated[str | None, _words("--author", help="For the title page.")] = None
    publisher: Annotated[str | None, _words("--publisher", help="For the title page.")] = None
    copyright: Annotated[str | None, _words("--copyright", help="The whole notice.")] = None
    isbn: Annotated[str | None, _words("--isbn", help="For the copyright page.")] = None
    book_lang: Annotated[
        str | None, _words("--lang", metavar="LANG", help="en, pt, or your own .po catalogue.")
    ] = None
    trim: Annotated[
        str | None, _pages("--trim", metavar="SIZE", help="a4, letter, 6x9, 8x10, 140x210mm...")
    ] = None
    per_page: Annotated[
        int | None, _pages("--per-page", metavar="N", help="Puzzles a page, from 1 to 6.")
    ] = None
    answers_per_page: Annotated[
        int | None, _pages("--answers-per-page", metavar="N", help="From 1 to 20.")
    ] = None
    large_print: Annotated[
        bool | None, _pages("--large-print", help="16-point type, and larger grids.")
    ] = None
    font: Annotated[str | None, _pages("--font", metavar="FILE", help="A TrueType font.")] = None
    bold_font: Annotated[
        str | None, _pages("--bold-font", metavar="FILE", help="Another, for clues and headings.")
    ] = None
    seed: Seed = None

    def stated(self) -> dict[str, Any]:
        given = {key: value for key, value in vars(self).items() if value is not None}
        return {key.removeprefix("book_"): value for key, value in given.items()}


@command(app, "book puzzles.sdm --title 'Sunday Sudoku' --trim 6x9 -o sunday.pdf")
def book(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Puzzle files and folders, or one .toml recipe."),
    ],
    choices: Choices,
    effort: Effort,
    path: Annotated[
        str | None,
        _file("--output", "-o", help="The PDF. By default, a new file named after the input."),
    ] = None,
    puzzles: Annotated[
        str | None, _file("--puzzles", help="List the puzzles here, not in NAME.puzzles.jsonl.")
    ] = None,
    exclude: Annotated[
        list[str] | None, _file("--exclude", help="Print none that is equivalent to one in here.")
    ] = None,
    family: Annotated[
        str | None,
        option("--family", metavar="FAMILY", help="sudoku, nonogram, latin or magic, if in doubt."),
    ] = None,
    ignore_unread: IgnoreUnread = False,
    json: Annotated[bool, option("--json", help="Print the summary as a JSON object.")] = False,
) -> Status:
    """Make a print-ready PDF book, from puzzle files or a recipe."""
    from loshu.book import RefusedError, UnfinishedError, make, volume

    recipe = _recipe(inputs, family)
    recipe = replace(recipe, exclude=[*recipe.exclude, *(exclude or ())], **choices.stated())
    if choices.per_page:
        recipe = replace(recipe, sections=[replace(s, per_page=None) for s in recipe.sections])
    stem = Path(inputs[0]).resolve().stem
    volume.require_writable(recipe, path or volume.free_name(stem), puzzles)
    try:
        made = make(recipe, jobs=effort.jobs, timeout=effort.timeout)
    except RefusedError as refusal:
        for fault in refusal.faults:
            console.complain(fault)
        return Status.BAD_INPUT
    except UnfinishedError as error:
        console.complain(f"{error}; allow more with --timeout")
        return Status.OUT_OF_TIME
    made.save(path := path or volume.free_name(stem), puzzles)
    if skipped := [f"{each}{os.sep * each.is_dir()}" for each in made.passed_over]:
        more = ", and more" * (len(skipped) > _MOST_WARNINGS)
        names = ", ".join(skipped[:_MOST_WARNINGS])
        console.complain(f"passed over, as subfolders, books or recipes: {names}{more}")
    for part in () if ignore_unread else made.unread[:_MOST_WARNINGS]:
        console.complain(f"not read, and so not printed: {part}")
    with language(recipe.lang or "en"):
        _report(made, path, str(volume.puzzles_path(path, puzzles)), json)
    return Status.ANSWERED


def _recipe(inputs: list[str], family: str | None) -> Any:
    from loshu.book import Recipe, Section, read_recipe
    from loshu.book.recipe_file import is_recipe

    if not any(map(is_recipe, inputs)):
        return Recipe(sections=[Section(files=inputs, family=family)])
    if len(inputs) > 1 or family:
        raise IllegalError("a recipe stands alone; give its files and families inside it")
    return read_recipe(inputs[0])


def _report(made: Any, path: str, listing: str, as_json: bool) -> None:
    for warning in made.warnings[:_MOST_WARNINGS]:
        console.tell(warning)
    if more := made.warnings[_MOST_WARNINGS:]:
        console.tell(_("{n} more").format(n=len(more)))
    if made.warnings:
        console.tell(_("For larger cells, put fewer on a page or choose a larger trim."))
    facts = {
        "file": path,
        "puzzles_file": listing,
        "puzzles": len(made.puzzles),
        "pages": made.pages,
    }
    if as_json:
        facts |= {"gutter": made.gutter, "warnings": made.warnings, "seed": made.seed}
        console.say(stored.to_line(facts | ({"unread": made.unread} if made.unread else {})))
    else:
        text = _("Wrote {file}, of {pages} pages. Its puzzles ({puzzles}) are in {puzzles_file}.")
        console.say(text.format(**facts))
