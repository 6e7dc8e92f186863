"""The computer's side of a game: its moves, its hints, and its comments on mistakes."""

from itertools import islice

from loshu.core.chance import Chance
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _
from loshu.games.budget import Budget
from loshu.games.moves import Move
from loshu.games.notation import letter, shorten
from loshu.games.position import Position
from loshu.games.retrograde import Outcome
from loshu.games.rules.heaps import Take

_MOST_RANDOM_CHOICES = 10_000  # a huge heap has too many to choose among them all


class Player:
    """The computer, which plays perfectly except that a share `mistakes` of its moves is random.

    `seed` repeats the random moves, and `max_states` limits a search. Each method's `last` is the
    move that led to the position, which lets the computer answer a retreat in kind.

    >>> from loshu import games
    >>> print(games.Player().choose(games.Nim(3, 4, 5)))
    Take 2 from heap A, leaving 1.
    """

    def __init__(
        self,
        *,
        misere: bool = False,
        mistakes: float = 0.0,
        seed: int | None = None,
        max_states: int = MAX_STATES,
    ) -> None:
        self.misere, self.mistakes = misere, mistakes
        self._chance = Chance(seed)
        self.seed = self._chance.seed
        self.budget = Budget(max_states=max_states)

    def outcome(self, position: Position) -> Outcome:
        """Return the outcome for the player to move."""
        return position.analyse(self.misere, self.budget).outcome

    def choose(self, position: Position, last: Move | None = None) -> Move | None:
        """Return the computer's move, or None at the end of the game."""
        if self._chance.fraction() >= self.mistakes:
            return self.best(position, last)
        moves = list(islice(position.moves(), _MOST_RANDOM_CHOICES))
        return self._chance.choice(moves) if moves else None

    def best(self, position: Position, last: Move | None = None) -> Move | None:
        """Return a move that makes progress in a won game, or that draws out a lost one."""
        analysis = position.analyse(self.misere, self.budget)
        if analysis.optimal is not None:
            return next(analysis.optimal, None)
        if analysis.outcome is Outcome.LOSS:
            return next(position.moves(), None)
        reply = position.reply_to(last) if last and analysis.heaps is not None else None
        if reply and self.outcome(position.moved(reply[0])) is Outcome.LOSS:
            return reply[0]
        return next(iter(analysis.moves), None)

    def hint(self, position: Position, last: Move | None = None) -> str:
        """Return a sentence that gives the best move, and how to type it."""
        outcome, move = self.outcome(position), self.best(position, last)
        if outcome is Outcome.LOSS or move is None:
            return _("No move wins against best play. Play on, and hope for a mistake.")
        text = _("This wins: {move}") if outcome is Outcome.WIN else _("This draws: {move}")
        typed = move.typed()
        if isinstance(move, Take):  # name the heap as the sentence does
            typed = typed.replace(str(move.heap), letter(move.heap), 1)
        return shorten(text.format(move=move)) + " " + _("Type {typed}").format(typed=typed)

    def remark(self, position: Position, move: Move, last: Move | None = None) -> str | None:
        """Return a sentence on what is wrong with a move, or None if nothing is."""
        before, option = self.outcome(position), position.moved(move)
        if before is Outcome.LOSS:
            return None
        better, after = self.best(position, last), self.outcome(option)
        if before is Outcome.DRAW:
            text = _("That gives away the draw. This held it: {move}")
            return text.format(move=better) if after is Outcome.WIN else None
        if after is not Outcome.LOSS:
            text = _("That gives away the win. This kept it: {move}")
            return text.format(move=better)
        if not self.misere and option.reply_to(move):
            return _("That keeps the win, but makes no progress: it can be undone at once.")
        return None
