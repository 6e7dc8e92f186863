"""Numbers in positions and moves, as people type them and as we print them."""

import operator
import re
from collections.abc import Iterable, Sequence
from functools import reduce

from loshu.core.errors import IllegalError, LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_HEAP_DIGITS
from loshu.core.messages import _, grouped
from loshu.io.tables import cell_value, refuse_rounded

_TOO_LARGE = 10**MAX_HEAP_DIGITS
_POWER = re.compile(r"(\d{1,9})(?:\^|\*\*)(\d{1,9})([+-]\d{1,99})?")
_SEPARATORS = str.maketrans(dict.fromkeys(",;[](){}\"'", " "))
_GROUPED = re.compile(r"(?<![\d,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_LONG_NUMBER = re.compile(r"\d{41,}")


def letter(place: int) -> str:
    """Name a heap A, B... Z, AA and so on. A number could be taken for its size."""
    before, last = divmod(place - 1, 26)
    return (letter(before) if before else "") + chr(ord("A") + last)


def place_of(name: str) -> int:
    """Return the place, from 1, of the heap with these letters."""
    return reduce(lambda place, each: 26 * place + ord(each) - ord("A") + 1, name.upper(), 0)


def _item(what: str, place: int) -> str:
    return f"{what} {place}" if what else _("heap {heap}").format(heap=letter(place))


def first_word(text: str) -> tuple[str, str]:
    """Return the first word and the rest. Either may be empty."""
    first, rest, *_more = *text.split(None, 1), "", ""
    return first, rest


def split_list(text: str) -> list[str]:
    """Return the words of a list of numbers, which may have any usual separators and brackets."""
    is_list = re.fullmatch(r"\s*[\[({]\S*[])}]\s*", text) and ",0" not in text  # as [12,345]
    if "," in text and not is_list and (grouped := _GROUPED.search(text)):
        cause = _(
            "{text} could be one number or several; leave out the commas, or put a space after each"
        )
        raise UnreadableError(cause.format(text=quoted(grouped[0])))
    return text.translate(_SEPARATORS).split()


def read_numbers(text: str, what: str = "") -> list[int]:
    """Read a list of whole numbers. `what` names an item in an error message, if it is no heap."""
    words = split_list(text)
    if "".join(words).isdecimal() and max(map(len, words)) <= MAX_HEAP_DIGITS:
        return list(map(int, words))  # a million heaps come this way
    return [read_number(word, _item(what, place)) for place, word in enumerate(words, 1)]


def read_number(word: str, what: str) -> int:
    """Read digits, a spreadsheet's 5.0, or a power such as 10^100+1."""
    if power := _POWER.fullmatch(word):
        base, exponent = int(power[1]), int(power[2])
        if (base.bit_length() - 1) * exponent > _TOO_LARGE.bit_length():
            raise _too_long(what)
        return natural(base**exponent + int(power[3] or 0), what)
    word = cell_value(word) if "e" in word.lower() else word
    if not (plain := re.fullmatch(r"(-?\d+)(?:\.0{1,2})?", word)):
        refuse_rounded(word)
        cause = _("{what} is {value}, not a whole number")
        raise UnreadableError(cause.format(what=what, value=quoted(word)))
    if len(plain[1]) > MAX_HEAP_DIGITS:
        raise _too_long(what)
    return natural(int(plain[1]), what)


def natural(value: object, what: str) -> int:
    """Return the value as an int, or raise unless it is a whole number from 0 up to the limit."""
    try:
        whole = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        cause = _("{what} is {value}, not a whole number")
        raise IllegalError(cause.format(what=what, value=quoted(value))) from None
    if abs(whole) >= _TOO_LARGE:
        raise _too_long(what)
    if whole < 0:
        cause = _("{what} is {value}, and can't be negative")
        raise IllegalError(cause.format(what=what, value=shorten(whole)))
    return whole


def naturals(values: Sequence[object], what: str = "") -> tuple[int, ...]:
    """Check the arguments of a position: the numbers themselves, or one list or array of them."""
    if len(values) == 1 and isinstance(values[0], Iterable) and not isinstance(values[0], str):
        values = values[0].tolist() if hasattr(values[0], "tolist") else list(values[0])
    ints: tuple[int, ...] = tuple(values)  # type: ignore[arg-type]
    if set(map(type, ints)) == {int} and min(ints) >= 0 and max(ints) < _TOO_LARGE:
        return ints
    return tuple(natural(value, _item(what, place)) for place, value in enumerate(values, 1))


def _too_long(what: str) -> LimitError:
    cause = _("{what} is over the limit of {most} digits")
    return LimitError(cause.format(what=what, most=grouped(MAX_HEAP_DIGITS)))


def move_numbers(text: str, counts: Sequence[int], move_help: str) -> list[int]:
    """Read a typed move's numbers, of which there must be one of `counts`.

    Any other word is refused, since it might change their meaning.
    """
    words = text.strip(" .").replace(",", " ").split()
    is_plain = all(word.isdecimal() or _POWER.fullmatch(word) for word in words)
    if len(words) not in counts or not is_plain or _GROUPED.fullmatch(text.strip()):
        raise UnreadableError(move_help)
    return [read_number(word, _("the number")) for word in words]


def require_place(place: int, last: int) -> None:
    """Raise unless a typed heap, line or square exists."""
    if not 1 <= place <= last:
        text = _("There is no number {place}: they run from 1 to {last}.")
        raise IllegalError(text.format(place=shorten(place), last=last))


def shorten(value: object) -> str:
    """Return the value as text, with each long number cut down to its two ends and its length."""

    def cut(digits: re.Match[str]) -> str:
        text = _("{start}...{end} ({n} digits)")
        return text.format(start=digits[0][:8], end=digits[0][-8:], n=len(digits[0]))

    return _LONG_NUMBER.sub(cut, str(value))
