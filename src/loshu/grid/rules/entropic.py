"""Entropic and modular lines, on which any three cells in a row have one value of each class."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from loshu.core.messages import _
from loshu.grid import markings
from loshu.grid.constraints import Constraint, Table
from loshu.grid.markings import Marking
from loshu.grid.rules.frame import Filled, Frame
from loshu.grid.rules.rule import LineRule, values_of

Classes = tuple[int, ...]
"""For each value from 1, its class: 0, 1 or 2."""


def _have_each(classes: Classes, *values: int) -> bool:
    return len({classes[value - 1] for value in values}) == 3


class _OneOfEach(LineRule):
    least = 3

    @abstractmethod
    def classes(self, size: int) -> Classes: ...

    def constraints(self, frame: Frame) -> Iterator[Constraint]:
        cells = frame.at(self.cells)
        for start in range(len(cells) - 2):
            yield Table.where(
                cells[start : start + 3], frame.size, _have_each, self.classes(frame.size)
            )

    def holds(self, grid: Filled, frame: Frame) -> bool:
        classes, triples = (
            self.classes(frame.size),
            zip(self.cells, self.cells[1:], self.cells[2:], strict=False),
        )
        return all(
            sorted(classes[v - 1] for v in each) == [0, 1, 2] for each in values_of(grid, *triples)
        )


@dataclass(frozen=True)
class Entropic(_OneOfEach):
    """Any three in a row have a low, a middle and a high value: in a 9×9, 1-3, 4-6 and 7-9."""

    type = "entropic"

    def classes(self, size: int) -> Classes:
        outer = round(size / 3)  # the low and the high class are equally large
        return (0,) * outer + (1,) * (size - 2 * outer) + (2,) * outer

    def phrase(self) -> str:
        return _("the entropic lines")

    def name(self) -> str:
        return self.named(_("the entropic line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        low = self.classes(frame.size).count(0)
        return _(
            "Any three cells in a row on an entropic line (E) have one number up to {low}, one "
            "from {high} up, and one between."
        ).format(low=low, high=frame.size - low + 1)

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, "#ffcba8", tag="E")


@dataclass(frozen=True)
class Modular(_OneOfEach):
    """Any three in a row leave different remainders when divided by 3."""

    type = "modular"

    def classes(self, size: int) -> Classes:
        return tuple(value % 3 for value in range(1, size + 1))

    def phrase(self) -> str:
        return _("the modular lines")

    def name(self) -> str:
        return self.named(_("the modular line from {first} to {last}"))

    def sentence(self, frame: Frame) -> str:
        return _("Any three cells in a row on a modular line (M) leave different remainders by 3.")

    def drawing(self, frame: Frame) -> Iterator[Marking]:
        yield markings.Track(self.cells, "#8adbd0", tag="M")
