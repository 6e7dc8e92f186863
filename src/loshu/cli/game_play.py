"""A game against the computer, in the terminal."""

import sys
from typing import NamedTuple

from loshu.cli import console
from loshu.core.errors import IllegalError, LimitError, UnreadableError
from loshu.core.messages import _
from loshu.core.text import plain_numbers
from loshu.draw.scene import Figure
from loshu.games import Player, Position, solve
from loshu.games.moves import Move
from loshu.games.notation import shorten
from loshu.games.ruleset import Custom
from loshu.games.solution import SHOWN_MOVES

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
    """Print each sentence that is not None, wrapped and with long numbers shortened."""
    console.show(Figure((), notes=tuple(shorten(text) for text in sentences if text is not None)))


def _draw(position: Position) -> None:
    _say("")
    console.show(position.figure())


def _result(won: bool) -> str:
    return _("You win.") if won else _("The computer wins.")


class Match:
    """One game between the person at the terminal and the computer."""

    def __init__(self, opponent: Player, max_states: int) -> None:
        self._opponent, self._max_states = opponent, max_states
        self._misere = opponent.misere
        self._turns: list[Turn] = []  # for undo

    def play(self, start: Position, computer_starts: bool) -> None:
        self._opponent.outcome(start)  # a game that is too large is refused before it begins
        ending = _("Whoever can't move wins.") if self._misere else _("Whoever can't move loses.")
        _say(start.rules(), ending, _("Commands: hint, why, undo, help, quit."))
        turn: Turn | None = Turn(start, None)
        if computer_starts:
            _draw(start)
            turn = self._computer_turn(start, None)
        if turn and next(turn.position.moves(), None):
            _say(turn.position.move_help())
        while turn:
            _draw(turn.position)
            if next(turn.position.moves(), None) is None:
                _say(_("You can't move."), _result(won=self._misere))
                return
            turn = self._person_turn(turn)

    def _person_turn(self, turn: Turn) -> Turn | None:
        """Take the person's move and answer it. Return the next turn, or None at the end."""
        while (line := _read_line()) is not None:
            command = next((c for c, names in _COMMANDS.items() if line.lower() in names), None)
            options = turn.position.moves() if isinstance(turn.position, Custom) else ()
            if line in (move.typed() for move in options):
                command = None  # an option may have a command's name
            if command == "quit":
                break
            if command == "undo" and self._turns:
                return self._turns.pop()
            if command or not line:
                self._run_command(command, turn)
                continue
            try:
                move = turn.position.read_move(line)
            except (IllegalError, UnreadableError, LimitError) as error:
                _say(error.cause)
                continue
            self._turns.append(turn)
            _say(_("You: {move}").format(move=move))
            _say(self._opponent.remark(turn.position, move, turn.last))
            return self._computer_turn(turn.position.moved(move), move)
        _say(_("The game is left unfinished."))
        return None

    def _run_command(self, command: str | None, turn: Turn) -> None:
        """Carry out a command that leaves the position as it is."""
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
            _say(turn.position.move_help(), _("Commands: hint, why, undo, help, quit."))

    def _computer_turn(self, position: Position, last: Move | None) -> Turn | None:
        """Make the computer's move. Return the next turn, or None if the computer has no move."""
        if (move := self._opponent.choose(position, last)) is None:
            _say(_("The computer can't move."), _result(won=not self._misere))
            return None
        reply = position.reply_to(last) if last else None
        _say(_("Computer: {move}").format(move=move))
        _say(reply[1] if reply and reply[0] == move else None)
        return Turn(position.moved(move), move)


def _read_line() -> str | None:
    """Prompt for a line, and return None at the end of the input."""
    console.say(_("Your move:"), end=" ")
    data = sys.stdin.buffer.readline(1 << 16)
    line = plain_numbers(data.decode(sys.stdin.encoding or "utf-8", errors="replace")).strip()
    if not (data and sys.stdin.isatty()):
        _say(line)  # a terminal has echoed it already
    return line if data else None
