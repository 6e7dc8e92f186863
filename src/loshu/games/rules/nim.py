"""Nim: take any number from one heap."""

from collections.abc import Iterator

from loshu.core.messages import _
from loshu.games.budget import Budget
from loshu.games.moves import NimMove
from loshu.games.position import Analysis
from loshu.games.retrograde import Outcome
from loshu.games.rules.heaps import HeapGame, Take
from loshu.games.values import nim_sum


class NimLike(HeapGame):
    """Nim's moves and Bouton's theory of them, which Poker Nim shares."""

    def moves(self) -> Iterator[Take]:
        for heap, size in enumerate(self.sizes, 1):
            yield from (Take(heap, size, after) for after in range(size - 1, -1, -1))

    def read_move(self, text: str) -> Take:
        return self._take(*self._heap_and_count(text))

    def nim_heaps(self, budget: Budget) -> tuple[int, ...]:
        return self.sizes

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Take]:
        new = tuple.__new__  # twice as fast as Take(), for a million heaps
        return (
            new(Take, (heap, size, size ^ change, 0))
            for heap, size in enumerate(self.sizes, 1)
            if size ^ change < size
        )

    def nim_move(self, move: Take) -> NimMove:
        return NimMove(move.before, move.after)


class Nim(NimLike):
    """Nim, with heaps of the given sizes.

    >>> from loshu import games
    >>> print(*games.Nim(1, 5, 6).winning_moves())
    Take 2 from heap C, leaving 4.
    """

    name = "nim"
    rules = staticmethod(lambda: _("Take one or more from one heap."))

    def analyse(self, misere: bool, budget: Budget) -> Analysis:
        """Solve misère play too without a search, by the rule that `misere_theory` states."""
        if not misere:
            return super().analyse(misere, budget)
        sizes = self.sizes
        ones = sizes.count(1)
        large = len(sizes) - sizes.count(0) - ones
        moves: Iterator[Take]
        if large > 1:
            wins, moves = bool(total := nim_sum(sizes)), self.moves_changing(total, budget)
        elif large:
            size = max(sizes)
            wins, moves = True, iter([Take(sizes.index(size) + 1, size, 1 - ones % 2)])
        else:
            wins, moves = ones % 2 == 0, self.moves_changing(1, budget)
        return Analysis(Outcome.WIN, moves, sizes) if wins else Analysis(Outcome.LOSS, (), sizes)

    def misere_theory(self) -> str:
        return _(
            "Play as in normal Nim while two heaps have more than one. "
            "After that, leave an odd number of heaps of one."
        )
