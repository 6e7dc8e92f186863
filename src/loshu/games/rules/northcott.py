"""Tiouk-Tiouk, or Northcott's game: slide your piece along its line, without jumping."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.messages import _, ngettext
from loshu.draw.scene import Disc, Paint, Scene
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.moves import OPPONENT, PLAYER_NAMES, Change, NimMove
from loshu.games.notation import move_numbers, require_place
from loshu.games.position import Position

_MARKS = str.maketrans("wb-_*0·", "WB.....")
_MOVERS = {"white": "white", "w": "white", "black": "black", "b": "black"}


class Slide(NamedTuple):
    """A move of a piece along its line. Lines and squares count from 1."""

    line: int
    start: int
    end: int
    blocker: int  # the other piece's square
    player: str
    in_column: bool

    @property
    def advance(self) -> int:
        """How many squares the piece gains on the other, which is negative for a retreat."""
        return abs(self.start - self.blocker) - abs(self.end - self.blocker)

    def __str__(self) -> str:
        if self.advance > 0:
            text = _("{player} advances {n} {in_line}, from square {start} to {end}.")
        else:
            text = _("{player} retreats {n} {in_line}, from square {start} to {end}.")
        where = _("in column {number}") if self.in_column else _("in row {number}")
        return text.format(
            player=PLAYER_NAMES[self.player](),
            n=abs(self.advance),
            in_line=where.format(number=self.line),
            start=self.start,
            end=self.end,
        )

    def changes(self) -> list[Change]:
        return [Change(self.line, str(self.start), str(self.end))]

    def typed(self) -> str:
        return f"{self.line} {self.end}"


class Northcott(Position):
    """Northcott's game, with a string for each row. `mover` is "white" or "black".

    >>> from loshu import games
    >>> print(*games.Northcott("W..B.", ".W.B.", mover="black").winning_moves())
    Black advances 1 in row 1, from square 4 to 3.
    """

    name = "northcott"
    rules = staticmethod(
        lambda: _("Slide your piece along its row, forward or back, without jumping.")
    )
    in_columns = False

    lines: tuple[str, ...]
    player: str

    def __init__(self, *lines: str | Sequence[str], mover: str = "white") -> None:
        if len(lines) == 1 and isinstance(lines[0], list | tuple):
            lines = tuple(lines[0])
        if str(mover).lower() not in _MOVERS:
            cause = _("the mover is white or black, not {mover}")
            raise IllegalError(cause.format(mover=quoted(mover)))
        marks = " ".join(map(str, lines)).translate(_MARKS).split()
        self._set(lines=self._checked(marks), player=_MOVERS[mover.lower()])

    @classmethod
    def _checked(cls, lines: list[str]) -> tuple[str, ...]:
        """Return the lines, transposed if only that gives each one W and one B."""
        if not (faults := [line for line in set(lines) if not _is_line(line)]):
            return tuple(lines)
        if len(set(map(len, lines))) == 1:
            turned = tuple(map("".join, zip(*lines, strict=True)))
            if all(map(_is_line, turned)):
                return turned
        place = min(map(lines.index, faults[:100]))
        line = (_("column {n}") if cls.in_columns else _("row {n}")).format(n=place + 1)
        cause = _("{line} is {text}; it needs one W, one B, and a dot for each empty square")
        raise UnreadableError(cause.format(line=line, text=quoted(lines[place])))

    @classmethod
    def read(cls, text: str) -> Self:
        """Read a board, whose last word may name the player to move."""
        found = re.search(r"(?i)\b(white|black)\s*$", text)
        rows = (text[: found.start()] if found else text).strip()
        lines = [_unspaced(row) for row in re.split(r"[/\n]", rows)]
        return cls(" ".join(lines), mover=found[1] if found else "white")

    def _pieces(self, line: str) -> tuple[int, int]:
        """Return the squares of the mover's piece and of the other."""
        white, black = line.index("W") + 1, line.index("B") + 1
        return (white, black) if self.player == "white" else (black, white)

    def _slide(self, line: int, advance: int) -> Slide:
        own, other = self._pieces(self.lines[line - 1])
        end = own + advance if own < other else own - advance
        return Slide(line, own, end, other, self.player, self.in_columns)

    def moves(self) -> Iterator[Slide]:
        for number, gap in enumerate(self.nim_heaps(), 1):
            yield from (self._slide(number, advance) for advance in range(1, gap + 1))
        for number, line in enumerate(self.lines, 1):
            own, other = self._pieces(line)
            room = own - 1 if own < other else len(line) - own
            yield from (self._slide(number, -back) for back in range(1, room + 1))

    def moved(self, move: Slide) -> Self:
        lines, squares = list(self.lines), list(self.lines[move.line - 1])
        squares[move.end - 1], squares[move.start - 1] = squares[move.start - 1], "."
        lines[move.line - 1] = "".join(squares)
        return self._with(lines=tuple(lines), player=OPPONENT[self.player])

    def read_move(self, text: str) -> Slide:
        number, end = move_numbers(text, (2,), self.move_help())
        require_place(number, len(self.lines))
        require_place(end, len(self.lines[number - 1]))
        own, other = self._pieces(self.lines[number - 1])
        if end == own:
            raise IllegalError(_("Your piece is on that square already."))
        if (end - other) * (own - other) <= 0:
            text = _("The other piece is on square {square}, and you can't reach or pass it.")
            raise IllegalError(text.format(square=other))
        return Slide(number, own, end, other, self.player, self.in_columns)

    def move_help(self) -> str:
        if self.in_columns:
            return _("Type the column, then the square to move your piece to: 2 4.")
        return _("Type the row, then the square to move your piece to: 2 4.")

    def nim_heaps(self, budget: Budget | None = None) -> list[int]:
        """Return the gap between the two pieces of each line."""
        gaps = {line: abs(line.index("W") - line.index("B")) - 1 for line in set(self.lines)}
        return list(map(gaps.__getitem__, self.lines))

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Slide]:
        alike: dict[str, tuple[object, ...]] = {}  # among a million lines, most are the same
        for number, (line, gap) in enumerate(zip(self.lines, self.nim_heaps(), strict=True), 1):
            if gap ^ change < gap:
                if line not in alike:
                    alike[line] = self._slide(number, gap - (gap ^ change))[1:]
                yield tuple.__new__(Slide, (number, *alike[line]))

    def nim_move(self, move: Slide) -> NimMove:
        return NimMove(abs(move.start - move.blocker) - 1, abs(move.end - move.blocker) - 1)

    def canonical(self) -> Self:
        return self._with(lines=tuple(sorted(self.lines)))

    def size(self) -> int:
        return len(self.lines)

    def words(self) -> list[str]:
        return [*self.lines, self.player]

    def scenes(self) -> list[Scene]:
        length = max(map(len, self.lines), default=0)
        if len(self.lines) > picture.MAX_COLUMNS or length > picture.MAX_COLUMNS:
            return []
        pieces: list[Disc | Paint] = []
        for number, line in enumerate(self.lines):
            for square, mark in enumerate(line.ljust(length, "#")):
                row, column = (square, number) if self.in_columns else (number, square)
                if mark == "#":  # past the end of a short line
                    pieces.append(Paint(row, column, 1, "#c4c8ce", mark, is_tint=True))
                elif mark != ".":
                    pieces.append(Disc(row, column, mark, dark=mark == "B"))
        shape = (length, len(self.lines)) if self.in_columns else (len(self.lines), length)
        return picture.board(*shape, pieces)

    def heap_names(self) -> list[str]:
        text = _("column {n}") if self.in_columns else _("row {n}")
        return [text.format(n=number) for number in range(1, len(self.lines) + 1)]

    def at_random(self, chance: Chance, growth: int) -> Self:
        length, lines = max(4, *map(len, self.lines)) + growth, []
        for _line in self.lines:
            white, black = sorted(chance.shuffled(range(length))[:2])
            lines.append(f"{'.' * white}W{'.' * (black - white - 1)}B".ljust(length, "."))
        return self._with(lines=tuple(lines))

    def disguise(self) -> Iterator[str]:
        yield _("The empty squares between two pieces are a Nim heap. Advancing makes it smaller.")
        yield _(
            "A retreat widens a gap, but that does not help the loser. The winner advances just "
            "as far, and the gaps are as they were. The loser soon has no room left to retreat."
        )

    def theory(self) -> Iterator[str]:
        yield _("The empty squares between two pieces stand for a Nim heap.")
        yield _("If the loser retreats, the winner advances as far, and the heap is as it was.")

    def reply_to(self, move: Slide) -> tuple[Slide, str] | None:
        if move.advance > 0:
            return None
        text = ngettext(
            "That answers the retreat by advancing {n} square too.",
            "That answers the retreat by advancing {n} squares too.",
            -move.advance,
        )
        return self._slide(move.line, -move.advance), text.format(n=-move.advance)


class TioukTiouk(Northcott):
    """Northcott's game along columns, with a string for each column, from the top.

    >>> from loshu import games
    >>> games.TioukTiouk("W..B", "W.B.").heaps()
    (2, 1)
    """

    name = "tiouk-tiouk"
    rules = staticmethod(
        lambda: _("Slide your piece along its column, forward or back, without jumping.")
    )
    in_columns = True


def _is_line(line: str) -> bool:
    return line.replace(".", "") in ("WB", "BW")


def _unspaced(row: str) -> str:
    """Join squares that stand apart, or in a spreadsheet's cells, where an empty one is blank."""
    cells = [cell.strip(" \r\"'") for cell in re.split(r"[,;\t|]", row.strip(" \r|[]"))]
    if len(cells) > 1 and max(map(len, cells)) == 1:
        return "".join(cell or "." for cell in cells)
    marks = " ".join(cells).split()
    return "".join(marks) if marks and max(map(len, marks)) == 1 else " ".join(marks)
