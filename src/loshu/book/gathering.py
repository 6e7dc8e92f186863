"""From a recipe's sections to chapters of puzzles, each proved unique and new."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from loshu import nonogram
from loshu.book import artwork
from loshu.book.entry import Chapter, Entry
from loshu.book.files import puzzles_in
from loshu.book.folders import files_in
from loshu.book.recipe import Recipe, Section
from loshu.book.recipe_file import in_section
from loshu.core.cell import Grid
from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, LimitError, LoshuError, quoted
from loshu.core.limits import MAX_BOOK_PUZZLES
from loshu.core.messages import _
from loshu.core.verdict import Verdict
from loshu.families import MODULES, AnyFamily, family_named
from loshu.io.puzzle import BasePuzzle
from loshu.steps.rating import Rating
from loshu.verbs.generated import Generated
from loshu.verbs.sequence import PATIENCE_SECONDS

_MOST_FAULTS = 20


class RefusedError(IllegalError):
    """Some puzzles are unreadable, invalid or repeated. `faults` has an error for each."""

    faults: tuple[LoshuError, ...] = ()


class UnfinishedError(LoshuError):
    """Time ran out on a puzzle."""


def gather(recipe: Recipe, jobs: int | None, timeout: float | None) -> list[Chapter]:
    pile = _Pile(recipe, PATIENCE_SECONDS if timeout is None else timeout)
    chance = Chance(recipe.seed or 0)
    work = [(n, section, chance.word()) for n, section in enumerate(recipe.sections, 1)]
    chapters = {}
    # Generated sections come last, so that they avoid the puzzles of all the others.
    for number, section, seed in sorted(work, key=lambda job: job[1].is_generated):
        with in_section(number, section.name, recipe.file):
            if not section.is_generated:
                entries = pile.chosen(section)
            elif not pile.faults:
                entries = pile.generated(section, seed, jobs)
            else:
                break
        chapters[number] = _chapters(section, entries, section.per_page or recipe.per_page)
    pile.refuse_faults()
    return [chapter for number in sorted(chapters) for chapter in chapters[number]]


def _chapters(section: Section, entries: list[Entry], per_page: int | None) -> list[Chapter]:
    """A section with no name becomes one for each family and grade."""
    if not section.keep_order:
        entries = sorted(entries, key=lambda e: ([*MODULES].index(e.family.name), e.difficulty()))
    if section.name:
        return [Chapter(section.name, tuple(entries), per_page)]

    def name(entry: Entry) -> str:
        if not entry.grade or section.keep_order:
            return entry.family.pages.heading()
        text = _("{family}: {grade}")
        return text.format(family=entry.family.pages.heading(), grade=entry.grade.word())

    return [Chapter(key, tuple(group), per_page) for key, group in groupby(entries, name)]


class _Pile:
    """The puzzles so far, and those of earlier volumes, each under its family and id."""

    def __init__(self, recipe: Recipe, timeout: float) -> None:
        self.faults: list[LoshuError] = []
        self._timeout = timeout
        self._taken: dict[tuple[AnyFamily, str], tuple[BasePuzzle, str]] = {}
        self._excluded: dict[tuple[AnyFamily, str], tuple[BasePuzzle, str]] = {}
        self._with_grids: set[AnyFamily] = set()  # those of which a full grid is excluded
        # A Latin square in text looks like a magic one, so the book's own family decides.
        stated = set(filter(None, map(Section.stated_family, recipe.sections)))
        for path in files_in(recipe.exclude, with_lists=True):
            for family, line, puzzle in puzzles_in(path, likely=stated):
                if isinstance(puzzle, LoshuError):
                    raise puzzle.at(str(path), line)
                key = family, family.library.puzzle_id(puzzle)
                self._excluded[key] = puzzle, f"{path}, line {line}, which is excluded"
                if puzzle.is_full and not family.pages.is_picture:
                    self._with_grids.add(family)

    def chosen(self, section: Section) -> list[Entry]:
        """With a count, the first that will do, so that one collection can fill many volumes."""
        entries, grade = list[Entry](), section.options.get("grade")
        for family, path, line, puzzle in self._offered(section):
            try:
                if isinstance(puzzle, LoshuError):
                    raise puzzle
                entry = self._entry(family, puzzle, f"{path}, line {line}" if line else str(path))
                is_used = section.count and self._is_spent(entry, entries)
                if not is_used and (section.pictures or grade in (None, entry.grade)):
                    entries.append(self._take(entry))
            except LoshuError as error:
                self._note(error.at(str(path), line))
            if len(entries) == section.count:
                break
        if len(entries) < (section.count or 1) and not self.faults:
            kind = f"new {grade} puzzles" if grade else "new puzzles"
            raise IllegalError(f"there are {len(entries)} {kind}, not {section.count or 'any'}")
        return entries

    def generated(self, section: Section, seed: int, jobs: int | None) -> list[Entry]:
        family = family_named(section.family or "")
        known = (self._excluded | self._taken).items()
        made = family.library.generate(
            section.count,
            exclude=[puzzle for (own, _id), (puzzle, _place) in known if own is family],
            seed=seed,
            jobs=jobs,
            timeout=self._timeout,
            **section.options,
        )
        entries = [self._take(self._entry(family, each.puzzle, "this book", each)) for each in made]
        if shortage := made.shortage():
            raise IllegalError(shortage)
        if len(entries) != section.count:
            raise UnfinishedError(f"time ran out with {len(entries)} of {section.count} puzzles")
        return entries

    def refuse_faults(self) -> None:
        if self.faults:
            first = self.faults[0]
            refusal = RefusedError(first.cause, first.file, first.line)
            refusal.faults = tuple(self.faults)
            raise refusal

    def _offered(
        self, section: Section
    ) -> Iterator[tuple[AnyFamily, Path, int, BasePuzzle | LoshuError]]:
        for path in files_in(section.files):
            try:
                for family, line, puzzle in puzzles_in(path, section.stated_family()):
                    if section.stated_family() in (None, family):
                        yield family, path, line, puzzle
            except LoshuError as error:
                yield family_named("nonogram"), path, 0, error
        for path in files_in(section.pictures):
            try:
                made = nonogram.from_image(path, timeout=self._timeout, **section.options)
                late = UnfinishedError("time ran out before the picture became a puzzle")
                yield family_named("nonogram"), path, 0, late if made.timed_out else made.puzzle
            except LoshuError as error:
                yield family_named("nonogram"), path, 0, error

    def _entry(
        self,
        family: AnyFamily,
        puzzle: BasePuzzle,
        origin: str,
        made: Generated[BasePuzzle] | None = None,
    ) -> Entry:
        solution = _solution(family, puzzle, self._timeout)
        rated: Generated[BasePuzzle] | Rating | None = made if made and made.grade else None
        if family.teacher and not rated:
            rated = family.teacher.rate(puzzle, timeout=self._timeout)
            if rated.timed_out:
                raise UnfinishedError(f"time ran out before {_called(puzzle)} was rated")
        rating, grade = (rated.rating, rated.grade) if rated else (None, None)
        puzzle = puzzle.unplayed(solution)
        id = made.id if made else family.library.puzzle_id(puzzle)
        entry = Entry(family, puzzle, solution, id, rating, grade, origin)
        artwork.printable(family.pages.answer(puzzle, solution))
        return entry

    def _is_spent(self, entry: Entry, section: list[Entry]) -> bool:
        """In an earlier volume or section. Twice in one section is a fault of the file."""
        key = entry.family, entry.id
        is_known = key in self._excluded or key in self._taken or self._grid_of(entry)
        return bool(is_known) and all(entry.id != other.id for other in section)

    def _grid_of(self, entry: Entry) -> str | None:
        """The place of an excluded full grid that is equivalent to its solution."""
        if entry.family not in self._with_grids:
            return None
        id = entry.family.library.puzzle_id(entry.puzzle.changed(givens=entry.solution))
        return self._excluded.get((entry.family, id), (None, None))[1]

    def _take(self, entry: Entry) -> Entry:
        key = entry.family, entry.id
        if twin := self._taken.get(key) or self._excluded.get(key):
            is_copy = twin[0].figure().panels == entry.puzzle.figure().panels
            relation = "repeats" if is_copy else "is a disguised copy of"
            raise IllegalError(f"{_called(entry.puzzle)} {relation} the one in {twin[1]}")
        if place := self._grid_of(entry):
            raise IllegalError(f"the solution of {_called(entry.puzzle)} is the grid in {place}")
        if len(self._taken) == MAX_BOOK_PUZZLES:
            raise _FullError(f"a book holds at most {MAX_BOOK_PUZZLES:,} puzzles; set a `count`")
        self._taken[key] = entry.puzzle, entry.origin
        return entry

    def _note(self, fault: LoshuError) -> None:
        if isinstance(fault, UnfinishedError | _FullError):
            self.refuse_faults()
            raise fault
        self.faults.append(fault)
        if len(self.faults) == _MOST_FAULTS:
            self.refuse_faults()


class _FullError(LimitError):
    pass


def _solution(family: AnyFamily, puzzle: BasePuzzle, timeout: float) -> Grid:
    result, called = family.library.solve(puzzle, timeout=timeout), _called(puzzle)
    if result.verdict_as_read:
        unread = "; ".join(puzzle.unread)
        raise IllegalError(f"{called} is not unique without what was not read: {unread}")
    if result.verdict is Verdict.UNKNOWN:
        raise UnfinishedError(f"time ran out before {called} was proved unique")
    if not result.solution:
        fault = "no solution" if result.verdict is Verdict.NONE else "more than one solution"
        raise IllegalError(f"{called} has {fault}; `loshu {family.name} check` says why")
    if puzzle.givens == result.solution:
        raise IllegalError(f"{called} has no empty cell")
    stated = puzzle.solution or result.solution
    rows = zip(stated, result.solution, strict=True)
    if any(a not in (None, b) for pair in rows for a, b in zip(*pair, strict=True)):
        raise IllegalError(f"the solution that the file gives for {called} is wrong")
    return result.solution


def _called(puzzle: BasePuzzle) -> str:
    return f"the puzzle {quoted(puzzle.credits.title)}" if puzzle.credits.title else "the puzzle"
