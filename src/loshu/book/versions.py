"""Choosing the puzzles of a worksheet's further versions, each as hard as the one it replaces."""

from collections.abc import Iterator
from itertools import islice

from loshu.book.entries import Entry, UnfinishedError
from loshu.book.recipe import Recipe, Section, keys_of
from loshu.book.recipe_file import in_section
from loshu.book.selection import Selector, select
from loshu.core.chance import Chance
from loshu.core.deadline import OutOfTime, Renewable
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_BOOK_PUZZLES
from loshu.core.messages import _, grouped
from loshu.core.options import Keywords
from loshu.steps.techniques import Technique

_DIFFICULTY = {"grade", "rating", "technique", "outcome"}
_COMMON_TECHNIQUES = 2.8  # up to this rating, they turn up without being asked for
_LEAST_BATCH = 16


def select_versions(
    recipe: Recipe, count: int, jobs: int | None, timeout: float | None
) -> list[tuple[Entry, ...]]:
    """Return the recipe's puzzles, and then other sets that are as hard, place for place."""
    selector = Selector(recipe, timeout)
    chapters = select(recipe, selector, jobs)
    if count * sum(len(chapter.entries) for chapter in chapters) > MAX_BOOK_PUZZLES:
        cause = _("the versions would pass the limit of {most} puzzles")
        raise LimitError(cause.format(most=grouped(MAX_BOOK_PUZZLES)))
    places = []
    for chapter in chapters:
        section = recipe.sections[chapter.section - 1]
        with in_section(chapter.section, section.name, recipe.file):
            for entry in chapter.entries:
                chance = Chance(selector.chance.word())
                others = _like(selector, entry, section, count - 1, chance, jobs)
                places.append([entry, *islice(others, count - 1)])
    return list(zip(*places, strict=True))


def _like(
    selector: Selector, entry: Entry, section: Section, count: int, chance: Chance, jobs: int | None
) -> Iterator[Entry]:
    """Yield at least `count` new puzzles like this one, with the same hardest technique."""
    kind, options = entry.kind, _options_like(entry, section)
    if not kind.family:
        like = Section(family=kind.name, count=count, options=options)
        yield from selector.generated(like, chance.word(), jobs)
        return
    options = kind.pages.defaults(options) | options
    needed, patience = entry.hardest(selector.timeout), Renewable(selector.timeout)
    if needed and "technique" in keys_of(kind.generate):
        options = _steered(options, needed, entry.rating or 0)
    try:
        while True:
            for other in selector.new(kind, options, max(count, _LEAST_BATCH), chance.word(), jobs):
                if other.grade is entry.grade and other.hardest(selector.timeout) is needed:
                    yield selector.take(other, may_repeat=options.get("repeats", False))
                    patience.renew()
                patience.check()
            patience.check()
    except OutOfTime:
        cause = _("time ran out before another puzzle was found that needs {technique}")
        raise UnfinishedError(cause.format(technique=needed and needed.name())) from None


def _options_like(entry: Entry, section: Section) -> Keywords:
    """Return the options that generate puzzles like this one, which came from `section`."""
    pages, own = entry.kind.pages, section.options if section.is_generated else {}
    if _DIFFICULTY & own.keys():
        return own
    options = own if own and entry.kind.family else pages.options_like(entry.puzzle)
    if entry.grade:
        options = options | {"grade": entry.grade}
    if not own and entry.rating and pages.is_finely_rated(entry.puzzle, entry.rating):
        options = options | {"rating": entry.rating}
    return options


def _steered(options: Keywords, needed: Technique, rating: float) -> Keywords:
    """Ask for a rare technique. That only saves tries, since a puzzle may need a harder one too."""
    if "technique" in options or not _COMMON_TECHNIQUES < needed.rating <= rating:
        return options
    # Without a grade, the generator aims at the technique's own rating, which is quicker.
    return options | {"technique": needed.id} | ({"grade": None} if needed.rating == rating else {})
