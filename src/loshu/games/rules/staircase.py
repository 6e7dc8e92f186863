"""Staircase Nim: move any number of coins one step down. From step 1 they leave the game."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.draw.scene import Scene
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.moves import Change, NimMove
from loshu.games.notation import shorten
from loshu.games.rules.heaps import HeapGame


class StepDown(NamedTuple):
    """A move of some coins from a step, counted from 1, to the one below."""

    step: int
    coins: int
    before: int  # on that step
    below: int  # on the next one down

    def __str__(self) -> str:
        if self.step == 1:
            return _("Move {n} from step 1 to the ground.").format(n=self.coins)
        text = _("Move {n} from step {step} to step {lower}.")
        return text.format(n=self.coins, step=self.step, lower=self.step - 1)

    def changes(self) -> list[Change]:
        changes = [
            Change(self.step, str(self.before), str(self.before - self.coins)),
            Change(self.step - 1, str(self.below), str(self.below + self.coins)),
        ]
        return changes[: self.step]

    def typed(self) -> str:
        return f"{self.step} {self.coins}"


class Staircase(HeapGame):
    """Staircase Nim, with so many coins on each step, from the lowest.

    >>> from loshu import games
    >>> games.Staircase(3, 1, 5, 2).heaps()
    (3, 5)
    """

    name = "staircase"
    rules = staticmethod(lambda: _("Move any number of coins one step down. Step 1 is the lowest."))

    def _step_down(self, step: int, coins: int) -> StepDown:
        return StepDown(step, coins, self.sizes[step - 1], self.sizes[step - 2] if step > 1 else 0)

    def moves(self) -> Iterator[StepDown]:
        for step, size in enumerate(self.sizes, 1):
            yield from (self._step_down(step, coins) for coins in range(1, size + 1))

    def moved(self, move: StepDown) -> Self:
        sizes = [0, *self.sizes]
        sizes[move.step] -= move.coins
        sizes[move.step - 1] += move.coins
        return self._with(sizes=tuple(sizes[1:]))

    def read_move(self, text: str) -> StepDown:
        step, coins = self._heap_and_count(text)
        if not 1 <= coins <= self.sizes[step - 1]:
            text = _("Step {step} has {n}, and a move takes at least one of them.")
            raise IllegalError(text.format(step=step, n=shorten(self.sizes[step - 1])))
        return self._step_down(step, coins)

    def move_help(self) -> str:
        return _("Type the step, then how many coins to move down: 2 3.")

    def nim_heaps(self, budget: Budget) -> tuple[int, ...]:
        return self.sizes[::2]

    def moves_changing(self, change: int, budget: Budget) -> Iterator[StepDown]:
        sizes = (*self.sizes, 0)
        for step in range(1, len(sizes), 2):
            gain = (sizes[step - 1] ^ change) - sizes[step - 1]
            if gain < 0:
                yield self._step_down(step, -gain)
            elif gain <= sizes[step]:
                yield self._step_down(step + 1, gain)

    def nim_move(self, move: StepDown) -> NimMove:
        if move.step % 2:
            return NimMove(move.before, move.before - move.coins)
        return NimMove(move.below, move.below + move.coins)

    def canonical(self) -> Self:
        return self

    def scenes(self) -> list[Scene]:
        return picture.beans(self.sizes, name=str)

    def heap_names(self) -> list[str]:
        return [_("step {n}").format(n=step) for step in range(1, len(self.sizes) + 1, 2)]

    def disguise(self) -> Iterator[str]:
        yield _("The coins on each odd step are a Nim heap. Moving some down makes it smaller.")
        yield _(
            "Moving coins from an even step makes a Nim heap larger, but that does not help the "
            "loser. The winner moves the same coins one step further, and the Nim heaps are as "
            "they were. Coins only go down, so this can't go on for ever."
        )

    def theory(self) -> Iterator[str]:
        yield _(
            "The odd steps are the Nim heaps. Coins that arrive on one can be moved on at once."
        )
