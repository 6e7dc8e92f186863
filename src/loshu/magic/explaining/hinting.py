"""The verb `hint` for magic squares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Annotated, Any, Unpack

from loshu.core.cell import Cell, Grid
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.options import Option, Timeout
from loshu.core.stored import Record
from loshu.draw import number_squares
from loshu.draw.scene import Figure, Scene
from loshu.io.source import Text
from loshu.magic.explaining.explanation import require_small
from loshu.magic.explaining.ladder import TECHNIQUES, Technique, available, steps_from
from loshu.magic.explaining.position import Position
from loshu.magic.explaining.step import Step
from loshu.magic.formats import as_puzzle, takes_puzzle, under
from loshu.magic.fractions import in_json
from loshu.magic.options import Rules
from loshu.magic.puzzle import Puzzle
from loshu.magic.solver import find, result_of
from loshu.steps import hint as shared
from loshu.steps.hint import WHERE, WHOLE, All, Mistake, Strength, require_strength
from loshu.steps.techniques import Only, Without, chosen

Entries = Annotated[
    object,
    Option("GRID", "Your square so far, as a file or text.", is_source=True, is_for_one=True),
]


@dataclass(frozen=True)
class Hint(shared.Hint[Puzzle, Step]):
    """What `hint` found in a player's `grid`: the `mistakes`, or else the next `steps`."""

    grid: Grid = ()

    def after(self) -> Record:
        """Return the stored puzzle, with the `entries` that a magic Puzzle has no field for."""
        rows = zip(self.followed(self.grid), self.puzzle.givens, strict=True)
        entries = [
            [v if clue is None else None for v, clue in zip(*row, strict=True)] for row in rows
        ]
        return self.puzzle.to_json() | {"entries": entries}

    def mistake_sentences(self) -> Iterator[str]:
        if self.strength == WHERE:
            row = _("Row {number}").format(number=self.mistakes[0].cell.row + 1)
            yield _("Look here: {lines}.").format(lines=row)
            return
        for cell, _kind, value in self.mistakes:
            text = _("No solution has {value} in {cell} beside the clues and the right entries.")
            yield " ".join(
                [text.format(value=value, cell=cell), *islice(self._wrong_sums(cell), 1)]
            )

    def _wrong_sums(self, cell: Cell) -> Iterator[str]:
        """Yield a sentence for each full line through the cell that lacks the magic sum."""
        cells = tuple(chain.from_iterable(self.grid))
        played = replace(Position.of(self.puzzle), cells=cells, total=self.puzzle.total())
        for line in played.lines if played.total is not None else ():
            if (
                cell in map(played.cell, line.cells)
                and not played.blanks(line)
                and played.lack(line)
            ):
                text = _("{line} adds up to {held}, and not {sum}.")
                yield text.format(
                    line=played.name(line), held=played.held(line), sum=played.target(line)
                )

    def mistake_scene(self) -> Scene:
        rings = [] if self.strength == WHERE else [each.cell for each in self.mistakes]
        return number_squares.scene(self.grid, self.puzzle.givens, rings=rings)

    def figure(self) -> Figure:
        drawn = super().figure()
        if self.mistakes or self.steps or not self.grid:
            return drawn
        return replace(drawn, panels=(self.mistake_scene(),))

    def to_json(self) -> Record:
        return in_json(super().to_json())  # type: ignore[no-any-return]


def _entered(puzzle: Puzzle, entries: object) -> dict[int, Any]:
    """Return the player's numbers by cell. The clues need not be repeated."""
    hints = {"size": puzzle.size} if isinstance(entries, Text) else {}  # empty edges may hide it
    if (played := as_puzzle(entries, **hints)).size != puzzle.size:
        cause = _("the entries have order {size}, and the puzzle {wanted}")
        raise IllegalError(cause.format(size=played.size, wanted=puzzle.size))
    clues, values = puzzle.cells(), {}
    for at, value in enumerate(played.cells()):
        if value is not None and clues[at] not in (None, value):
            cause = _("the entries change the clue in {cell}")
            raise IllegalError(cause.format(cell=Position.of(puzzle).cell(at)))
        if value is not None and clues[at] is None:
            values[at] = value
    return values


def _mistakes(start: Position, entered: dict[int, Any], deadline: Deadline) -> Iterator[Mistake]:
    """Yield each entry that no solution has, together with the right entries before it."""
    puzzle = start.puzzle
    for at, value in entered.items():
        tried = puzzle.with_cells({at: value})
        if (puzzle.notation or not value % 1) and any(find(tried, 1, deadline)):
            puzzle = tried
        else:
            yield Mistake(start.cell(at), "entry", value)


def _next_steps(
    position: Position, rows: Sequence[Technique], every: bool, deadline: Deadline
) -> Iterator[Step]:
    """Yield steps that fill a cell. The sum only leads in, or it would be the hint for ever."""
    lead: tuple[str, ...] = ()
    for step in steps_from(position, rows, deadline):
        if not step.place:
            lead = tuple(step.sentences())
            continue
        others = available(step.position, rows, deadline) if every else ()
        seen = set()
        for each in chain([step], others):
            if each.place and each.place not in seen:
                seen.add(each.place)
                yield replace(each, lead=lead if each is step else ())
        return


@takes_puzzle
def hint(
    puzzle: Puzzle,
    *,
    strength: Strength = WHOLE,
    all: All = False,
    entries: Entries = None,
    only: Only = None,
    without: Without = None,
    timeout: Timeout = None,
    **rules: Unpack[Rules],
) -> Hint:
    """Return a `Hint` with the mistakes in a player's `entries` or else the easiest next step.

    `strength` is 1 for where to look, 2 for the technique and 3 for the whole step. `all` gives a
    step for each cell that has one. The other options are those of `explain`.

    >>> from loshu import magic
    >>> print(magic.hint("8 1 . / . . . / . . .", strength=1).text)
    Look here: Row 1.
    """
    require_strength(strength)
    puzzle, deadline = require_small(under(puzzle, rules)), Deadline(timeout)
    entered = {} if entries is None else _entered(puzzle, entries)
    position = (start := Position.of(puzzle)).with_values(entered)
    steps = _next_steps(position, chosen(TECHNIQUES, only, without), all, deadline)
    found = Hint(puzzle, result_of(puzzle, deadline).verdict, strength, grid=position.grid)
    mistakes = _mistakes(start, entered, deadline)
    return found.completed(mistakes, not position.blanks(), steps).with_grounds(puzzle)
