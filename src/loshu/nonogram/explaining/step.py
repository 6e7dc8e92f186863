"""The two kinds of step: one that reads a single line, and a contradiction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw.scene import Scene
from loshu.nonogram.clues import Line
from loshu.nonogram.explaining import lanes, step_picture
from loshu.nonogram.explaining.position import Snapshot
from loshu.nonogram.explaining.strip import May, Strip, places, strip_of, values_at
from loshu.nonogram.explaining.techniques import LINE_TECHNIQUES, TECHNIQUES
from loshu.nonogram.explaining.techniques.reason import LineTechnique, Reason, extremes, losses
from loshu.nonogram.explaining.wording import Words, look_at, value_name
from loshu.nonogram.puzzle import Puzzle
from loshu.steps import step
from loshu.steps.step import Candidate, records

_BY_ID = {technique.id: technique for technique in TECHNIQUES}
_LINE_BY_ID = {technique.id: technique for technique in LINE_TECHNIQUES}


class Known(NamedTuple):
    """A line, and what is known of its cells."""

    line: Line
    may: May

    def strip(self, puzzle: Puzzle) -> Strip:
        size = puzzle.width if self.line.kind == "row" else puzzle.height
        return strip_of(Words(puzzle, self.line).clue, size, self.may)

    def clash(self, puzzle: Puzzle) -> str:
        return Words(puzzle, self.line).clash(self.strip(puzzle))


def _premise(puzzle: Puzzle, line: Line, strip: Strip) -> Record:
    def cited(place: int) -> int | list[int] | None:
        values = values_at(strip.may, place)
        return values[0] if len(values) == 1 else None if len(values) == len(strip.may) else values

    known = [cited(place) for place in range(strip.size)]
    return {"line": str(line), "clue": puzzle.clue_to_json(strip.clue), "known": known}


@dataclass(frozen=True, kw_only=True)
class Step(step.Step):
    """`place` has the cells that it settles, and `remove` the colours that the others lose."""

    puzzle: Puzzle = field(repr=False)
    before: Snapshot = field(repr=False)

    @property
    def name(self) -> str:
        return _BY_ID[self.technique].name()

    def _nested_json(self) -> Record:
        """Its words are already in the text of the step around it."""
        return {
            "technique": self.technique,
            "premises": self.premises,
            "place": records(self.place),
            "remove": records(self.remove),
        }


@dataclass(frozen=True, kw_only=True)
class LineStep(Step):
    known: Known = field(repr=False)
    reasons: tuple[Reason, ...] = field(repr=False)

    @property
    def line(self) -> Line:
        return self.known.line

    @property
    def _row(self) -> LineTechnique:
        return _LINE_BY_ID[self.technique]

    def _cited(self) -> Strip:
        return self._row.cites(self.known.strip(self.puzzle))

    @property
    def where(self) -> str:
        return look_at(self.line)

    def sentences(self) -> Iterator[str]:
        words = Words(self.puzzle, self.line)
        why = self._row.tell(self._cited(), self.reasons, words)
        result = words.conclusion(self.place, self.remove)
        yield " ".join([words.opening(), *why, *self._reminder(words), result])

    def _reminder(self, words: Words) -> Iterator[str]:
        """A cell may be settled by the loss of one colour, because it has lost the others."""
        colours, may = {run.colour for run in words.clue}, self.known.may
        settled = sum(1 << words.place(cell) for cell, _value in self.place)
        if (
            len(colours) > 1
            and self.technique != "overlap"
            and (narrowed := sum({1 << at for c in colours for at in places(settled & ~may[c])}))
        ):
            text = _("Other colours are already ruled out in {cells}.")
            yield text.format(cells=words.cells(narrowed))

    @property
    def premises(self) -> list[Record]:
        strip = self._cited()
        first, last = ([start + 1 for start in starts] for starts in extremes(strip))
        return [_premise(self.puzzle, self.line, strip) | {"earliest": first, "latest": last}]

    def scenes(self) -> tuple[Scene, ...]:
        puzzle, strip = self.puzzle, self.known.strip(self.puzzle)
        after = tuple(map(int.__xor__, strip.may, losses(self.reasons, strip.may)))
        shown = [
            lanes.cells(puzzle, "?", strip.may, strip.size),
            *lanes.placements(puzzle, self._cited(), self._row.shows(self._cited())),
            lanes.cells(puzzle, "=", after, strip.size, before=strip.may),
            *lanes.colours(puzzle, strip, self._cited().may, after),
        ]
        return (step_picture.of_line(puzzle, self.before, self.line, self.place, shown),)

    def glance(self) -> Scene:
        return step_picture.glance(self.puzzle, self.before, [self.line])


@dataclass(frozen=True, kw_only=True)
class Contradiction(Step):
    assume: Candidate
    steps: tuple[Step, ...] = field(repr=False)  # what follows from the assumption
    clash: Known = field(repr=False)

    @property
    def where(self) -> str:
        return _("Look at {cell}.").format(cell=self.assume.cell)

    def sentences(self, prefix: str = "") -> Iterator[str]:
        """The parts of part 2 are numbered 2.1, 2.2 and so on."""
        cell, value = self.assume.cell, value_name(self.puzzle, self.assume.value)
        yield _("Suppose that {cell} is {value}.").format(cell=cell, value=value)
        for number, inner in enumerate(self.steps, 1):
            label = f"{prefix}{number}"
            if isinstance(inner, Contradiction):
                first, *rest = inner.sentences(f"{label}.")
            else:
                first, *rest = inner.sentences()
            yield f"  ({label}) {inner.name}. {first}"
            yield from (f"  {sentence}" for sentence in rest)
        yield f"  {self.clash.clash(self.puzzle)}"
        result = Words(self.puzzle, Line("row", cell.row)).conclusion(self.place, self.remove)
        yield f"{_('That is impossible.')} {result}"

    @property
    def premises(self) -> list[Record]:
        premise = {
            "assume": self.assume.to_json() | {"holds": True},
            "steps": [inner._nested_json() for inner in self.steps],
            "clash": _premise(self.puzzle, self.clash.line, self.clash.strip(self.puzzle)),
        }
        return [premise]

    def scenes(self) -> tuple[Scene, ...]:
        chain = [(self.assume,), *(inner.place for inner in self.steps)]
        strip = self.clash.strip(self.puzzle)
        broken = [
            lanes.cells(self.puzzle, "!", strip.may, strip.size),
            *lanes.colours(self.puzzle, strip, strip.may, strip.may),
        ]
        return step_picture.of_chain(self.puzzle, self.before, chain, self.clash.line, broken)

    def glance(self) -> Scene:
        return step_picture.glance(self.puzzle, self.before, [self.assume.cell])
