"""The grid with its pencil marks, as the techniques see it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from loshu.core.deadline import Deadline
from loshu.grid.board import Board
from loshu.steps.step import Candidate
from loshu.sudoku.explaining.techniques.deduction import Deduction, Options
from loshu.sudoku.explaining.techniques.layout import House, bit, layout_of, members, values_of

T = TypeVar("T")

Found = Iterator[Deduction]


class Position:
    """`masks` has each cell's candidates, and `places` each value's cells. Both omit the solved."""

    def __init__(self, board: Board, deadline: Deadline, *, classic: bool = False) -> None:
        self.layout = layout = layout_of(board.geometry)
        self.size, self.deadline = board.size, deadline
        self.classic = classic  # only the forms of each technique that the classic ladder knows
        self.every = False  # whether a search should give more than its best
        self.values = bytearray(len(board.givens))
        self.all_values = range(1, self.size + 1)
        self.masks = [(1 << self.size) - 1] * len(board.givens)
        self.places = [0] + [layout.everywhere] * self.size
        # Where the rules and the placed values allow each value, whatever has been deduced.
        self.allowed = self.places.copy()
        self.unsolved = layout.everywhere
        self.tight_sets: dict[tuple[tuple[int, ...], int], list[tuple[int, int]]] = {}
        self._memos: dict[object, Any] = {}
        self.has_marks = False  # whether any candidate is gone for more than a peer's value
        for cell, value in enumerate(board.givens):
            if value:
                self.place(cell, value)
        for cell, mask in enumerate(board.allowed or ()):
            self.keep_only(cell, mask)
            for value in values_of(~mask & (1 << self.size) - 1):
                self.allowed[value] &= ~(1 << cell)

    def place(self, cell: int, value: int) -> None:
        masks, places, peers = self.masks, self.places, self.layout.peers[cell]
        for other in values_of(masks[cell]):
            places[other] &= ~(1 << cell)
        gone = ~bit(value)
        for peer in members(places[value] & peers):
            masks[peer] &= gone
        places[value] &= ~peers
        self.allowed[value] &= ~peers
        self.unsolved &= ~(1 << cell)
        self.values[cell], masks[cell] = value, 0
        self._memos.clear()

    def keep_only(self, cell: int, mask: int) -> None:
        for value in values_of(self.masks[cell] & ~mask):
            self.places[value] &= ~(1 << cell)
            self.has_marks = True
        self.masks[cell] &= mask
        self._memos.clear()

    def apply(self, deduction: Deduction) -> None:
        for cell, value in deduction.remove:
            self.keep_only(self.layout.index(cell), ~bit(value))
        for cell, value in deduction.place:
            self.place(self.layout.index(cell), value)

    def shared(self, compute: Callable[["Position"], T]) -> T:
        """What several techniques need, computed once until the position changes."""
        if compute not in self._memos:
            self._memos[compute] = compute(self)
        result: T = self._memos[compute]
        return result

    def with_count(self, count: int) -> int:
        """The cells that have so many candidates, from 1 to 3."""
        return self.shared(_by_count)[count]

    def in_cell(self, cell: int) -> Options:
        return Options((self.layout.cells[cell],), values_of(self.masks[cell]))

    def in_house(self, house: House, value: int) -> Options:
        return self.among(members(self.places[value] & house.bits), house, value)

    def among(self, cells: Sequence[int], house: House, value: int) -> Options:
        """The same, with the places in this order."""
        return Options(tuple([self.layout.cells[cell] for cell in cells]), (value,), house.unit)

    def live(self, cells: int, mask: int) -> tuple[Candidate, ...]:
        """Those of these values in these cells that are still candidates."""
        candidates = self.layout.candidates
        return tuple(
            [candidates[c][v] for c in members(cells) for v in values_of(self.masks[c] & mask)]
        )

    def seeing(self, cells: int, value: int) -> tuple[Candidate, ...]:
        """The value's candidates that share a unit with each of these cells."""
        return self.live(self.layout.seeing(cells) & self.places[value], bit(value))

    def clash(self) -> Options | None:
        """A cell with no candidate, or a value with no place in a unit."""
        for cell in members(self.unsolved):
            if not self.masks[cell]:
                return self.in_cell(cell)
        for house in self.layout.houses:
            placed = {self.values[cell] for cell in house.cells}
            for value in self.all_values:
                if value not in placed and not self.places[value] & house.bits:
                    return self.in_house(house, value)
        return None


def _by_count(p: Position) -> tuple[int, ...]:
    one = two = three = four = 0  # at least so many
    for cells in p.places:
        four |= three & cells
        three |= two & cells
        two |= one & cells
        one |= cells
    return 0, one & ~two, two & ~three, three & ~four
