"""How many Latin squares there are."""

import math
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.core.errors import LimitError
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure
from loshu.jobs import Shard, run_shards, shards_of
from loshu.squares.square import require_order

MOST_COUNTED = 9
_GRAPHS_A_SHARD = 16
# From the published numbers of regular bipartite graphs, and their expected matchings.
_COSTS = {10: "about 500 times", 11: "about a million times"}

Graph = tuple[int, ...]


@dataclass(frozen=True)
class Census(Drawable):
    """A reduced square has its first row and column in order. None is out of time."""

    order: int
    reduced: int | None

    @property
    def count(self) -> int | None:
        orderings = math.factorial(self.order) * math.factorial(self.order - 1)
        return None if self.reduced is None else orderings * self.reduced

    @property
    def timed_out(self) -> bool:
        return self.reduced is None

    def to_json(self) -> Record:
        figures = {"count": self.count, "reduced": self.reduced}
        return {"order": self.order} | {
            k: None if n is None else str(n) for k, n in figures.items()
        }

    def figure(self) -> Figure:
        if self.reduced is None:
            return Figure((), notes=(_("Unknown: time ran out before the count was complete."),))
        notes = (
            _("Latin squares of order {order}: {count}.").format(
                order=self.order, count=f"{self.count:,}"
            ),
            _("Reduced, with the first row and column in order: {count}.").format(
                count=f"{self.reduced:,}"
            ),
        )
        return Figure((), notes=notes)


def census(order: int, *, jobs: int | None = None, timeout: float | None = None) -> Census:
    """Fills the square a row at a time. What is left to fill is a regular bipartite graph, and
    isomorphic ones have equally many completions, so each is followed only once."""
    if (order := require_order(order)) > MOST_COUNTED:
        cost = _COSTS.get(order, "over a million times")
        raise LimitError(
            f"the census stops at order {MOST_COUNTED}: order {order} would take {cost} as long"
        )
    deadline, padding = Deadline(timeout), [0] * (MOST_COUNTED - order)

    def work(shard: Shard[list[tuple[Graph, int]]]) -> list[tuple[list[int], int]]:
        return _native.latin_peel(order, shard.payload, deadline)

    after_first_row = (*((1 << order) - 1 ^ 1 << symbol for symbol in range(order)), *padding)
    layer = Counter({after_first_row: 1})
    for row in range(1, order):
        graphs, layer = list(layer.items()), Counter()
        parts = (graphs[at : at + _GRAPHS_A_SHARD] for at in range(0, len(graphs), _GRAPHS_A_SHARD))
        with closing(run_shards(work, shards_of(parts, len), jobs)) as results:
            for following in results:
                if not following:
                    return Census(order, None)
                for graph, weight in following:
                    layer[tuple(graph)] += weight
                deadline.poll(100 * row // order)
    return Census(order, layer.total())
