"""Retrograde analysis: win, loss or draw in any finite graph of moves, even one with cycles.

A first pass numbers every node that can be reached, and notes its predecessors. A second works back
from the nodes with no move, breadth first. A node is won once one of its options is lost, and lost
once all of them are won. The nodes that stay undecided are draws.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from loshu.games.budget import MOVES_BETWEEN_CHECKS, Budget

_ENDLESS = -1


class Outcome(StrEnum):
    """The result for the player to move, if both play perfectly."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    UNKNOWN = "unknown"


class Graph(NamedTuple):
    """A game's moves from a starting node. A node says whose turn it is, where that matters."""

    start: Hashable
    options: Callable[[Any], Iterable[Hashable]]
    size: Callable[[Any], int] = lambda node: 1  # a move among many heaps costs as much as many
    memory: Callable[[Any], int] = lambda node: 0  # in bytes, where positions can grow
    rules: object = None  # where the nodes don't tell one game from another


class Tablebase:
    """Every node that can be reached, with its distance to the end.

    The distance is the number of moves left if the winner hurries and the loser stalls. The players
    alternate, so its parity says who wins. A draw has none.
    """

    def __init__(self, graph: Graph, misere: bool, budget: Budget) -> None:
        self.rules, self.misere = graph.rules, misere
        self.numbers: dict[Hashable, int] = {graph.start: 0}
        self._predecessors = [array("I")]
        self._distances = self._work_back(self._explore(graph, budget), budget)

    def distance(self, node: Hashable) -> int | None:
        distance = self._distances[self.numbers[node]]
        return None if distance == _ENDLESS else distance

    def outcome(self, node: Hashable) -> Outcome:
        if (distance := self.distance(node)) is None:
            return Outcome.DRAW
        return Outcome.WIN if distance % 2 != self.misere else Outcome.LOSS

    def leading_to(self, node: Hashable) -> Callable[[Hashable], bool]:
        """Return a test of whether play can get from another node to `node`."""
        reached = {self.numbers[node]}
        queue = list(reached)
        for number in queue:
            fresh = set(self._predecessors[number]) - reached
            reached |= fresh
            queue += fresh
        return lambda other: self.numbers[other] in reached

    def _explore(self, graph: Graph, budget: Budget) -> list[int]:
        """Fill in each node's number and predecessors, and return each one's count of moves."""
        numbers, predecessors = self.numbers, self._predecessors
        nodes, degrees = [graph.start], []
        spent = memory = next_check = 0
        for number, node in enumerate(nodes):
            degree, size = 0, graph.size(node)
            for option in graph.options(node):
                target = numbers.setdefault(option, len(nodes))
                if target == len(nodes):
                    nodes.append(option)
                    predecessors.append(array("I"))
                    budget.check_memory(len(nodes), memory := memory + graph.memory(option))
                predecessors[target].append(number)
                degree += 1
                spent += size
                if spent >= next_check:
                    budget.check_work(len(nodes), spent)
                    next_check = spent + MOVES_BETWEEN_CHECKS
            degrees.append(degree)
        return degrees

    def _work_back(self, undecided: list[int], budget: Budget) -> list[int]:
        """Return each node's distance. `undecided` counts its options that have none yet."""
        distances = [_ENDLESS if options else 0 for options in undecided]
        queue = [number for number, options in enumerate(undecided) if not options]
        for done, number in enumerate(queue):
            distance = distances[number]
            is_lost = distance % 2 == self.misere
            for predecessor in self._predecessors[number]:
                undecided[predecessor] -= 1
                if distances[predecessor] == _ENDLESS and (is_lost or not undecided[predecessor]):
                    distances[predecessor] = distance + 1
                    queue.append(predecessor)
            if not done % MOVES_BETWEEN_CHECKS:
                budget.deadline.check()
        return distances


def tablebase_for(graph: Graph, misere: bool, budget: Budget) -> Tablebase:
    """Return the budget's last tablebase if that holds the graph's start, or else a new one."""
    table = budget.last_search
    if not (
        isinstance(table, Tablebase)
        and (table.rules, table.misere) == (graph.rules, misere)
        and graph.start in table.numbers
    ):
        table = budget.last_search = Tablebase(graph, misere, budget)
    return table
