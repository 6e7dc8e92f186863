"""A Sudoku deduction with the position before it, so that it can tell and draw itself."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from loshu.core.messages import _, listed
from loshu.core.stored import Record
from loshu.draw.scene import Scene
from loshu.steps import step
from loshu.sudoku.explaining import step_picture
from loshu.sudoku.explaining.ladder import Rung
from loshu.sudoku.explaining.state import State
from loshu.sudoku.explaining.techniques import BY_ID
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.words import Words, cells_of, in_units


def words_for(state: State) -> Words:
    return Words(state.puzzle.symbols, state.layout, lambda id: BY_ID[id].tell)


@dataclass(frozen=True, kw_only=True)
class Step(step.Step):
    rating: float
    deduction: Deduction = field(repr=False)
    before: State = field(repr=False)

    @classmethod
    def of(cls, rung: Rung, before: State) -> "Step":
        deduction = rung.deduction
        return cls(
            technique=rung.technique.id,
            place=deduction.place,
            remove=deduction.remove,
            assumes_unique=deduction.deadly is not None,
            rating=rung.rating,
            deduction=deduction,
            before=before,
        )

    @property
    def name(self) -> str:
        return BY_ID[self.technique].name()

    @property
    def where(self) -> str:
        d = self.deduction
        units = list(dict.fromkeys(options.unit for options in d.options))
        if d.deadly:
            cells = d.deadly.cells
            if len(cells) == len(self.before.open):
                return _("Look at the empty cells that have more than two candidates.")
        elif d.cases and not d.options:
            return _("Start from {cell}.").format(cell=d.cases[0].assume.candidate.cell)
        elif all(units) and len(units) <= 4:
            return _("Look {in_units}.").format(in_units=in_units([u for u in units if u]))
        else:
            cells = tuple(cells_of(d.options))
        return _("Look at {cells}.").format(cells=listed(cells))

    def sentences(self) -> Iterator[str]:
        return words_for(self.before).tell(self.technique, self.deduction)

    @property
    def premises(self) -> list[Record]:
        return [premise.to_json() for premise in self.deduction.premises]

    def scenes(self) -> tuple[Scene, ...]:
        return (step_picture.whole(self.before, self.deduction, self.technique),)

    def glance(self) -> Scene:
        return step_picture.glance(self.before, self.deduction)

    def to_json(self) -> Record:
        return super().to_json() | {"rating": self.rating}
