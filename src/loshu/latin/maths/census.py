"""How many Latin squares there are."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import partial

from loshu import _native
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.messages import _
from loshu.core.options import Jobs, Order, Timeout
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.grid.square import require_order
from loshu.jobs import each_result

MOST_COUNTED = 9
_GRAPHS_A_SHARD = 16
# From the published numbers of regular bipartite graphs, and their expected matchings.
_COSTS = {10: "about 500 times", 11: "about a million times"}

Graph = tuple[int, ...]


@dataclass(frozen=True)
class Census(Drawable):
    """A reduced square has its first row and column in order. None is out of time."""

    size: int
    reduced: int | None

    @property
    def count(self) -> int | None:
        orderings = math.factorial(self.size) * math.factorial(self.size - 1)
        return None if self.reduced is None else orderings * self.reduced

    @property
    def timed_out(self) -> bool:
        return self.reduced is None

    def to_json(self) -> Record:
        figures = {"count": self.count, "reduced": self.reduced}
        record = {key: None if n is None else str(n) for key, n in figures.items()}
        return {"size": self.size, **record, "timed_out": self.timed_out}

    def figure(self) -> Figure:
        if self.reduced is None:
            return Figure((), notes=(_("Unknown: time ran out before the count was complete."),))
        notes = (
            _("Latin squares of order {order}: {count}.").format(
                order=self.size, count=f"{self.count:,}"
            ),
            _("Reduced, with the first row and column in order: {count}.").format(
                count=f"{self.reduced:,}"
            ),
        )
        return Figure((), notes=notes)


def census(size: Order, *, jobs: Jobs = None, timeout: Timeout = None) -> Census:
    """Fills the square a row at a time. What is left to fill is a regular bipartite graph, and
    isomorphic ones have equally many completions, so each is followed only once."""
    if (order := require_order(size)) > MOST_COUNTED:
        cost = _COSTS.get(order, "over a million times")
        raise LimitError(
            f"the census stops at order {MOST_COUNTED}: order {order} would take {cost} as long"
        )
    deadline, padding = Deadline(timeout), [0] * (MOST_COUNTED - order)
    after_first_row = (*((1 << order) - 1 ^ 1 << symbol for symbol in range(order)), *padding)
    layer, work = Counter({after_first_row: 1}), partial(_peel, order)
    try:
        for row in range(1, order):
            graphs, layer = list(layer.items()), Counter()
            starts = range(0, len(graphs), _GRAPHS_A_SHARD)
            parts = [graphs[at : at + _GRAPHS_A_SHARD] for at in starts]
            percents = 100 * (row - 1) // order, 100 * row // order
            for following in each_result("Latin census", work, parts, jobs, deadline, percents):
                for graph, weight in following:
                    layer[tuple(graph)] += weight
    except OutOfTime:
        return Census(order, None)
    return Census(order, layer.total())


def _peel(
    order: int, graphs: list[tuple[Graph, int]], deadline: Deadline
) -> list[tuple[list[int], int]]:
    if not (following := _native.latin_peel(order, graphs, deadline)):
        raise OutOfTime
    return following
