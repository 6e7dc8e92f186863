"""`loshu book`."""

import os
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from loshu import book
from loshu.book import Recipe, saving
from loshu.book.recipe_file import is_recipe
from loshu.cli import console
from loshu.cli.options import Command, IgnoreUnread, parsed
from loshu.cli.status import Status
from loshu.core import stored
from loshu.core.errors import IllegalError
from loshu.core.messages import _, language, some
from loshu.core.options import Jobs, Keywords, Option, Timeout, options_of
from loshu.families import MODULES

_MOST_WARNINGS = 10
_file = partial(Option, "FILE")


Inputs = Annotated[
    list[str],
    Option("INPUT...", "Puzzle files and folders, or one .toml recipe.", is_positional=True),
]
PdfPath = Annotated[
    str | None,
    _file("The PDF. By default, a new file named after the input.", flags=("--output", "-o")),
]
FamilyName = Annotated[str | None, Option("FAMILY", f"{', '.join(MODULES)} or game, if in doubt.")]
AsJson = Annotated[bool, Option("", "Print the summary as a JSON object.")]
T = TypeVar("T")


def commands() -> Iterator[Command]:
    summary = "Make a print-ready PDF book, from puzzle files or a recipe."
    example = "puzzles.sdm --title 'Sunday Sudoku' -o sunday.pdf --cover cover.pdf"
    yield with_keys("book", summary, example, run, [o.name for o in options_of(Recipe)])


def with_keys(
    name: str,
    summary: str,
    example: str,
    work: Callable[..., Status],
    keys: Container[str],
) -> Command:
    """Return a command whose options are those of `work`, and these keys of a recipe."""
    # A recipe's own value may differ from a default, so a flag that repeats the default counts.
    own = [replace(option, default=None) for option in options_of(Recipe) if option.name in keys]
    options = {option.name: option for option in (*options_of(work), *own)}

    def run_with(given: Keywords) -> Status:
        return work(**{key: parsed(options[key], value) for key, value in given.items()})

    return Command(name, summary, example, [*options.values()], run_with, "Books and the workbench")


def run(
    inputs: Inputs,
    path: PdfPath = None,
    cover: Annotated[str | None, _file("Write the cover too, as a PDF.", group="Cover")] = None,
    puzzles: Annotated[
        str | None, _file("List the puzzles here, not in NAME.puzzles.jsonl.")
    ] = None,
    family: FamilyName = None,
    ignore_unread: IgnoreUnread = False,
    json: AsJson = False,
    timeout: Timeout = None,
    jobs: Jobs = None,
    **choices: Any,
) -> Status:
    """Make and save a book. `choices` replace the recipe's keys of the same names."""
    recipe = recipe_of(inputs, family, choices)
    stem = Path(inputs[0]).resolve().stem
    saving.require_writable(recipe, path or saving.free_name(stem), puzzles, cover)
    if isinstance(made := attempt(lambda: book.make(recipe, jobs=jobs, timeout=timeout)), Status):
        return made
    made.save(path := path or saving.free_name(stem), puzzles, cover=cover)
    if skipped := [f"{each}{os.sep * each.is_dir()}" for each in made.passed_over]:
        names = ", ".join(
            skipped[:_MOST_WARNINGS] + [_("and more")] * (len(skipped) > _MOST_WARNINGS)
        )
        console.complain(
            _("passed over, as subfolders, books or recipes: {names}").format(names=names)
        )
    tell_unread(() if ignore_unread else made.unread)
    with language(recipe.lang or "en"):
        _report(made, path, str(saving.puzzles_path(path, puzzles)), cover, json)
    return Status.ANSWERED


def recipe_of(inputs: list[str], family: str | None, choices: Keywords) -> Recipe:
    """Return the recipe that the inputs are or imply, with `choices` in place of its keys."""
    if not any(map(is_recipe, inputs)):
        recipe = Recipe(sections=[book.Section(files=inputs, family=family)])
    elif len(inputs) > 1 or family:
        raise IllegalError(_("a recipe stands alone; give its files and families inside it"))
    else:
        recipe = book.read_recipe(inputs[0])
    choices = choices | {"exclude": [*recipe.exclude, *choices.get("exclude", ())]}
    recipe = replace(recipe, **choices)
    if "per_page" in choices:
        return replace(recipe, sections=[replace(s, per_page=None) for s in recipe.sections])
    return recipe


def attempt(make: Callable[[], T]) -> T | Status:
    """Return what is made, or else say which puzzles are at fault and return the exit status."""
    try:
        return make()
    except book.RefusedError as refusal:
        for fault in refusal.faults:
            console.complain(fault)
        return Status.BAD_INPUT
    except book.UnfinishedError as error:
        console.complain(error.advising(_("allow more with --timeout")))
        return Status.OUT_OF_TIME


def tell_unread(parts: Sequence[str]) -> None:
    for part in parts[:_MOST_WARNINGS]:
        console.complain(_("not read, and so not printed: {part}").format(part=part))


def _report(made: book.Book, path: str, listing: str, cover: str | None, as_json: bool) -> None:
    for warning in (*made.repaired, *made.warnings[:_MOST_WARNINGS]):
        console.tell(warning)
    if more := made.warnings[_MOST_WARNINGS:]:
        console.tell(_("{n} more").format(n=len(more)))
    if made.warnings:
        console.tell(_("For larger cells, put fewer on a page or choose a larger trim."))
    if made.repeated:
        text = _("The themes ran out of subjects, so these come again: {titles}.")
        console.tell(text.format(titles=some(made.repeated)))
    if made.recipe.version == 1 and (
        made.recipe.is_random or any(s.pictures for s in made.recipe.sections)
    ):
        console.tell(
            _("This recipe keeps the puzzles of version 1. For better ones, set version = 2.")
        )
    for finding in made.preflight:
        console.tell(_("Preflight: {finding}").format(finding=finding))
    facts = {
        "file": path,
        "puzzles_file": listing,
        "puzzles": len(made.puzzles),
        "pages": made.pages,
    }
    if as_json:
        facts |= {"gutter": made.gutter, "warnings": made.warnings, "seed": made.seed}
        facts |= {
            "preflight": made.preflight,
            "cover": cover,
            "cover_size": made.cover_size,
            "spine": made.spine,
            "repaired": made.repaired,
        }
        console.say(stored.to_line(facts | ({"unread": made.unread} if made.unread else {})))
    else:
        text = _("Wrote {file}, of {pages} pages. Its puzzles ({puzzles}) are in {puzzles_file}.")
        console.say(text.format(**facts))
        if cover:
            text = _("Wrote {file}, a cover of {width} × {height} in with a spine of {spine} in.")
            (width, height), spine = made.cover_size, made.spine
            console.say(text.format(file=cover, width=width, height=height, spine=spine))
        if not made.preflight:
            console.say(_("The preflight found nothing that a printer would refuse."))
