"""Choosing a book's puzzles: from a recipe's sections to chapters, each puzzle unique and new."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from loshu import nonogram
from loshu.book.entries import Entry, UnfinishedError, entry_of, id_of, name_of
from loshu.book.files import Found, files_in, puzzles_in
from loshu.book.kinds import GAME, Kind, kind_named
from loshu.book.recipe import Recipe, Section
from loshu.book.recipe_file import in_section
from loshu.core.chance import Chance
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LimitError, LoshuError
from loshu.core.limits import MAX_BOOK_PUZZLES
from loshu.core.messages import _, grouped
from loshu.core.options import Keywords
from loshu.families import MODULES
from loshu.io.puzzle import BasePuzzle
from loshu.io.source import HeldFile
from loshu.verbs.sequence import PATIENCE_SECONDS

_MOST_FAULTS = 20


class RefusedError(IllegalError):
    """Some puzzles are unreadable, invalid or repeated. `faults` has an error for each."""

    faults: tuple[LoshuError, ...] = ()


class _FullError(LimitError):
    """The book has as many puzzles as it may."""


@dataclass(frozen=True)
class Chapter:
    """A section, with its puzzles in order."""

    name: str
    entries: tuple[Entry, ...]
    per_page: int | None = None
    section: int = 0  # its place in the recipe, from 1


def select(recipe: Recipe, selector: "Selector", jobs: int | None) -> list[Chapter]:
    """Read or generate each section's puzzles, and return the chapters in the recipe's order."""
    # Only sections of puzzles draw a seed, so that adding pages changes no puzzle.
    next_seed = selector.chance.word
    work = [(n, each, next_seed()) for n, each in enumerate(recipe.sections, 1) if not each.pages]
    chapters = {}
    # Generated sections come last, so that they avoid the puzzles of all the others.
    for number, section, seed in sorted(work, key=lambda job: job[1].is_generated):
        with in_section(number, section.name, recipe.file):
            if not section.is_generated:
                entries = selector.from_files(section)
            elif not selector.faults:
                entries = selector.generated(section, seed, jobs)
            else:
                break
        chapters[number] = _chapters(section, entries, section.per_page or recipe.per_page)
    selector.refuse_faults()
    return [replace(chapter, section=n) for n in sorted(chapters) for chapter in chapters[n]]


def _chapters(section: Section, entries: list[Entry], per_page: int | None) -> list[Chapter]:
    """Sort a section's puzzles. With no name, it makes a chapter for each variant and grade."""

    def variant(entry: Entry) -> str:
        return "" if section.name else entry.kind.pages.variant(entry.puzzle)

    if not section.keep_order:
        entries = sorted(
            entries, key=lambda e: ([*MODULES, GAME].index(e.kind.name), variant(e), e.difficulty())
        )
    if section.name:
        return [Chapter(section.name, tuple(entries), per_page)]

    # In a given order, variants may take turns, and each would open a chapter.
    is_medley = section.keep_order and len(set(map(variant, entries))) > 1

    def name(entry: Entry) -> str:
        heading = ("" if is_medley else variant(entry)) or entry.kind.pages.heading()
        if not entry.grade or section.keep_order:
            return heading
        return _("{family}: {grade}").format(family=heading, grade=entry.grade.word())

    return [Chapter(key, tuple(group), per_page) for key, group in groupby(entries, name)]


