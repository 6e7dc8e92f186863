"""What `check` finds, as data, JSON and sentences."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from loshu.core.cell import Cell, Grid
from loshu.core.frozen import frozen
from loshu.core.messages import _, listed, ngettext, some
from loshu.core.outcome import Checked
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict
from loshu.draw.scene import Figure, Scene
from loshu.nonogram import picture
from loshu.nonogram.clues import Clue, Line
from loshu.nonogram.puzzle import Puzzle
from loshu.nonogram.solver import Result
from loshu.nonogram.switching import Component

_SENTENCES_OF_A_KIND = 6


class Overflow(NamedTuple):
    """A clue that needs more cells than its line has."""

    line: Line
    needs: int
    has: int


class Total(NamedTuple):
    """A colour whose cells the rows and the columns count differently."""

    colour: int
    rows: int
    columns: int

    def sentence(self, puzzle: Puzzle) -> str:
        text = _("The rows add up to {rows} and the columns to {columns}.")
        if puzzle.colours > 1:
            text = _("In colour {colour}, the rows add up to {rows} and the columns to {columns}.")
        name = f"{puzzle.symbols[self.colour]} ({puzzle.palette[self.colour]})"
        return text.format(colour=name, rows=self.rows, columns=self.columns)


class Typo(NamedTuple):
    """A correction: with this clue, which differs in one number, the puzzle has this verdict."""

    line: Line
    clue: Clue
    verdict: Verdict


class Marking(NamedTuple):
    """Whether an answer, a goal picture or a player's work is right, and where it is wrong."""

    right: bool
    wrong: tuple[Cell, ...]  # against the one solution, or else against the given cells
    lines: tuple[Line, ...]  # whose clues it does not fit

    def faults(self, is_unfinished: bool) -> Iterator[str]:
        if self.lines:
            yield _("It does not fit the clues of {lines}.").format(lines=some(self.lines))
        if self.wrong:
            yield _("Wrong: {cells}.").format(cells=some(self.wrong))


@frozen()
class Report(Checked[Puzzle, Marking], Result):
    """A verdict with its reasons."""

    stalled: tuple[Cell, ...] | None = None  # open after line logic, unless that fails
    needs: Literal["line", "probing", "search"] | None = None
    components: tuple[Component, ...] | None = None
    too_long: tuple[Overflow, ...] | None = None
    totals: tuple[Total, ...] | None = None
    conflict: tuple[Line | Cell, ...] | None = None
    typos: tuple[Typo, ...] | None = None

    @property
    def line_solvable(self) -> bool:
        return self.stalled == ()

    def to_json(self) -> Record:
        names = "line_solvable", "needs", "stalled", "conflict", "components", "too_long", "totals"
        record = super().to_json() | fields_of(self, *names)
        if self.typos is not None:
            record["typos"] = [
                {"line": str(line), "clue": self.puzzle.clue_to_json(clue), "verdict": verdict}
                for line, clue, verdict in self.typos
            ]
        return record

    def figure(self) -> Figure:
        return picture.figure(self.puzzle, self._scenes(), self.sentences())

    def _scenes(self) -> list[Scene]:
        puzzle = self.puzzle
        if self.answer:  # don't give the solution away to someone still solving
            return [picture.with_clues(puzzle, puzzle.givens, self.answer.lines)]
        if self.verdict is Verdict.NONE:
            suspects = [typo.line for typo in self.typos or ()] or self.conflict or ()
            return [picture.with_clues(puzzle, puzzle.givens, suspects)]
        scenes = self.scenes()
        if self.solution and self.stalled:
            scenes.append(self._hiding(self.stalled, _("Where line logic stalls")))
        elif self.open and len(self.open) > len(self.differences()):
            scenes.append(self._hiding(self.open, _("The cells that vary")))
        return scenes

    def _hiding(self, cells: Iterable[Cell], label: str) -> Scene:
        """Draw the first solution, with these cells shown as unknown."""
        hidden = set(cells)
        grid: Grid = tuple(
            tuple(None if (r, c) in hidden else value for c, value in enumerate(row))
            for r, row in enumerate(self.solutions[0])
        )
        return picture.alone(self.puzzle, grid, label=label)

    def findings(self) -> Iterator[str]:
        yield from self._unique()
        yield from self._multiple()
        yield from self._causes()
        yield from self._typos()

    def _unique(self) -> Iterator[str]:
        if self.solution and self.stalled:
            text = _("Line logic stalls with {n} of the {total} cells open.")
            yield text.format(n=len(self.stalled), total=self.puzzle.width * self.puzzle.height)
        if self.needs == "line":
            yield _("Line logic alone solves it.")
        elif self.needs == "probing":
            yield _("Probing solves it: assume one cell, and follow line logic from there.")
        elif self.needs == "search":
            yield _("Probing one cell at a time stalls too, so it takes search.")

    def _multiple(self) -> Iterator[str]:
        wording = {
            "elementary": _("An elementary component switches: the 2×2 at {cells}."),
            "isolated": _("An isolated component switches, whatever the rest holds: {cells}."),
            "larger": _("A larger component of {n} cells switches: {cells}."),
        }
        components = self.components or ()
        yield from _first_few(
            wording[kind].format(n=len(c), cells=some(c)) for kind, c in components
        )
        yield from self.open_sentences()

    def _causes(self) -> Iterator[str]:
        text = _("{line} has {has} cells, but its clue {clue} needs {needs}.")
        yield from _first_few(
            text.format(line=line.words(), has=has, clue=self._quoted(line), needs=needs)
            for line, needs, has in self.too_long or ()
        )
        yield from (total.sentence(self.puzzle) for total in self.totals or ())
        if self.conflict and not self.too_long:
            text = _("These {n} clues can't all hold, though any fewer can: {clues}.")
            yield text.format(n=len(self.conflict), clues=listed(self.conflict))

    def _quoted(self, line: Line, clue: Clue | None = None) -> str:
        """Write a clue in quotation marks: by default, the line's own."""
        clues = self.puzzle.rows if line.kind == "row" else self.puzzle.columns
        return f'"{self.puzzle.spell(clues[line.number] if clue is None else clue)}"'

    def _typos(self) -> Iterator[str]:
        if self.typos == () and self.totals:
            yield _("No change of a single number was found that mends it.")
        wording = {
            Verdict.UNIQUE: _(
                "{line} should perhaps be {new}, not {old}: that gives one solution."
            ),
            Verdict.MULTIPLE: _("{line} could be {new}, not {old}: that gives several solutions."),
        }
        yield from _first_few(
            wording[verdict].format(
                line=line.words(), new=self._quoted(line, clue), old=self._quoted(line)
            )
            for line, clue, verdict in self.typos or ()
        )

    def marking_words(self) -> dict[str, tuple[str, str]]:
        goal = _("The goal picture fits the clues."), _("The goal picture is not a solution.")
        return super().marking_words() | {"stated_solution": goal}


def _first_few(sentences: Iterable[str]) -> Iterator[str]:
    """Yield the first few sentences, and then say how many more there are."""
    rest = iter(sentences)
    yield from islice(rest, _SENTENCES_OF_A_KIND)
    if more := len(list(rest)):
        text = ngettext("There is {n} more of these.", "There are {n} more of these.", more)
        yield text.format(n=more)
