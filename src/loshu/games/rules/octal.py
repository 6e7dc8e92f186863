"""Games of taking and breaking heaps. Each heap stands for the Nim heap of its Grundy value."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, UnreadableError
from loshu.core.messages import _, listed, some
from loshu.games.budget import MOVES_BETWEEN_CHECKS, Budget
from loshu.games.heap_rule import GRUNDY, HeapRule
from loshu.games.heap_values import HeapValues, values_of
from loshu.games.moves import NimMove
from loshu.games.notation import first_word, move_numbers, naturals, read_numbers, require_place
from loshu.games.rules.heaps import HeapGame, Take

# A larger heap of a periodic game has too many winning splits to list, all alike.
_LISTED_IN_FULL = 100_000


class TakeAndBreak(HeapGame):
    """A game whose `rule` says how many may be taken from a heap, and what may be left of it."""

    rule: HeapRule

    def with_heaps(self, sizes: Iterable[int]) -> Self:
        """Return a position of the same game with other heaps."""
        return self._with(sizes=naturals([sizes]))

    def moves(self) -> Iterator[Take]:
        for heap, size in enumerate(self.sizes, 1):
            yield from (Take(heap, size, *left) for left in self.rule.remains(size))

    def read_move(self, text: str) -> Take:
        rule, text = self.rule, self._numbered(text)
        if len(text.replace(",", " ").split()) == 3 and not re.search("[A-Za-z]", text):
            heap, count, apart = move_numbers(text, (3,), self.move_help())
            require_place(heap, len(self.sizes))
        elif rule.unequal:
            (heap, apart), count = self._heap_and_count(text), 0
        else:
            (heap, count), apart = self._heap_and_count(text), 0
        size = self.sizes[heap - 1]
        if count + apart:
            self._take(heap, count + apart)  # refuses more than the heap has
        apart, after = sorted((apart, size - count - apart))
        if rule.unequal and apart == after:
            raise IllegalError(_("The two parts must differ."))
        takes = rule.leaving_two if apart else rule.leaving_one if after else rule.leaving_none
        if count not in takes:
            refusal = _("The rules don't allow that.") + " " + self._allowed_takes()
            raise IllegalError(self.move_help() if rule.unequal else refusal.strip())
        return Take(heap, size, after, apart)

    def _allowed_takes(self) -> str:
        """Return a sentence on the amounts that may be taken."""
        rule = self.rule
        kinds = (
            (_("{takes} if that empties the heap"), rule.leaving_none),
            (_("{takes} if one heap is left"), rule.leaving_one),
            (_("{takes} if two heaps are left"), rule.leaving_two),
        )
        ways = [text.format(takes="/".join(map(str, takes))) for text, takes in kinds if takes]
        return _("A move takes {ways}.").format(ways=listed(ways)) if ways else ""

    def move_help(self) -> str:
        if self.rule.unequal:
            return _("Type the heap's letter, then the size of one part: A 3.")
        splits = _("To split a heap, type its letter, how many to take, and one part: A 2 4.")
        forms = [super().move_help(), splits * bool(self.rule.leaving_two), self._allowed_takes()]
        return " ".join(filter(None, forms))

    def own_rules(self) -> str:
        is_general = self.name in ("octal", "subtraction")
        return self._allowed_takes() if is_general else self.rules() or ""

    def components(self) -> list[Self]:
        return [self._with(sizes=(size,)) for size in self.sizes if size]

    def small_cases(self) -> Iterator[Self]:
        return (self._with(sizes=(size,)) for size in range(1, max(self.sizes, default=0) + 1))

    def _values(self, budget: Budget) -> HeapValues:
        values = values_of(self.rule)
        values.reach(max(self.sizes, default=0), budget.deadline)
        return values

    def nim_heaps(self, budget: Budget) -> list[int]:
        return list(map(self._values(budget).__getitem__, self.sizes))

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Take]:
        rule, values = self.rule, self._values(budget)
        for heap, size in enumerate(self.sizes, 1):
            wanted, longest = values[size] ^ change, self._longest_part(size, values)
            for tried, (after, _none) in enumerate(rule.remains(size, splits=False)):
                if not tried % MOVES_BETWEEN_CHECKS:
                    budget.deadline.check()
                if values[after] == wanted:
                    yield Take(heap, size, after, 0)
            for take in rule.leaving_two:
                most = min((size - take - rule.unequal) // 2, longest or size)
                for apart in values.splits(size - take, most, wanted, budget.deadline):
                    yield Take(heap, size, size - take - apart, apart)

    def _longest_part(self, size: int, values: HeapValues) -> int | None:
        """Return the longest smaller part worth listing in a split, or None to list them all.

        Any split with a longer one equals a listed split, with whole periods moved across.
        """
        if values.period and self.rule.leaving_two and size > _LISTED_IN_FULL:
            longest = values.period.start + values.period.length
            return longest if 2 * longest < size else None
        return None

    def lists_all_moves(self, budget: Budget) -> bool:
        return self._longest_part(max(self.sizes, default=0), self._values(budget)) is None

    def nim_move(self, move: Take) -> NimMove:
        values = values_of(self.rule)
        values.reach(move.before, Deadline())
        return NimMove(values[move.before], values[move.after] ^ values[move.apart])

    def theory(self) -> Iterator[str]:
        if len(self.sizes) > 1:
            yield _("Each heap stands for a Nim heap: its Grundy value.")
        values = self._values(Budget())
        if values.period and max(self.sizes, default=0) > _LISTED_IN_FULL:
            text = _("The values have the proved period {period}, from size {start} on.")
            yield text.format(period=values.period.length, start=values.period.start)


class Octal(TakeAndBreak):
    """An octal game. The code's digit k adds 1, 2 and 4 if taking k may leave 0, 1 and 2 heaps.

    >>> from loshu import games
    >>> games.Octal("0.77", 12, 5).heaps()
    (4, 4)
    """

    name = "octal"
    rules = staticmethod(
        lambda: _("Digit k adds 1, 2 and 4 if taking k may leave no heap, one heap and two.")
    )

    def __init__(self, code: str, *sizes: int | Iterable[int]) -> None:
        super().__init__(*sizes)
        self._set(rule=HeapRule.octal(code))

    @classmethod
    def read(cls, text: str) -> Self:
        code, heaps = first_word(text)
        return cls(code.rstrip(":,;"), read_numbers(heaps))

    def words(self) -> list[object]:
        return [self.rule.code(), *super().words()]


class Subtraction(TakeAndBreak):
    """A subtraction game: a move takes one of the amounts in `takes` from one heap.

    >>> from loshu import games
    >>> games.Subtraction({1, 3, 4}, 10, 20).heaps()
    (1, 2)
    """

    name = "subtraction"
    rules = staticmethod(lambda: _("Take one of the listed amounts from one heap."))

    def __init__(self, takes: Iterable[int], *sizes: int | Iterable[int]) -> None:
        super().__init__(*sizes)
        self._set(rule=HeapRule.subtraction(takes))

    @classmethod
    def read(cls, text: str) -> Self:
        """Read the takes, joined by commas or in brackets, and then the heaps."""
        if not (found := re.match(r"\s*([({\[].*?[])}]|\d+(?:\s*,\s*\d+)*)[\s:;]*", text)):
            cause = _("give the amounts that may be taken first: subtraction 1,3,4 20")
            raise UnreadableError(cause)
        takes = read_numbers(found[1].replace(",", " "), _("take"))
        heaps = read_numbers(text[found.end() :])
        if found[0].strip().isdecimal() and len(heaps) > 1:
            cause = _("join the amounts that may be taken with commas: 1,3,4 20, or 3: 20 7")
            raise UnreadableError(cause)
        return cls(takes, heaps)

    def words(self) -> list[object]:
        takes = ",".join(map(str, self.rule.leaving_one))
        return [f"{takes}:" if takes.isdecimal() else takes, *super().words()]

    def _allowed_takes(self) -> str:
        text = _("The amounts that may be taken are {takes}.")
        return text.format(takes=some(self.rule.leaving_one))


class Kayles(TakeAndBreak):
    """Kayles, the octal game 0.77, with rows of so many pins.

    >>> from loshu import games
    >>> games.Kayles(11, 4).heaps()
    (6, 1)
    """

    name = "kayles"
    rules = staticmethod(lambda: _("Knock down one pin, or two neighbours. A gap splits the row."))
    rule = HeapRule.octal("0.77")


class Dawson(TakeAndBreak):
    """Dawson's chess, the octal game 0.137, with rows of so many pins.

    >>> from loshu import games
    >>> games.Dawson(13).value()
    4
    """

    name = "dawson"
    rules = staticmethod(lambda: _("Take one pin of a row, together with its neighbours."))
    rule = HeapRule.octal("0.137")


class Grundy(TakeAndBreak):
    """Grundy's game, with heaps of the given sizes.

    >>> from loshu import games
    >>> print(*games.Grundy(4).moves())
    Split heap A into 3 and 1.
    """

    name = "grundy"
    rules = staticmethod(lambda: _("Split a heap into two of different sizes."))
    rule = GRUNDY
