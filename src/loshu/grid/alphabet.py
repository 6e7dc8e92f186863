"""Works out which marks of a grid are symbols, in what order, and which mean an empty cell.

A mark is what a file has in a cell. An alphabet is the n symbols that stand for the values 1 to n.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Annotated, NamedTuple

from loshu.core.cell import Cell, cell_at
from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _, either
from loshu.core.options import Option
from loshu.core.text import CAPITALS, plain
from loshu.grid.puzzle import as_symbols, numbers
from loshu.io.cells import BLANKS

EMPTY_UNLESS_SYMBOL = frozenset("0xX")

_DIGITS_THEN_LETTERS = "0123456789" + CAPITALS


class StrayMarkError(UnreadableError):
    """A cell holds a mark that is no symbol. A reader can name the line of that `cell`."""

    cell: Cell


class Alphabet(NamedTuple):
    """A grid's symbols in order, and what each of its marks means."""

    symbols: tuple[str, ...]
    values: dict[str, int | None]  # of each mark that may appear

    def read(self, marks: Sequence[str]) -> list[int | None]:
        """Return the value of each mark, or None for an empty cell."""
        try:
            return [self.values[mark] for mark in marks]
        except KeyError as error:
            (mark,), size = error.args, len(self.symbols)
            raise self.stray_mark(mark, cell_at(marks.index(mark), size)) from None

    def stray_mark(self, mark: str, cell: Cell, sentence: str = "") -> StrayMarkError:
        """Return the error for a mark that is no symbol. `sentence` places it in other words."""
        cause = sentence or _(
            "{cell} holds {mark}, which is neither empty nor one of the symbols {symbols}"
        )
        symbols = joint_for(self.symbols).join(self.symbols)
        error = StrayMarkError(
            cause.format(cell=cell, row=cell.row + 1, mark=quoted(mark), symbols=symbols)
        )
        error.cell = cell
        return error


def joint_for(symbols: Iterable[str]) -> str:
    """Return what must stand between two cells: nothing, if each symbol is one character."""
    return "" if all(len(symbol) == 1 for symbol in symbols) else " "


def parse_symbols(text: str) -> list[str]:
    """Split symbols that are listed ("10,20,30"), run together ("WORD") or ranges ("1-9A-G")."""
    text = plain(text).strip()
    if re.search(r"[\s,;]", text):
        return re.findall(r"[^\s,;]+", text)
    if match := re.fullmatch(r"(\d{1,2})-(\d{2})", text):
        return [str(number) for number in range(int(match[1]), int(match[2]) + 1)]

    def spelt(span: re.Match[str]) -> str:
        order = _DIGITS_THEN_LETTERS.lower() if span[0].islower() else _DIGITS_THEN_LETTERS
        return order[order.find(span[1]) : order.find(span[2]) + 1] or span[0]

    return list(re.sub(r"([0-9A-Za-z])-([0-9A-Za-z])", spelt, text))


def stated_symbols(symbols: str | Iterable[object] | None) -> tuple[str, ...] | None:
    """Check the symbols that a user or a file gives, as text or as a list."""
    if symbols is None:
        return None
    if not isinstance(symbols, Iterable):
        raise UnreadableError(_("`{key}` must be a list").format(key="symbols"))
    listed = parse_symbols(symbols) if isinstance(symbols, str) else list(map(str, symbols))
    return as_symbols(listed, len(listed))


def alphabet_of(marks: Sequence[str], size: int, stated: tuple[str, ...] | None) -> Alphabet:
    """Return the stated alphabet, or else the only one that fits. No symbol is read as empty."""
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
    symbols = stated or _guess_symbols(counts, size)
    exact = {symbol: value for value, symbol in enumerate(symbols, 1)}
    for mark in counts:
        number = _unpadded(mark)
        spellings = [mark] if _small_x_is_empty(mark, counts) else [mark, mark.swapcase(), number]
        if found := [exact[spelling] for spelling in spellings if spelling in exact]:
            values[mark] = found[0]
        elif mark in BLANKS or number in EMPTY_UNLESS_SYMBOL:
            values[mark] = None
    return Alphabet(symbols, values)


def _unpadded(mark: str) -> str:
    """Spell 07 as 7."""
    return str(int(mark)) if mark.isdecimal() and len(mark) < 4 else mark


@cache
def _usual(size: int) -> Alphabet:
    values = {symbol: value for value, symbol in enumerate(numbers(size), 1)}
    return Alphabet(numbers(size), dict.fromkeys([*BLANKS, "0"]) | values)


