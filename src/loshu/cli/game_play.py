"""A game against the computer, in the terminal."""

import sys
from typing import NamedTuple

from loshu.cli import console
from loshu.core.errors import IllegalError, LimitError, UnreadableError
from loshu.core.messages import _
from loshu.core.text import plain_numbers
from loshu.draw.scene import Figure
from loshu.games import Player, Position, catalogue, solve
from loshu.games.move import Move
from loshu.games.ruleset import Custom
from loshu.games.solution import SHOWN_MOVES
from loshu.games.words import short

_COMMANDS = {
    "hint": ("h", "hint", "dica"),
    "why": ("w", "why", "explain", "porquê", "porque"),
    "undo": ("u", "undo", "desfazer"),
    "help": ("?", "help", "ajuda"),
    "quit": ("q", "quit", "exit", "sair"),
}


class Turn(NamedTuple):
    """A position with the person to move, and the move that led to it."""

    position: Position
    last: Move | None


def _say(*sentences: str | None) -> None:
    console.show(Figure((), notes=tuple(short(text) for text in sentences if text is not None)))


class Match:
    def __init__(self, opponent: Player, max_states: int) -> None:
        self._opponent, self._max_states = opponent, max_states
        self._turns: list[Turn] = []

    def play(self, start: Position, computer_starts: bool) -> None:
        self._opponent.outcome(start)  # a game that is too large is refused before it begins
        game = catalogue.named(start.name)[0]
        ending = _("Whoever can't move wins.") if self._misere else _("Whoever can't move loses.")
        _say(game.rules() if game else None, ending, _("Commands: hint, why, undo, help, quit."))
        turn: Turn | None = Turn(start, None)
        if computer_starts:
            self._draw(start)
            turn = self._answer(start, None)
        if turn and next(turn.position.moves(), None):
            _say(turn.position.move_form())
        while turn:
            self._draw(turn.position)
            if next(turn.position.moves(), None) is None:
                _say(_("You can't move."), self._result(won=self._misere))
                return
            turn = self._ask(turn)

    @property
    def _misere(self) -> bool:
        return self._opponent.misere

    def _ask(self, turn: Turn) -> Turn | None:
        """The next turn, or None once the game is over or given up."""
        while (line := _read_line()) is not None:
            command = next((c for c, names in _COMMANDS.items() if line.lower() in names), None)
            if isinstance(turn.position, Custom) and line in (
                m.typed() for m in turn.position.moves()
            ):
                command = None  # an option may have a command's name
            if command == "quit":
                break
            if command == "undo" and self._turns:
                return self._turns.pop()
            if command or not line:
                self._obey(command, turn)
                continue
            try:
                move = turn.position.read_move(line)
            except (IllegalError, UnreadableError, LimitError) as error:
                _say(error.cause)
                continue
            self._turns.append(turn)
            _say(_("You: {move}").format(move=move))
            _say(self._opponent.remark(turn.position, move, turn.last))
            return self._answer(turn.position.moved(move), move)
        _say(_("The game is left unfinished."))
        return None

    def _obey(self, command: str | None, turn: Turn) -> None:
        if command == "hint":
            console.say(self._opponent.hint(*turn))  # whole, to be copied
        elif command == "why":
            solution = solve(
                turn.position, misere=self._misere, limit=SHOWN_MOVES, max_states=self._max_states
            )
            console.show(solution.figure())
        elif command == "undo":
            _say(_("There is no move to undo."))
        else:
            _say(turn.position.move_form(), _("Commands: hint, why, undo, help, quit."))

    def _answer(self, position: Position, last: Move | None) -> Turn | None:
        if (move := self._opponent.choose(position, last)) is None:
            _say(_("The computer can't move."), self._result(won=not self._misere))
            return None
        reply = position.reply_to(last) if last else None
        _say(_("Computer: {move}").format(move=move))
        _say(reply[1] if reply and reply[0] == move else None)
        return Turn(position.moved(move), move)

    @staticmethod
    def _draw(position: Position) -> None:
        _say("")
        console.show(position.figure())

    @staticmethod
    def _result(won: bool) -> str:
        return _("You win.") if won else _("The computer wins.")


def _read_line() -> str | None:
    console.say(_("Your move:"), end=" ")
    data = sys.stdin.buffer.readline(1 << 16)
    line = plain_numbers(data.decode(sys.stdin.encoding or "utf-8", errors="replace")).strip()
    if not (data and sys.stdin.isatty()):
        _say(line)  # a terminal has echoed it already
    return line if data else None