class Selector:
    """Accepts puzzles that are new to this book and to the excluded files, and notes faults."""

    def __init__(self, recipe: Recipe, timeout: float | None) -> None:
        self.faults: list[LoshuError] = []
        self.chance = Chance(recipe.seed or 0)
        self.timeout, self._taken = PATIENCE_SECONDS if timeout is None else timeout, 0
        self._known: dict[tuple[Kind, str], tuple[BasePuzzle, str]] = {}  # with its place
        self._twins = defaultdict[tuple[Kind, str], list[BasePuzzle]](list)  # all of an id
        self._with_grids: set[Kind] = set()  # those of which a full grid is excluded
        # A Latin square in text looks like a magic one, so the book's own family decides.
        stated = set(filter(None, map(Section.stated_kind, recipe.sections)))
        for path in files_in(recipe.exclude, with_lists=True):
            for family, line, puzzle in puzzles_in(path, likely=stated):
                if isinstance(puzzle, LoshuError):
                    raise puzzle.at(str(path), line)
                key = family, id_of(family, puzzle)
                place = _("{path}, line {line}, which is excluded").format(path=path, line=line)
                self._known[key] = puzzle, place
                self._twins[key].append(puzzle)
                if puzzle.is_full and not family.pages.is_picture:
                    self._with_grids.add(family)

    def from_files(self, section: Section) -> list[Entry]:
        """Read a section's puzzles. A count takes the first unused, so a file can fill volumes."""
        entries, grade = list[Entry](), section.options.get("grade")
        paths = files_in(section.files or section.pictures)
        offered = ((path, *found) for path in paths for found in self._read(path, section))
        for path, (family, line, puzzle), repair in offered:
            try:
                if isinstance(puzzle, LoshuError):
                    raise puzzle
                place = _("{path}, line {line}").format(path=path, line=line) if line else str(path)
                entry = replace(entry_of(family, puzzle, place, self.timeout), repair=repair)
                is_used = section.count and self._is_used(entry, entries)
                if not is_used and (section.pictures or grade in (None, entry.grade)):
                    entries.append(self.take(entry, self._may_repeat(entry)))
            except LoshuError as error:
                self._add_fault(error.at(str(path), line))
            if len(entries) == section.count:
                break
        if len(entries) < (section.count or 1) and not self.faults:
            cause = (
                _("there are {n} new {grade} puzzles") if grade else _("there are {n} new puzzles")
            )
            found = cause.format(n=len(entries), grade=grade)
            cause = _("{found}, not {wanted}") if section.count else _("{found}, not any")
            raise IllegalError(cause.format(found=found, wanted=section.count))
        return entries

    def generated(self, section: Section, seed: int, jobs: int | None) -> list[Entry]:
        """Generate a section's puzzles."""
        family = kind_named(section.family or "")
        if not family.family:
            return self._games(family, section, self._known_of(family), seed)
        options = family.pages.defaults(section.options) | section.options
        new = self.new(family, options, section.count or 1, seed, jobs)
        entries = [self.take(entry, may_repeat=options.get("repeats", False)) for entry in new]
        if len(entries) != section.count:
            cause = _("time ran out with {n} of {count} puzzles")
            raise UnfinishedError(cause.format(n=len(entries), count=section.count))
        return entries

    def _known_of(self, kind: Kind) -> list[BasePuzzle]:
        return [each for key, twins in self._twins.items() if key[0] == kind for each in twins]

    def new(
        self, kind: Kind, options: Keywords, count: int, seed: int, jobs: int | None
    ) -> Iterator[Entry]:
        """Yield `count` puzzles that are not known, or fewer if time runs out."""
        wishes = {"exclude": self._known_of(kind), "seed": seed, "timeout": self.timeout}
        with closing(kind.generate(count, jobs=jobs, **wishes, **options)) as made:
            for each in made.at_most():
                yield entry_of(kind, each.puzzle, _("this book"), self.timeout, each)
        if shortage := made.shortage():
            raise IllegalError(shortage)

    def _games(
        self, kind: Kind, section: Section, known: list[BasePuzzle], seed: int
    ) -> list[Entry]:
        wishes = {"count": section.count, "exclude": known, "seed": seed, "timeout": self.timeout}
        try:
            made = list(kind.generate(**section.options, **wishes))
        except OutOfTime:
            raise UnfinishedError(_("time ran out before the position was solved")) from None
        return [self.take(entry_of(kind, each, _("this book"), self.timeout)) for each in made]

    def refuse_faults(self) -> None:
        """Raise RefusedError if any fault was noted."""
        if self.faults:
            first = self.faults[0]
            refusal = RefusedError(first.cause, first.file, first.line)
            refusal.faults = tuple(self.faults)
            raise refusal

    def _read(self, path: Path | HeldFile, section: Section) -> Iterator[tuple[Found, str]]:
        """Yield the puzzles of one file, or the one that a picture makes, with any repair."""
        stated = section.stated_kind()
        try:
            if section.files:
                found = puzzles_in(path, stated)
                yield from ((each, "") for each in found if stated in (None, each[0]))
                return
            title = Path(path.name).stem.replace("_", " ") if isinstance(path, HeldFile) else None
            made = nonogram.from_image(path, title=title, timeout=self.timeout, **section.options)
            if made.timed_out:
                raise UnfinishedError(_("time ran out before the picture became a puzzle"))
            repair = made.sentence() if made.changed or made.hints else ""
            yield (kind_named("nonogram"), 0, made.puzzle), repair
        except LoshuError as error:
            yield (kind_named("nonogram"), 0, error), ""

    def _is_used(self, entry: Entry, section: list[Entry]) -> bool:
        """Return True if an earlier volume or section has it. A repeat in `section` is a fault."""
        is_known = (entry.kind, entry.id) in self._known or self._excluded_grid(entry)
        return bool(is_known) and all(entry.id != other.id for other in section)

    def _may_repeat(self, entry: Entry) -> bool:
        """Return True for a disguised copy, at a size where few puzzles are not."""
        is_tiny = entry.kind.pages.defaults({"size": entry.puzzle.size}).get("repeats", False)
        twins = self._twins[entry.kind, entry.id] if is_tiny else ()
        return bool(twins) and not any(_look_alike(twin, entry.puzzle) for twin in twins)

    def _excluded_grid(self, entry: Entry) -> str | None:
        """Return the place of an excluded full grid that is equivalent to the solution."""
        if entry.kind not in self._with_grids:
            return None
        id = id_of(entry.kind, entry.puzzle.filled(entry.solution))
        return self._known.get((entry.kind, id), (None, None))[1]

    def take(self, entry: Entry, may_repeat: bool = False) -> Entry:
        """Add a puzzle to the book. Unless it `may_repeat`, raise if an equivalent one is known."""
        key = entry.kind, entry.id
        if not may_repeat and (twin := self._known.get(key)):
            is_copy = any(_look_alike(each, entry.puzzle) for each in self._twins[key])
            cause = (
                _("{puzzle} repeats the one in {place}")
                if is_copy
                else _("{puzzle} is a disguised copy of the one in {place}")
            )
            raise IllegalError(cause.format(puzzle=name_of(entry.puzzle), place=twin[1]))
        if not may_repeat and (place := self._excluded_grid(entry)):
            cause = _("the solution of {puzzle} is the grid in {place}")
            raise IllegalError(cause.format(puzzle=name_of(entry.puzzle), place=place))
        if self._taken == MAX_BOOK_PUZZLES:
            cause = _("a book holds at most {most} puzzles; set a `count`")
            raise _FullError(cause.format(most=grouped(MAX_BOOK_PUZZLES)))
        self._known[key] = entry.puzzle, entry.origin
        self._twins[key].append(entry.puzzle)
        self._taken += 1
        return entry

    def _add_fault(self, fault: LoshuError) -> None:
        """Note a fault, and stop if it is fatal or there are too many."""
        if isinstance(fault, UnfinishedError | _FullError):
            self.refuse_faults()
            raise fault
        self.faults.append(fault)
        if len(self.faults) == _MOST_FAULTS:
            self.refuse_faults()


def _look_alike(one: BasePuzzle, other: BasePuzzle) -> bool:
    return one.figure().panels == other.figure().panels
