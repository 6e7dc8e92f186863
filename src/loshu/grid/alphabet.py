"""Which marks of a grid are symbols, in what order, and which mean an empty cell."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Annotated, NamedTuple

from loshu.core.cell import cell_at
from loshu.core.errors import UnreadableError, quoted
from loshu.core.options import Option
from loshu.core.text import plain
from loshu.grid.puzzle import as_symbols, numbers
from loshu.io.cells import BLANKS

EMPTY_UNLESS_SYMBOL = frozenset("0xX")

_DIGITS_THEN_LETTERS = string.digits + string.ascii_uppercase


class Alphabet(NamedTuple):
    symbols: tuple[str, ...]
    values: dict[str, int | None]  # of each mark that may appear

    def read(self, marks: Sequence[str]) -> list[int | None]:
        try:
            return [self.values[mark] for mark in marks]
        except KeyError as error:
            (mark,), size = error.args, len(self.symbols)
            raise self.stranger(mark, f"{cell_at(marks.index(mark), size)} holds") from None

    def stranger(self, mark: str, place: str) -> UnreadableError:
        joint = "" if all(len(symbol) == 1 for symbol in self.symbols) else " "
        return UnreadableError(
            f"{place} {quoted(mark)}, which is neither empty nor one of the symbols "
            + joint.join(self.symbols)
        )


def parse_symbols(text: str) -> list[str]:
    """Listed ("10,20,30,40"), run together ("WORD") or as ranges ("1-9A-G", "0-F", "0-15")."""
    text = plain(text).strip()
    if re.search(r"[\s,;]", text):
        return re.findall(r"[^\s,;]+", text)
    if match := re.fullmatch(r"(\d{1,2})-(\d{2})", text):
        return [str(number) for number in range(int(match[1]), int(match[2]) + 1)]

    def spelt(span: re.Match[str]) -> str:
        order = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        order = order.lower() if span[0].islower() else order
        return order[order.find(span[1]) : order.find(span[2]) + 1] or span[0]

    return list(re.sub(r"([0-9A-Za-z])-([0-9A-Za-z])", spelt, text))


def stated_symbols(symbols: str | Iterable[object] | None) -> tuple[str, ...] | None:
    if symbols is None:
        return None
    if not isinstance(symbols, Iterable):
        raise UnreadableError("`symbols` must be a list")
    listed = parse_symbols(symbols) if isinstance(symbols, str) else list(map(str, symbols))
    return as_symbols(listed, len(listed))


def alphabet_of(marks: Sequence[str], size: int, stated: tuple[str, ...] | None) -> Alphabet:
    """The stated symbols, or else the only alphabet that fits. A symbol is never read as empty."""
    usual = _usual(size)
    shown = {*marks}
    is_plain = shown <= usual.values.keys() and ("0" not in shown or str(size) in shown)
    if is_plain and stated in (None, usual.symbols):
        return usual
    counts = Counter(marks)
    values: dict[str, int | None] = {}
    if blank := _unusual_empty(counts, size, stated or ()):
        values[blank] = None
        counts["."] = counts.pop(blank)
    symbols = stated or _infer(counts, size)
    exact = {symbol: value for value, symbol in enumerate(symbols, 1)}
    for mark in counts:
        number = str(int(mark)) if mark.isdecimal() and len(mark) < 4 else mark  # as in 07
        spellings = [mark] if _small_x_is_empty(mark, counts) else [mark, mark.swapcase(), number]
        if found := [exact[spelling] for spelling in spellings if spelling in exact]:
            values[mark] = found[0]
        elif mark in BLANKS or number in EMPTY_UNLESS_SYMBOL:
            values[mark] = None
    return Alphabet(symbols, values)


@cache
def _usual(size: int) -> Alphabet:
    values = {symbol: value for value, symbol in enumerate(numbers(size), 1)}
    return Alphabet(numbers(size), dict.fromkeys([*BLANKS, "0"]) | values)


def _unusual_empty(counts: Counter[str], size: int, stated: tuple[str, ...]) -> str | None:
    """Such as `o` or `□`: the one mark that stands more often than a symbol can."""
    many = [mark for mark, times in counts.items() if times > size]
    if len(many) != 1 or BLANKS & counts.keys() or counts.total() != size * size:
        return None
    (mark,) = many
    if mark.isdecimal() or mark in EMPTY_UNLESS_SYMBOL or {mark, mark.swapcase()} & {*stated}:
        return None
    # A full grid with a few slips also has one symbol too often.
    return mark if stated or len(counts) > size or counts[mark] > 2 * size else None


def _small_x_is_empty(mark: str, counts: Counter[str]) -> bool:
    """Among capitals, and with nothing else for empty."""
    if mark != "x" or BLANKS & counts.keys():
        return False
    letters = [other for other in counts if other.isalpha() and other != "x"]
    return bool(letters) and all(letter.isupper() for letter in letters)


def _infer(counts: Counter[str], size: int) -> tuple[str, ...]:
    used: Counter[str] = Counter()
    for mark, times in counts.items():
        if mark not in BLANKS and not _small_x_is_empty(mark, counts):
            upper = mark.upper()
            used[str(int(mark)) if mark.isdecimal() and len(mark) < 4 else upper[: len(mark)]] += (
                times
            )
    has_empties = used.total() < counts.total()
    # A mark that stands more often than a symbol can, and has no rival, is the empty cell.
    if not has_empties and (many := [mark for mark in "0X" if used[mark] > size]):
        del used[max(many, key=used.__getitem__)]
        has_empties = True
    if not used:
        return numbers(size)

    numeric = sum(times for mark, times in used.items() if mark.isdecimal())
    letters = used.keys() - {"X"} - {mark for mark in used if mark.isdecimal()}
    if size <= 9 and numeric * 2 > used.total():
        return _numbers(used, size)
    if size > 9 and (any(len(mark) > 1 for mark in used) or not letters) and numeric:
        return _numbers(used, size)
    return _letters(used, size, digits=numeric * 8 > used.total() and size > 9)


def _numbers(used: Counter[str], size: int) -> tuple[str, ...]:
    if "0" not in used or str(size) in used:
        return numbers(size)
    if size > 9 and str(size - 1) in used:
        return tuple(str(number) for number in range(size))
    raise ambiguous(f"0 may be a symbol (0-{size - 1}) or an empty cell (1-{size})")


def _letters(used: Counter[str], size: int, digits: bool) -> tuple[str, ...]:
    usual = {
        f"1-9A-{_DIGITS_THEN_LETTERS[min(size, 35)]}": _DIGITS_THEN_LETTERS[1 : size + 1],
        f"0-9A-{_DIGITS_THEN_LETTERS[size - 1]}": _DIGITS_THEN_LETTERS[:size],
        f"A-{string.ascii_uppercase[min(size, 26) - 1]}": string.ascii_uppercase[:size],
    }
    usual = {name: order for name, order in usual.items() if len(order) == size}
    if size <= 9:
        usual = {name: order for name, order in usual.items() if name.startswith("A")}
    fitting = [name for name, order in usual.items() if used.keys() <= set(order)]
    if len(fitting) == 1:
        return tuple(usual[fitting[0]])
    if fitting:
        raise ambiguous("they may be " + " or ".join(fitting))
    if len(used) == size and not digits:  # a word, or any other marks
        return tuple(sorted(used))
    nearest = min(usual.values(), key=lambda order: sum(used[m] for m in used.keys() - set(order)))
    if digits or len(used.keys() - set(nearest)) <= 1 < len(used) - size + 2:
        return tuple(nearest)  # reading then names the cell with the stray mark
    found = quoted("".join(sorted(used)), 40)
    raise ambiguous(f"the grid needs {size} and has {len(used)}, {found}")


def ambiguous(cause: str) -> UnreadableError:
    return UnreadableError(f"can't tell the symbols: {cause}").advising("give them with --symbols")


def _in_order(text: str) -> list[str]:
    return parse_symbols(text.strip(" []()"))


Symbols = Annotated[
    str | Iterable[object] | None,
    Option(
        "SYMBOLS", "In order, such as 0-F, WORD or 10,20,30.", group="Input", check=stated_symbols
    ),
]
_order = partial(Option, "ORDER", parse=_in_order)
RowOrder = Annotated[Iterable[int] | None, _order("The old rows, from 1, in their new order.")]
ColumnOrder = Annotated[Iterable[int] | None, _order("The old columns in their new order.")]
Relabel = Annotated[
    Iterable[object] | None, Option("SYMBOLS", "What each symbol becomes: 2,3,1.", parse=_in_order)
]
