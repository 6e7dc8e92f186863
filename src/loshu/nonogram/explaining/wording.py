"""How the sentences of a step name cells, runs and colours."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from loshu.core.cell import Cell
from loshu.core.messages import _, listed, ngettext
from loshu.nonogram.clues import Clue, Line
from loshu.nonogram.explaining.strip import Strip, places, span, spans
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.step import Candidate


def value_name(puzzle: Puzzle, value: int, cells: int = 1) -> str:
    if value == 0:
        return _("blank")
    if puzzle.colours == 1:
        return ngettext("filled", "filled", cells)
    return _("colour {symbol}").format(symbol=puzzle.symbols[value])


def look_at(line: Line) -> str:
    text = _("Look at row {number}.") if line.kind == "row" else _("Look at column {number}.")
    return text.format(number=line.number + 1)


@dataclass(frozen=True)
class Words:
    """For one line."""

    puzzle: Puzzle
    line: Line

    @property
    def clue(self) -> Clue:
        clues = self.puzzle.rows if self.line.kind == "row" else self.puzzle.columns
        return clues[self.line.number]

    def cell(self, place: int) -> Cell:
        number = self.line.number
        return Cell(number, place) if self.line.kind == "row" else Cell(place, number)

    def place(self, cell: Cell) -> int:
        return cell.column if self.line.kind == "row" else cell.row

    def cells(self, mask: int) -> str:
        """As in "r3c1, r3c2 and r3c5-r3c9"."""
        parts: list[object] = []
        for start, stop in spans(mask):
            cells = [self.cell(place) for place in range(start, stop)]
            parts += cells if len(cells) < 3 else [f"{cells[0]}–{cells[-1]}"]
        return listed(parts)

    def run(self, index: int) -> str:
        """Its length, and its place in the clue if it has a twin."""
        name = self.puzzle.spell(self.clue[index : index + 1])
        if self.clue.count(self.clue[index]) == 1:
            return name
        return _("{run} (no. {place} in the clue)").format(run=name, place=index + 1)

    def opening(self) -> str:
        text = _("{line} has the clue {clue}.")
        return text.format(line=self.line.words(), clue=self.puzzle.spell(self.clue))

    def conclusion(self, place: Iterable[Candidate], remove: Iterable[Candidate]) -> str:
        parts = [
            ngettext("{cells} is {value}", "{cells} are {value}", n).format(cells=c, value=v)
            for c, v, n in self._by_value(place)
        ] + [
            ngettext("{cells} is not {value}", "{cells} are not {value}", n).format(
                cells=c, value=v
            )
            for c, v, n in self._by_value(remove)
        ]
        return _("So {findings}.").format(findings="; ".join(parts))

    def _by_value(self, candidates: Iterable[Candidate]) -> Iterator[tuple[str, str, int]]:
        ordered = sorted(candidates, key=lambda candidate: (not candidate.value, candidate.value))
        for value, group in groupby(ordered, lambda candidate: candidate.value):
            mask = sum(1 << self.place(cell) for cell, _value in group)
            count = mask.bit_count()
            yield self.cells(mask), value_name(self.puzzle, value, count), count

    def clash(self, strip: Strip) -> str:
        """Why the runs have no placement."""
        return f"{self.opening()} {self._obstacle(strip)}"

    def _obstacle(self, strip: Strip) -> str:
        for start, stop, colour in strip.filled():
            if all(run.colour != colour for run in strip.clue):
                return _("But it has no run for {cells}.").format(
                    cells=self.cells(span(start, stop))
                )
            if all(run.length < stop - start for run in strip.clue if run.colour == colour):
                text = _("But none of its runs is long enough to cover {cells}.")
                return text.format(cells=self.cells(span(start, stop)))
        everywhere = span(0, strip.size)
        if strip.knowing((everywhere,) * len(strip.may)).kept is None:
            return _("But the line is too short for that.")
        if strip.without_duties().kept is not None:
            text = _("But there is no way to place its runs that covers {cells}.")
            return text.format(cells=self.cells(_uncoverable(strip)))
        if self.puzzle.colours > 1:
            return _("But the cells that can still take its colours leave no room for its runs.")
        text = _("But with {cells} blank, there is no room for its runs.")
        return text.format(cells=self.cells(everywhere & ~strip.may[1]))


def _uncoverable(strip: Strip) -> int:
    """Filled cells that the runs can't all cover, though they can cover any fewer."""
    for place in places(span(0, strip.size) & ~strip.may[0]):
        if (eased := strip.knowing((strip.may[0] | 1 << place, *strip.may[1:]))).kept is None:
            strip = eased
    return span(0, strip.size) & ~strip.may[0]
