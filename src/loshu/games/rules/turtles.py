"""Games of turning turtles over. The rightmost one turned must go from up to down."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import ClassVar, NamedTuple, Self

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_LONG_MOVE_ROW
from loshu.core.messages import _, grouped, listed
from loshu.draw.scene import Disc, Scene
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.moves import Change, NimMove
from loshu.games.notation import move_numbers, require_place
from loshu.games.position import Position
from loshu.games.values import nim_sum

_LETTERS = str.maketrans("udHhTt", "UDUUDD", " \t\n\r,;|\"'[]")
_TURNED = {"U": "D", "D": "U"}


class Turn(NamedTuple):
    """A move: the places turned, from the rightmost, and which way up each turtle was."""

    places: tuple[int, ...]
    were: str

    def __str__(self) -> str:
        last, *others = self.places
        if len(others) > 2:
            text = _("Turn over turtles {first} to {last}.")
            return text.format(first=others[-1], last=last)
        turns = (
            (_("{place} down") if was == "U" else _("{place} up")).format(place=place)
            for place, was in zip(self.places, self.were, strict=True)
        )
        return _("Turn turtle {turns}.").format(turns=listed(turns))

    def changes(self) -> list[Change]:
        return [Change(p, was, _TURNED[was]) for p, was in zip(self.places, self.were, strict=True)]

    def typed(self) -> str:
        ends = self.places if len(self.places) < 4 else (self.places[0], self.places[-1])
        return " ".join(map(str, ends))


class TurtleRow(Position):
    """A row in which each up turtle is a game of its own, whose value depends only on its place."""

    most_turned: ClassVar[int]
    longest_row: ClassVar[int | None] = MAX_LONG_MOVE_ROW

    row: str

    def __init__(self, row: str) -> None:
        """Take U for up and D for down, or H and T for coins."""
        if not isinstance(row, str):
            cause = _("a row of turtles is text such as 'UDDU', not {row}")
            raise IllegalError(cause.format(row=quoted(row)))
        row = row.translate(_LETTERS)
        if stray := re.search("[^UD]", row):
            cause = _("turtle {n} is {mark}; write U for up and D for down")
            raise UnreadableError(cause.format(n=stray.start() + 1, mark=quoted(stray[0])))
        if self.longest_row and len(row) > self.longest_row:
            cause = _("the row is over this game's limit of {most} turtles")
            raise LimitError(cause.format(most=grouped(self.longest_row)))
        self._set(row=row)

    @staticmethod
    @abstractmethod
    def place_value(place: int) -> int:
        """Return the Grundy value of one up turtle at this place."""

    def _ups(self) -> list[int]:
        """Return the places of the up turtles, counted from 1."""
        return [place for place, way in enumerate(self.row, 1) if way == "U"]

    def _turn(self, places: Sequence[int]) -> Turn:
        return Turn(tuple(places), "".join([self.row[place - 1] for place in places]))

    def moves(self) -> Iterator[Turn]:
        for last in self._ups():
            for count in range(self.most_turned):
                for others in combinations(range(last - 1, 0, -1), count):
                    yield self._turn((last, *others))

    def moved(self, move: Turn) -> Self:
        row = list(self.row)
        for place in move.places:
            row[place - 1] = _TURNED[row[place - 1]]
        return self._with(row="".join(row))

    def _read_places(self, text: str) -> Sequence[int]:
        """Read the places that a move turns, from the rightmost."""
        text = re.sub(r"(?i)\b(turn|turtles?|and)\b", " ", text)
        places = move_numbers(text, range(1, self.most_turned + 1), self.move_help())
        for place in places:
            require_place(place, len(self.row))
        if len(set(places)) < len(places):
            raise IllegalError(_("A turtle can't be turned twice in one move."))
        return sorted(places, reverse=True)

    def read_move(self, text: str) -> Turn:
        places = self._read_places(text)
        if self.row[places[0] - 1] != "U":
            text = _("Turtle {place} is down, and the rightmost one turned must be up.")
            raise IllegalError(text.format(place=places[0]))
        return self._turn(places)

    def move_help(self) -> str:
        return _("Type the places of up to {n} turtles to turn: 9 5.").format(n=self.most_turned)

    def nim_heaps(self, budget: Budget) -> list[int]:
        return list(map(self.place_value, self._ups()))

    def nim_move(self, move: Turn) -> NimMove:
        last, *others = map(self.place_value, move.places)
        return NimMove(last, nim_sum(others))

    def heap_names(self) -> list[str]:
        return [_("turtle {n}").format(n=place) for place in self._ups()]

    def _alone(self, place: int) -> Self:
        return self._with(row="U".rjust(place, "D"))

    def components(self) -> list[Self]:
        return list(map(self._alone, self._ups()))

    def small_cases(self) -> Iterator[Self]:
        return map(self._alone, range(1, len(self.row.rstrip("D")) + 1))

    def short_name(self) -> str:
        return self.row if self.row.count("U") != 1 else self.heap_names()[0]

    def at_random(self, chance: Chance, growth: int) -> Self:
        return self._with(row="".join(chance.choice("UD") for _n in range(len(self.row) + growth)))

    def size(self) -> int:
        return 1 + len(self.row) // 8

    def words(self) -> list[str]:
        return [self.row]

    def scenes(self) -> list[Scene]:
        discs = (Disc(0, column, way, dark=way == "U") for column, way in enumerate(self.row))
        return picture.board(1, len(self.row), discs, row_labels=False)


class Turtles(TurtleRow):
    """Turning Turtles, where a move turns one or two. `row` has U for up and D for down.

    >>> from loshu import games
    >>> print(*games.Turtles("UDDDUUUDUD").winning_moves())
    Turn turtle 9 down and 5 down.
    """

    name = "turtles"
    rules = staticmethod(
        lambda: _("Turn an up turtle down and, if you wish, turn over one to its left.")
    )
    most_turned = 2
    longest_row = None

    @staticmethod
    def place_value(place: int) -> int:
        return place

    def nim_heaps(self, budget: Budget) -> list[int]:
        return self._ups()

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Turn]:
        row = self.row
        for last in self._ups():
            if (other := last ^ change) < last:
                yield Turn((last, other), "U" + row[other - 1]) if other else Turn((last,), "U")

    def theory(self) -> Iterator[str]:
        yield _("An up turtle at place k stands for a Nim heap of k.")
        yield _(
            "Turned alone, it is removed. Turned with a down turtle j, it shrinks to j. "
            "Turned with an up turtle j, both go, which is as good, since equal heaps cancel."
        )

    def disguise(self) -> Iterator[str]:
        yield _("An up turtle is a Nim heap, whose size is the turtle's place in the row.")
        yield _(
            "Turning it down takes the whole heap. Turning another up as well leaves a heap of "
            "that smaller size. If that other turtle was up and goes down, it is as if the move "
            "had left two equal heaps, which cancel in every column. So the moves are those of Nim."
        )

    def nim_move_reason(self, move: Turn) -> str:
        if move.were == "U":
            return _("Turning one turtle alone removes its heap.")
        if move.were == "UD":
            return _("Turning a down turtle up shrinks the heap to that place.")
        text = _("Both heaps go, as two heaps of {n} would cancel.")
        return text.format(n=move.places[1])


class MockTurtles(TurtleRow):
    """Mock Turtles, where a move turns up to three. `row` has U for up and D for down.

    >>> from loshu import games
    >>> games.MockTurtles("UDUU").heaps()
    (1, 4, 7)
    """

    name = "mock-turtles"
    rules = staticmethod(lambda: _("Turn over up to three turtles, the rightmost from up to down."))
    most_turned = 3

    @staticmethod
    def place_value(place: int) -> int:
        """Return the numbers with an odd count of binary ones, in order."""
        return 2 * (place - 1) + ((place - 1).bit_count() + 1) % 2

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Turn]:
        places = {self.place_value(place): place for place in range(1, len(self.row) + 1)}
        for last in self._ups():
            rest = self.place_value(last) ^ change
            if not rest:
                yield self._turn([last])
            elif places.get(rest, last) < last:
                yield self._turn([last, places[rest]])
            for second in range(last - 1, 0, -1):
                if (third := places.get(rest ^ self.place_value(second), last)) < second:
                    yield self._turn([last, second, third])

    def theory(self) -> Iterator[str]:
        yield _(
            "An up turtle at place k stands for the k-th number with an odd count of binary "
            "ones: 1, 2, 4, 7, 8, 11..."
        )


class Ruler(TurtleRow):
    """The Ruler game, where a move turns any run. `row` has U for up and D for down.

    >>> from loshu import games
    >>> games.Ruler("DUDU").heaps()
    (2, 4)
    """

    name = "ruler"
    rules = staticmethod(
        lambda: _("Turn over a run of neighbouring turtles, the rightmost from up to down.")
    )

    @staticmethod
    def place_value(place: int) -> int:
        return place & -place

    def moves(self) -> Iterator[Turn]:
        for last in self._ups():
            yield from (self._turn(range(last, stop, -1)) for stop in range(last - 1, -1, -1))

    def _read_places(self, text: str) -> range:
        ends = sorted(move_numbers(text, (1, 2, 3), self.move_help()))
        if len(ends) == 3 and ends != [ends[0], ends[0] + 1, ends[0] + 2]:
            raise IllegalError(_("The turtles turned must be neighbours."))
        for end in (ends[0], ends[-1]):
            require_place(end, len(self.row))
        return range(ends[-1], ends[0] - 1, -1)

    def move_help(self) -> str:
        return _("Type the first and the last place of the run to turn: 3 6.")

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Turn]:
        # The values of places 1 to k add up to the Gray code of k.
        stops = {stop ^ stop >> 1: stop for stop in range(len(self.row))}
        for last in self._ups():
            if (stop := stops.get(last ^ last >> 1 ^ change, last)) < last:
                yield self._turn(range(last, stop, -1))

    def theory(self) -> Iterator[str]:
        yield _("An up turtle at place k stands for the largest power of 2 that divides k.")
