"""Choosing a book's puzzles: from a recipe's sections to chapters, each puzzle unique and new."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from loshu import nonogram
from loshu.book.diagrams import require_grid
from loshu.book.files import Found, files_in, puzzles_in
from loshu.book.kinds import GAME, Kind, kind_named
from loshu.book.recipe import Recipe, Section
from loshu.book.recipe_file import in_section
from loshu.core.cell import Grid
from loshu.core.chance import Chance
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LimitError, LoshuError, quoted
from loshu.core.grounds import is_in_doubt
from loshu.core.limits import MAX_BOOK_PUZZLES
from loshu.core.messages import _, grouped
from loshu.core.stored import Record, unread_remark
from loshu.core.verdict import Verdict
from loshu.families import MODULES, AnyFamily
from loshu.io.puzzle import BasePuzzle
from loshu.io.source import HeldFile
from loshu.steps.rating import Grade, Rating
from loshu.verbs.generated import Generated
from loshu.verbs.sequence import PATIENCE_SECONDS

_MOST_FAULTS = 20
_Made = Generated[BasePuzzle]


class RefusedError(IllegalError):
    """Some puzzles are unreadable, invalid or repeated. `faults` has an error for each."""

    faults: tuple[LoshuError, ...] = ()


class UnfinishedError(LoshuError):
    """Time ran out on a puzzle."""


class _FullError(LimitError):
    """The book has as many puzzles as it may."""


@dataclass(frozen=True)
class Entry:
    """A puzzle that is fit to print."""

    kind: Kind
    puzzle: BasePuzzle
    solution: Grid  # which the solver proved the only one. A game's is empty.
    id: str
    rating: float | None
    grade: Grade | None
    origin: str  # for messages: its file and line

    def sides(self) -> str:
        return f"{len(self.solution[0])} × {len(self.solution)}" if self.solution else ""

    def record(self) -> Record:
        """Return the stored puzzle, with its answer and what is known of it."""
        facts = {"id": self.id, "rating": self.rating, "grade": self.grade}
        return self.puzzle.to_json() | (facts if self.solution else {})

    def unread(self) -> str:
        """Say what its file held that was not read, if anything."""
        return f"{self.origin}: {'; '.join(self.puzzle.unread)}" if self.puzzle.unread else ""

    def difficulty(self) -> tuple[float, int, int]:
        """Return a sort key. Without a rating, the larger and emptier grid is the harder."""
        givens = () if self.kind.pages.is_picture else self.puzzle.givens or ()
        cells = sum(map(len, self.solution))
        return self.rating or 0, cells, sum(row.count(None) for row in givens)


@dataclass(frozen=True)
class Chapter:
    """A section, with its puzzles in order."""

    name: str
    entries: tuple[Entry, ...]
    per_page: int | None = None
    section: int = 0  # its place in the recipe, from 1


def select(recipe: Recipe, jobs: int | None, timeout: float | None) -> list[Chapter]:
    """Read or generate each section's puzzles, and return the chapters in the recipe's order."""
    selector = _Selector(recipe, PATIENCE_SECONDS if timeout is None else timeout)
    chance = Chance(recipe.seed or 0)
    # Only sections of puzzles draw a seed, so that adding pages changes no puzzle.
    work = [(n, each, chance.word()) for n, each in enumerate(recipe.sections, 1) if not each.pages]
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


class _Selector:
    """Accepts puzzles that are new to this book and to the excluded files, and notes faults."""

    def __init__(self, recipe: Recipe, timeout: float) -> None:
        self.faults: list[LoshuError] = []
        self._timeout, self._taken = timeout, 0
        self._known: dict[tuple[Kind, str], tuple[BasePuzzle, str]] = {}  # with its place
        self._twins = defaultdict[tuple[Kind, str], list[BasePuzzle]](list)  # all of an id
        self._with_grids: set[Kind] = set()  # those of which a full grid is excluded
        # A Latin square in text looks like a magic one, so the book's own family decides.
        stated = set(filter(None, map(Section.stated_kind, recipe.sections)))
        for path in files_in(recipe.exclude, with_lists=True):
            for family, line, puzzle in puzzles_in(path, likely=stated):
                if isinstance(puzzle, LoshuError):
                    raise puzzle.at(str(path), line)
                key = family, _id_of(family, puzzle)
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
        for path, family, line, puzzle in offered:
            try:
                if isinstance(puzzle, LoshuError):
                    raise puzzle
                place = _("{path}, line {line}").format(path=path, line=line) if line else str(path)
                entry = self._entry(family, puzzle, place)
                is_used = section.count and self._is_used(entry, entries)
                if not is_used and (section.pictures or grade in (None, entry.grade)):
                    entries.append(self._take(entry, self._may_repeat(entry)))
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
        options = family.pages.defaults(section.options) | section.options
        known = [each for key, twins in self._twins.items() if key[0] == family for each in twins]
        if not family.family:
            return self._games(family, section, known, seed)
        made = family.generate(
            section.count, exclude=known, seed=seed, jobs=jobs, timeout=self._timeout, **options
        )
        new = (self._entry(family, each.puzzle, _("this book"), each) for each in made)
        entries = [self._take(entry, may_repeat=options.get("repeats", False)) for entry in new]
        if shortage := made.shortage():
            raise IllegalError(shortage)
        if len(entries) != section.count:
            cause = _("time ran out with {n} of {count} puzzles")
            raise UnfinishedError(cause.format(n=len(entries), count=section.count))
        return entries

    def _games(
        self, kind: Kind, section: Section, known: list[BasePuzzle], seed: int
    ) -> list[Entry]:
        wishes = {"count": section.count, "exclude": known, "seed": seed, "timeout": self._timeout}
        try:
            made = list(kind.generate(**section.options, **wishes))
        except OutOfTime:
            raise UnfinishedError(_("time ran out before the position was solved")) from None
        return [self._take(self._entry(kind, each, _("this book"))) for each in made]

    def refuse_faults(self) -> None:
        """Raise RefusedError if any fault was noted."""
        if self.faults:
            first = self.faults[0]
            refusal = RefusedError(first.cause, first.file, first.line)
            refusal.faults = tuple(self.faults)
            raise refusal

    def _read(self, path: Path | HeldFile, section: Section) -> Iterator[Found]:
        """Yield the puzzles of one file of the section, or the one that a picture makes."""
        stated = section.stated_kind()
        try:
            if section.files:
                yield from (each for each in puzzles_in(path, stated) if stated in (None, each[0]))
                return
            title = Path(path.name).stem.replace("_", " ") if isinstance(path, HeldFile) else None
            made = nonogram.from_image(path, title=title, timeout=self._timeout, **section.options)
            if made.timed_out:
                raise UnfinishedError(_("time ran out before the picture became a puzzle"))
            yield kind_named("nonogram"), 0, made.puzzle
        except LoshuError as error:
            yield kind_named("nonogram"), 0, error

    def _entry(
        self, kind: Kind, puzzle: BasePuzzle, origin: str, made: _Made | None = None
    ) -> Entry:
        """Solve and rate a puzzle, or raise if it is not fit to print."""
        if not (family := kind.family):
            if puzzle.to_json()["timed_out"]:
                raise UnfinishedError(_("time ran out before the position was solved"))
            kind.pages.answer(puzzle, ())
            return Entry(kind, puzzle, (), _id_of(kind, puzzle), None, None, origin)
        solution = _unique_solution(family, puzzle, self._timeout)
        rated: _Made | Rating | None = made if made and made.grade else None
        if family.teacher and not rated:
            rated = family.teacher.rate(puzzle, timeout=self._timeout)
            if rated.timed_out:
                cause = _("time ran out before {puzzle} was rated")
                raise UnfinishedError(cause.format(puzzle=_name_of(puzzle)))
        rating, grade = (rated.rating, rated.grade) if rated else (None, None)
        puzzle = puzzle.unplayed(solution)
        id = made.id if made else _id_of(kind, puzzle)
        require_grid(family.pages.answer(puzzle, solution))
        return Entry(kind, puzzle, solution, id, rating, grade, origin)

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
        id = _id_of(entry.kind, entry.puzzle.filled(entry.solution))
        return self._known.get((entry.kind, id), (None, None))[1]

    def _take(self, entry: Entry, may_repeat: bool = False) -> Entry:
        """Add a puzzle to the book. Unless it `may_repeat`, raise if an equivalent one is known."""
        key = entry.kind, entry.id
        if not may_repeat and (twin := self._known.get(key)):
            is_copy = any(_look_alike(each, entry.puzzle) for each in self._twins[key])
            cause = (
                _("{puzzle} repeats the one in {place}")
                if is_copy
                else _("{puzzle} is a disguised copy of the one in {place}")
            )
            raise IllegalError(cause.format(puzzle=_name_of(entry.puzzle), place=twin[1]))
        if not may_repeat and (place := self._excluded_grid(entry)):
            cause = _("the solution of {puzzle} is the grid in {place}")
            raise IllegalError(cause.format(puzzle=_name_of(entry.puzzle), place=place))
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


def _unique_solution(family: AnyFamily, puzzle: BasePuzzle, timeout: float) -> Grid:
    """Return the only solution, or raise an error that says what is wrong with the puzzle."""
    result, called = family.library.solve(puzzle, timeout=timeout), _name_of(puzzle)
    if result.verdict_as_read:
        cause = _("{puzzle} is not unique without what was {unread}")
        raise IllegalError(cause.format(puzzle=called, unread=unread_remark(puzzle.unread)))
    if puzzle.doubtful and is_in_doubt(puzzle):  # a wrong clue in print can't be taken back
        cause = _("{puzzle} is {unread}")
        raise IllegalError(
            cause.format(puzzle=called, unread=unread_remark(puzzle.unread))
        ).advising(_("if those are right, convert it to a text format first"))
    if result.verdict is Verdict.UNKNOWN:
        cause = _("time ran out before {puzzle} was proved unique")
        raise UnfinishedError(cause.format(puzzle=called))
    if not result.solution:
        cause = (
            _("{puzzle} has no solution")
            if result.verdict is Verdict.NONE
            else _("{puzzle} has more than one solution")
        )
        advice = _("`loshu {family} check` says why").format(family=family.name)
        raise IllegalError(cause.format(puzzle=called)).advising(advice)
    if puzzle.givens == result.solution:
        raise IllegalError(_("{puzzle} has no empty cell").format(puzzle=called))
    stated = puzzle.solution or result.solution
    rows = zip(stated, result.solution, strict=True)
    if any(a not in (None, b) for pair in rows for a, b in zip(*pair, strict=True)):
        cause = _("the solution that the file gives for {puzzle} is wrong")
        raise IllegalError(cause.format(puzzle=called))
    return result.solution


def _id_of(kind: Kind, puzzle: BasePuzzle) -> str:
    return kind.family.library.puzzle_id(puzzle) if kind.family else str(puzzle.to_json()["id"])


def _look_alike(one: BasePuzzle, other: BasePuzzle) -> bool:
    return one.figure().panels == other.figure().panels


def _name_of(puzzle: BasePuzzle) -> str:
    title = puzzle.credits.title
    return _("the puzzle {title}").format(title=quoted(title)) if title else _("the puzzle")
