"""One row or column of a puzzle, as a step names, describes and cites it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from loshu.core.bits import members
from loshu.core.cell import Cell
from loshu.core.messages import _, listed, ngettext
from loshu.core.stored import Record
from loshu.nonogram.clues import Clue, Line
from loshu.nonogram.explaining.line_state import (
    LineState,
    Masks,
    line_state_of,
    span,
    spans,
    values_at,
)
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.step import Candidate


def value_name(puzzle: Puzzle, value: int, cells: int = 1) -> str:
    """Name a value as "blank", "filled" or a colour. Some languages inflect it by `cells`."""
    if value == 0:
        return _("blank")
    if puzzle.colours == 1:
        return ngettext("filled", "filled", cells)
    return _("colour {symbol}").format(symbol=puzzle.symbols[value])


def look_at(line: Line) -> str:
    text = _("Look at row {number}.") if line.kind == "row" else _("Look at column {number}.")
    return text.format(number=line.number + 1)


@dataclass(frozen=True)
class LineView:
    """A line of a puzzle, with the phrases that name its cells and its runs."""

    puzzle: Puzzle
    line: Line
    masks: Masks = ()  # what is known of its cells, where a sentence or a picture needs that

    @property
    def clue(self) -> Clue:
        clues = self.puzzle.rows if self.line.kind == "row" else self.puzzle.columns
        return clues[self.line.number]

    @property
    def size(self) -> int:
        return self.puzzle.width if self.line.kind == "row" else self.puzzle.height

    @property
    def state(self) -> LineState:
        return line_state_of(self.clue, self.size, self.masks)

    def cell(self, place: int) -> Cell:
        number = self.line.number
        return Cell(number, place) if self.line.kind == "row" else Cell(place, number)

    def place(self, cell: Cell) -> int:
        return cell.column if self.line.kind == "row" else cell.row

    def cells(self, mask: int) -> str:
        """Name the cells of a mask, as in "r3c1, r3c2 and r3c5–r3c9"."""
        parts: list[object] = []
        for start, stop in spans(mask):
            cells = [self.cell(place) for place in range(start, stop)]
            parts += cells if len(cells) < 3 else [f"{cells[0]}–{cells[-1]}"]
        return listed(parts)

    def run(self, index: int) -> str:
        """Name a run by its length, and by its place in the clue if another is just like it."""
        name = self.puzzle.spell(self.clue[index : index + 1])
        if self.clue.count(self.clue[index]) == 1:
            return name
        return _("{run} (no. {place} in the clue)").format(run=name, place=index + 1)

    def opening(self) -> str:
        """Return the sentence that states the line's clue."""
        text = _("{line} has the clue {clue}.")
        return text.format(line=self.line.words(), clue=self.puzzle.spell(self.clue))

    def conclusion(self, place: Iterable[Candidate], remove: Iterable[Candidate]) -> str:
        """Return the sentence that says what a step finds in this line."""
        parts = []
        for cells, value, n in self._by_value(place):
            text = ngettext("{cells} is {value}", "{cells} are {value}", n)
            parts.append(text.format(cells=cells, value=value))
        for cells, value, n in self._by_value(remove):
            text = ngettext("{cells} is not {value}", "{cells} are not {value}", n)
            parts.append(text.format(cells=cells, value=value))
        return _("So {findings}.").format(findings="; ".join(parts))

    def _by_value(self, candidates: Iterable[Candidate]) -> Iterator[tuple[str, str, int]]:
        """Yield the names of each value's cells and of the value, and how many cells."""
        ordered = sorted(candidates, key=lambda candidate: (not candidate.value, candidate.value))
        for value, group in groupby(ordered, lambda candidate: candidate.value):
            mask = sum(1 << self.place(cell) for cell, _value in group)
            count = mask.bit_count()
            yield self.cells(mask), value_name(self.puzzle, value, count), count

    def clash(self) -> str:
        """Say why the runs have no placement."""
        return f"{self.opening()} {self._obstacle(self.state)}"

    def _obstacle(self, state: LineState) -> str:
        for start, stop, colour in state.filled():
            cells = self.cells(span(start, stop))
            if all(run.colour != colour for run in state.clue):
                return _("But it has no run for {cells}.").format(cells=cells)
            if all(run.length < stop - start for run in state.clue if run.colour == colour):
                text = _("But none of its runs is long enough to cover {cells}.")
                return text.format(cells=cells)
        if state.clue_alone().kept is None:
            return _("But the line is too short for that.")
        if state.ignoring_filled().kept is not None:
            text = _("But there is no way to place its runs that covers {cells}.")
            return text.format(cells=self.cells(_uncoverable(state)))
        if self.puzzle.colours > 1:
            return _("But the cells that can still take its colours leave no room for its runs.")
        text = _("But with {cells} blank, there is no room for its runs.")
        return text.format(cells=self.cells(span(0, state.size) & ~state.masks[1]))

    def to_json(self) -> Record:
        """Return the line as a premise. A known cell is a value, and an open one a list or None."""
        known: list[int | list[int] | None] = []
        for place in range(self.size):
            values = values_at(self.masks, place)
            is_free = len(values) == len(self.masks)
            known.append(values[0] if len(values) == 1 else None if is_free else values)
        return {"line": str(self.line), "clue": self.puzzle.clue_to_json(self.clue), "known": known}


def _uncoverable(state: LineState) -> int:
    """Return filled cells that the runs can't all cover, though they can cover any fewer."""
    for place in members(span(0, state.size) & ~state.masks[0]):
        weaker = state.with_masks((state.masks[0] | 1 << place, *state.masks[1:]))
        if weaker.kept is None:
            state = weaker
    return span(0, state.size) & ~state.masks[0]
