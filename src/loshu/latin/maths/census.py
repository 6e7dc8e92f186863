"""Counting Latin squares, a row at a time.

After some rows are filled, join each column to the symbols that it still lacks. That gives a
regular bipartite graph, and isomorphic graphs have equally many completions. So the count keeps one
graph of each kind, with the number of ways to reach it.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from loshu import _native
from loshu.core.cell import in_rows
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import LimitError
from loshu.core.messages import _
from loshu.core.numbers import with_commas
from loshu.core.options import Jobs, Order, Timeout
from loshu.grid.square import require_order
from loshu.jobs import each_result
from loshu.verbs.research import Contents, ResearchResult

MOST_COUNTED = 9
_GRAPHS_A_SHARD = 16


Layer = Sequence[tuple[Sequence[int], int]]  # graphs, each with the number of ways to reach it


@dataclass(frozen=True)
class Census(ResearchResult):
    """The Latin squares of one order. A `reduced` square has its first row and column in order."""

    json_fields = "size", "count", "reduced", "timed_out"

    size: int
    count: int | None = None
    reduced: int | None = None

    def contents(self) -> Contents:
        if self.timed_out:
            yield _("Unknown: time ran out before the count was complete.")
            return
        text = _("Latin squares of order {order}: {count}.")
        yield with_commas(text, order=self.size, count=self.count)
        text = _("Reduced, with the first row and column in order: {count}.")
        yield with_commas(text, count=self.reduced)


def census(size: Order, *, jobs: Jobs = None, timeout: Timeout = None) -> Census:
    """Count the Latin squares of an order up to 9. Return the `count`, and the `reduced` ones.

    `jobs` is the number of threads. If `timeout` seconds pass first, both figures are None.

    >>> from loshu import latin
    >>> found = latin.census(4)
    >>> found.count, found.reduced
    (576, 4)
    """
    if (order := require_order(size)) > MOST_COUNTED:
        # From the published numbers of regular bipartite graphs, and their expected matchings.
        costs = {10: _("about 500 times"), 11: _("about a million times")}
        cost = costs.get(order, _("over a million times"))
        cause = _("the census stops at order {most}: order {order} would take {cost} as long")
        raise LimitError(cause.format(most=MOST_COUNTED, order=order, cost=cost))
    deadline, padding = Deadline(timeout), [0] * (MOST_COUNTED - order)
    after_first_row = (*((1 << order) - 1 ^ 1 << symbol for symbol in range(order)), *padding)
    layer, work = Counter({after_first_row: 1}), partial(_add_row, order)
    try:
        for row in range(1, order):
            graphs, layer = list(layer.items()), Counter()
            parts = in_rows(graphs, _GRAPHS_A_SHARD)
            percents = 100 * (row - 1) // order, 100 * row // order
            for following in each_result("Latin census", work, parts, jobs, deadline, percents):
                for graph, weight in following:
                    layer[tuple(graph)] += weight
    except OutOfTime:
        return Census(order, timed_out=True)
    reduced = layer.total()
    return Census(order, reduced * math.factorial(order) * math.factorial(order - 1), reduced)


def _add_row(order: int, graphs: Layer, deadline: Deadline) -> Layer:
    """Fill the next row in every way, and return the graphs that are left."""
    if not (following := _native.latin_peel(order, graphs, deadline)):
        raise OutOfTime
    return following
