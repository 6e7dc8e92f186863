"""The computer's side of a game: its moves, its hints, and its word on a mistake."""

from itertools import islice

from loshu.core.chance import Chance
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _
from loshu.games.budget import Budget
from loshu.games.move import Move
from loshu.games.position import Position
from loshu.games.retrograde import Outcome
from loshu.games.words import short

_MOVES_WEIGHED = 10_000  # a huge heap has too many to choose among them all


class Player:
    """Plays perfectly, except that a share `mistakes` of its moves is random."""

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
        self._budget = Budget(max_states=max_states)

    def outcome(self, position: Position) -> Outcome:
        return position.analyse(self.misere, self._budget).outcome

    def choose(self, position: Position, last: Move | None = None) -> Move | None:
        """A move, or None at the end of the game. `last` is the move that led here."""
        if self._chance.fraction() >= self.mistakes:
            return self.best(position, last)
        moves = list(islice(position.moves(), _MOVES_WEIGHED))
        return self._chance.choice(moves) if moves else None

    def best(self, position: Position, last: Move | None = None) -> Move | None:
        """A winning move always makes progress, so a won game ends. A lost one is drawn out."""
        analysis = position.analyse(self.misere, self._budget)
        if analysis.outcome is Outcome.LOSS and analysis.distance is None:
            return next(position.moves(), None)
        if analysis.distance is not None:
            return self._nearer_the_end(position, analysis.distance)
        reply = position.reply_to(last) if last and analysis.heaps is not None else None
        if reply and self.outcome(position.moved(reply[0])) is Outcome.LOSS:
            return reply[0]
        return next(iter(analysis.moves), None)

    def _nearer_the_end(self, position: Position, distance: int) -> Move | None:
        table = self._budget.table
        assert table  # the analysis that gave the distance left it there
        for move in position.moves():
            if table.distance(position.moved(move).graph().start) == distance - 1:
                return move
        return None

    def hint(self, position: Position, last: Move | None = None) -> str:
        outcome, move = self.outcome(position), self.best(position, last)
        if outcome is Outcome.LOSS or move is None:
            return _("No move wins against best play. Play on, and hope for a mistake.")
        text = _("This wins: {move}") if outcome is Outcome.WIN else _("This draws: {move}")
        return short(text.format(move=move)) + " " + _("Type {typed}").format(typed=move.typed())

    def remark(self, position: Position, move: Move, last: Move | None = None) -> str | None:
        """What is wrong with a move from this position, if anything is."""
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