def _unusual_empty(counts: Counter[str], size: int, stated: tuple[str, ...]) -> str | None:
    """Return the one mark, such as `o` or `□`, that stands more often than a symbol can."""
    many = [mark for mark, times in counts.items() if times > size]
    if len(many) != 1 or BLANKS & counts.keys() or counts.total() != size * size:
        return None
    (mark,) = many
    if mark.isdecimal() or mark in EMPTY_UNLESS_SYMBOL or {mark, mark.swapcase()} & {*stated}:
        return None
    # A full grid with a few slips also has one symbol too often.
    return mark if stated or len(counts) > size or counts[mark] > 2 * size else None


def _small_x_is_empty(mark: str, counts: Counter[str]) -> bool:
    """Return True for a small x among capitals, where no other mark means empty."""
    if mark != "x" or BLANKS & counts.keys():
        return False
    letters = [other for other in counts if other.isalpha() and other != "x"]
    return bool(letters) and all(letter.isupper() for letter in letters)


def _guess_symbols(counts: Counter[str], size: int) -> tuple[str, ...]:
    """Guess a Sudoku's symbols, given how often each mark stands in its grid."""
    used: Counter[str] = Counter()
    for mark, times in counts.items():
        if mark not in BLANKS and not _small_x_is_empty(mark, counts):
            used[_unpadded(mark).upper()[: len(mark)]] += times
    # A mark that stands more often than a symbol can, and has no rival, is the empty cell.
    if used.total() == counts.total() and (many := [mark for mark in "0X" if used[mark] > size]):
        del used[max(many, key=used.__getitem__)]
    if not used:
        return numbers(size)

    numeric = sum(times for mark, times in used.items() if mark.isdecimal())
    letters = used.keys() - {"X"} - {mark for mark in used if mark.isdecimal()}
    if size <= 9:
        are_numbers = numeric * 2 > used.total()
    else:
        are_numbers = numeric > 0 and (not letters or any(len(mark) > 1 for mark in used))
    if not are_numbers:
        return _letters(used, size, digits=numeric * 8 > used.total() and size > 9)
    if "0" not in used or str(size) in used:
        return numbers(size)
    if size > 9 and str(size - 1) in used:
        return tuple(map(str, range(size)))
    raise ambiguous_zero(size)


def _letters(used: Counter[str], size: int, digits: bool) -> tuple[str, ...]:
    """Choose among 1-9A-G, 0-9A-F, A-P and their like, or else take the marks that are there."""
    usual = {
        f"1-9A-{_DIGITS_THEN_LETTERS[min(size, 35)]}": _DIGITS_THEN_LETTERS[1 : size + 1],
        f"0-9A-{_DIGITS_THEN_LETTERS[size - 1]}": _DIGITS_THEN_LETTERS[:size],
        f"A-{CAPITALS[min(size, 26) - 1]}": CAPITALS[:size],
    }
    usual = {name: o for name, o in usual.items() if len(o) == size and (size > 9 or o[0] == "A")}
    fitting = [name for name, order in usual.items() if used.keys() <= set(order)]
    if len(fitting) == 1:
        return tuple(usual[fitting[0]])
    if fitting:
        raise ambiguous(_("they may be {choices}").format(choices=either(fitting)))
    if len(used) == size and not digits:  # a word, or any other marks
        return tuple(sorted(used))
    nearest = min(usual.values(), key=lambda order: sum(used[m] for m in used.keys() - set(order)))
    if digits or len(used.keys() - set(nearest)) <= 1 < len(used) - size + 2:
        return tuple(nearest)  # reading then names the cell with the stray mark
    found = quoted("".join(sorted(used)), 40)
    raise ambiguous(
        _("the grid needs {size} and has {n}, {found}").format(size=size, n=len(used), found=found)
    )


def ambiguous(cause: str) -> UnreadableError:
    text = _("can't tell the symbols: {cause}")
    return UnreadableError(text.format(cause=cause)).advising(_("give them with --symbols"))


def ambiguous_zero(size: int) -> UnreadableError:
    return ambiguous(
        _("0 may be a symbol (0-{last}) or an empty cell (1-{size})").format(
            last=size - 1, size=size
        )
    )


def _in_order(text: str) -> list[str]:
    return parse_symbols(text.strip(" []()"))


_SYMBOLS = "In order, such as 0-F, WORD or 10,20,30."
Symbols = Annotated[
    str | Iterable[object] | None, Option("SYMBOLS", _SYMBOLS, group="Input", check=stated_symbols)
]
_order = partial(Option, "ORDER", parse=_in_order)
RowOrder = Annotated[Iterable[int] | None, _order("The old rows, from 1, in their new order.")]
ColumnOrder = Annotated[Iterable[int] | None, _order("The old columns in their new order.")]
Relabel = Annotated[
    Iterable[object] | None, Option("SYMBOLS", "What each symbol becomes: 2,3,1.", parse=_in_order)
]
