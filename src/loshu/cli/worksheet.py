"""`loshu worksheet`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from loshu.book import Recipe, saving, worksheet
from loshu.cli import book, console
from loshu.cli.options import Command, IgnoreUnread
from loshu.cli.status import Status
from loshu.core import stored
from loshu.core.messages import _, language
from loshu.core.options import Jobs, Option, Timeout

_KEYS = (
    "title",
    "subtitle",
    "lang",
    "trim",
    "large_print",
    "font",
    "bold_font",
    "per_page",
    "seed",
    "exclude",
)


def commands() -> Iterator[Command]:
    summary = "Put puzzles on a page for a class, with the key on another."
    yield book.with_keys("worksheet", summary, "puzzles.sdm --versions 30 -o class.pdf", run, _KEYS)


def run(
    inputs: book.Inputs,
    path: book.PdfPath = None,
    versions: Annotated[int, Option("N", "Each with its own puzzles, as hard.", least=1)] = 1,
    family: book.FamilyName = None,
    ignore_unread: IgnoreUnread = False,
    json: book.AsJson = False,
    timeout: Timeout = None,
    jobs: Jobs = None,
    **choices: Any,
) -> Status:
    """Make and save a worksheet. `choices` replace the recipe's keys of the same names."""
    recipe: Recipe = book.recipe_of(inputs, family, choices)
    if not recipe.file:  # a teacher's own order stands
        recipe = replace(recipe, sections=[replace(s, keep_order=True) for s in recipe.sections])
    path = path or saving.free_name(Path(inputs[0]).resolve().stem)
    saving.require_no_input(recipe, Path(path), ".pdf")
    made = book.attempt(lambda: worksheet(recipe, versions=versions, jobs=jobs, timeout=timeout))
    if isinstance(made, Status):
        return made
    made.save(path)
    book.tell_unread(() if ignore_unread else made.unread)
    for repair in made.repaired:
        console.tell(repair)
    with language(recipe.lang or "en"):
        facts = {"file": path, "pages": made.pages, "versions": versions, "seed": made.seed}
        facts["repaired"] = made.repaired
        text = _("Wrote {file}, of {pages} pages.").format(**facts)
        console.say(stored.to_line(facts | {"puzzles": made.puzzles}) if json else text)
    return Status.ANSWERED
