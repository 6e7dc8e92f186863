"""Win, loss or draw in any finite graph of moves, worked back from the ends."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from loshu.games.budget import MOVES_BETWEEN_CHECKS, Budget

_ENDLESS = -1


class Outcome(StrEnum):
    """For the player to move."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    UNKNOWN = "unknown"


class Graph(NamedTuple):
    """A node says whose turn it is, where that matters."""

    start: Hashable
    options: Callable[[Any], Iterable[Hashable]]
    size: Callable[[Any], int] = lambda node: 1  # a move among many heaps costs as much as many
    bulk: Callable[[Any], int] = lambda node: 0  # in bytes, where positions can grow
    rules: object = None  # where the nodes don't tell one game from another


class Table:
    """Every node that can be reached, with its distance to the end.

    That is the number of moves left if the winner hurries and the loser stalls. The players
    alternate, so its parity says who wins. A draw has none.
    """

    def __init__(self, graph: Graph, misere: bool, budget: Budget) -> None:
        self.rules, self.misere, self._budget = graph.rules, misere, budget
        self.numbers: dict[Hashable, int] = {graph.start: 0}
        self._sources = [array("I")]
        self._distances = self._work_back(self._explore(graph))

    def distance(self, node: Hashable) -> int | None:
        distance = self._distances[self.numbers[node]]
        return None if distance == _ENDLESS else distance

    def outcome(self, node: Hashable) -> Outcome:
        if (distance := self.distance(node)) is None:
            return Outcome.DRAW
        return Outcome.WIN if distance % 2 != self.misere else Outcome.LOSS

    def leading_to(self, node: Hashable) -> Callable[[Hashable], bool]:
        """A test of whether play can get from a node to this one."""
        reached = {self.numbers[node]}
        queue = list(reached)
        for number in queue:
            fresh = set(self._sources[number]) - reached
            reached |= fresh
            queue += fresh
        return lambda other: self.numbers[other] in reached

    def _explore(self, graph: Graph) -> list[int]:
        """Fills in each node's sources, and gives each one's number of moves."""
        numbers, sources, budget = self.numbers, self._sources, self._budget
        nodes, degrees = [graph.start], []
        spent = bulk = next_check = 0
        for number, node in enumerate(nodes):
            degree, size = 0, graph.size(node)
            for option in graph.options(node):
                target = numbers.setdefault(option, len(nodes))
                if target == len(nodes):
                    nodes.append(option)
                    sources.append(array("I"))
                    budget.hold(len(nodes), bulk := bulk + graph.bulk(option))
                sources[target].append(number)
                degree += 1
                spent += size
                if spent >= next_check:
                    budget.check(len(nodes), spent)
                    next_check = spent + MOVES_BETWEEN_CHECKS
            degrees.append(degree)
        return degrees

    def _work_back(self, undecided: list[int]) -> list[int]:
        """A node is won once one option is lost, and lost once all are won."""
        distances = [_ENDLESS if options else 0 for options in undecided]
        queue = [number for number, options in enumerate(undecided) if not options]
        for done, number in enumerate(queue):
            distance = distances[number]
            is_lost = distance % 2 == self.misere
            for source in self._sources[number]:
                undecided[source] -= 1
                if distances[source] == _ENDLESS and (is_lost or not undecided[source]):
                    distances[source] = distance + 1
                    queue.append(source)
            if not done % MOVES_BETWEEN_CHECKS:
                self._budget.deadline.check()
        return distances


def table_for(graph: Graph, misere: bool, budget: Budget) -> Table:
    table = budget.table
    if not (
        table
        and (table.rules, table.misere) == (graph.rules, misere)
        and graph.start in table.numbers
    ):
        table = budget.table = Table(graph, misere, budget)
    return table
