"""An X or a V between two cells that add up to 10 or 5."""

from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Sum
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import PairRule, Rule, values_of
from loshu.grid.rules.sketch import Sketch
from loshu.grid.rules.unmarked import Unmarked


@dataclass(frozen=True)
class Xv(PairRule):
    """The two cells add up to `sum`, which is 5 or 10."""

    type, order = "xv", "any"
    variant = "xv"

    sum: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sum not in (5, 10):
            cause = _("{rule} has the sum {sum}, not 5 or 10; any other is a 'total'")
            raise self.fault(cause, sum=self.sum)

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        yield Sum.of(frame.at(self.cells), self.sum)

    def holds(self, grid: Filled, frame: Frame) -> bool:
        return all(a + b == self.sum for a, b in values_of(grid, self.cells))

    def phrase(self) -> str:
        return _("the X and V marks")

    def name(self) -> str:
        if self.sum == 5:
            return self.named(_("the V between {first} and {second}"))
        return self.named(_("the X between {first} and {second}"))

    def sentence(self, frame: Frame) -> str:
        return _("Cells with an X between them add up to 10, and those with a V add up to 5.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Between(self.cells, "V" if self.sum == 5 else "X")

    @classmethod
    def invent(cls, sketch: Sketch) -> Iterator[Rule]:
        is_whole = sketch.is_alone and sketch.hardness < 2
        for pair in sketch.frame.pairs():
            total = sum(sketch.solution[cell] for cell in pair)
            if total in (5, 10) and pair not in sketch.edges:
                sketch.edges.add(pair)
                yield cls(pair, total)
        if is_whole:
            yield Unmarked("xv")
