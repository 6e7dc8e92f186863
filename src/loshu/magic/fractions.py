"""Decimals and fractions, which are exact and remember how they were written."""

import operator
import unicodedata
from collections.abc import Callable, Container, Iterable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Self

from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.limits import MAX_DECIMAL_PLACES
from loshu.core.messages import _
from loshu.core.numbers import require_whole
from loshu.core.patterns import regex
from loshu.core.stored import whole
from loshu.io import fraction_marks
from loshu.io.numbers import number_of
from loshu.io.tables import cell_value

_DECIMAL = regex(r"[+-]?(\d{0,99})([.,])(\d{1,99})")
_FRACTION = regex(r"([+-]?)(?:(\d{1,99})[ _]+)?(\d{1,99}) ?([/⁄]) ?(\d{1,99})")
_EXPONENT = regex(r"[+-]?\d(?:\.\d{1,99})?[eE](?:-\d\d?|\+?0?\d)")
_THOUSANDS = regex(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GLYPHS = {unicodedata.normalize("NFKC", glyph): glyph for glyph in fraction_marks.GLYPHS}


class Notation(NamedTuple):
    """A way to write numbers."""

    point: str = ""  # of decimals, or none for fractions
    is_mixed: bool = False  # 1 1/2, and not 3/2
    has_glyphs: bool = False  # ½, and not 1/2

    def joined(self, other: "Notation") -> "Notation":
        """Return the notation for a result of numbers in both."""
        point = other.point and self.point
        return Notation(point, self.is_mixed or other.is_mixed, self.has_glyphs or other.has_glyphs)

    def number(self, value: Any) -> Any:
        """Return the value as an int if it is whole, and else as a Number in this notation."""
        return int(value) if value.denominator == 1 else Number(value, self)

    def spell(self, value: Fraction) -> str:
        sign, top, bottom = "-" * (value < 0), abs(value.numerator), value.denominator
        for places in range(1, MAX_DECIMAL_PLACES + 1) if self.point else ():
            if 10**places % bottom == 0:
                units, rest = divmod(top * 10**places // bottom, 10**places)
                return f"{sign}{units}{self.point}{rest:0{places}}"
        units, top = divmod(top, bottom) if self.is_mixed or self.has_glyphs else (0, top)
        return _fraction(sign, str(units or ""), str(top), str(bottom), self.has_glyphs)


def _fraction(sign: str, units: str, top: str, bottom: str, as_glyph: bool) -> str:
    if as_glyph and (glyph := _GLYPHS.get(f"{top}⁄{bottom}")):
        return sign + units + glyph
    return sign + f"{units} {top}/{bottom}".strip()


def _keeping(operation: Callable[[Any, Any], Any], is_reversed: bool = False) -> Any:
    """Return an arithmetic method whose result has the notation of its operands."""

    def method(self: "Number", other: Any) -> Any:
        if not isinstance(other, int | Fraction):
            return operation(*(Fraction(self), other)[:: -1 if is_reversed else 1])
        notation = self.notation.joined(getattr(other, "notation", self.notation))
        operands = Fraction(self), Fraction(other)
        return notation.number(operation(*operands[:: -1 if is_reversed else 1]))

    return method


class Number(Fraction):
    """A Fraction that prints as it was written. Its sums print in the same notation."""

    __slots__ = ("notation", "text")
    notation: Notation
    text: str

    def __new__(cls, value: Any, notation: Any = None, text: str = "") -> Self:
        if isinstance(notation, int):  # Fraction's own methods give a numerator and a denominator
            value, notation = Fraction(value, notation), None
        self = super().__new__(cls, value)
        self.notation, self.text = notation or Notation(), text
        return self

    __add__, __radd__ = _keeping(operator.add), _keeping(operator.add)
    __sub__, __rsub__ = _keeping(operator.sub), _keeping(operator.sub, is_reversed=True)
    __mul__, __rmul__ = _keeping(operator.mul), _keeping(operator.mul)

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __str__(self) -> str:
        return self.text or self.notation.spell(self)

    def __format__(self, spec: str) -> str:
        # In newer Pythons, Fraction's own does not call `str`.
        return super().__format__(spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Number, (Fraction(self), self.notation, self.text)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def to_json(self) -> str:
        """Return its text, since a JSON number would be read as a float."""
        return str(self)


def notation_of(values: Iterable[object]) -> Notation | None:
    """Return the notation that suits all of the values, or None if they are all whole."""
    found = None
    for value in values:
        if type(value) is Number:
            found = (found or value.notation).joined(value.notation)
    return found


def points_in(marks: Iterable[str]) -> set[str]:
    """Return the signs that some mark shows to be a decimal point, as 0.5 does and 1.500 can't."""
    texts = (fraction_marks.unmarked(mark) for mark in marks if not mark.isdecimal())
    return {m[2] for t in texts if (m := _DECIMAL.fullmatch(t)) and not _THOUSANDS.fullmatch(t)}


def read_number(mark: str, points: Container[str] = ()) -> Any:
    """Return the int or the Number in a cell, or None. `points` are known to be decimal points."""
    mark = fraction_marks.unmarked(mark)
    text = cell_value(mark)
    if (grouped := _THOUSANDS.fullmatch(mark)) and grouped[1] not in points:
        cause = _("{mark} may be thousands or a fraction; write {whole} or {decimal}")
        raise UnreadableError(
            cause.format(mark=quoted(mark), whole=mark.replace(grouped[1], ""), decimal=f"{mark}0")
        )
    if not grouped and (number := number_of(mark)) is not None:
        return number
    if _EXPONENT.fullmatch(text):
        text = f"{Decimal(text).normalize(Context(prec=200)):f}"
    if found := _DECIMAL.fullmatch(text):
        if len(found[3].rstrip("0")) > MAX_DECIMAL_PLACES:
            cause = _(
                "{text} has over {most} decimal places, so it may be rounded; write a fraction, "
                "such as 1/3"
            )
            raise UnreadableError(cause.format(text=quoted(text), most=MAX_DECIMAL_PLACES))
        value = Fraction(text.replace(",", "."))
        return int(value) if value.denominator == 1 else Number(value, Notation(found[2]), text)
    if not (found := _FRACTION.fullmatch(text)):
        return int(text) if grouped else None
    sign, units, top, bar, bottom = found.groups("")
    if not int(bottom):
        raise UnreadableError(_("{text} divides by zero").format(text=quoted(text)))
    if units and int(top) >= int(bottom):
        cause = _("{text} is no mixed number, since its fraction is 1 or more")
        raise UnreadableError(cause.format(text=quoted(text)))
    value = (int(units or 0) + Fraction(int(top), int(bottom))) * (-1 if sign == "-" else 1)
    written = _fraction(sign, units, top, bottom, bar == "⁄")
    return Number(value, Notation("", bool(units), bar == "⁄"), written)


def as_fraction(value: Any) -> Any:
    """Return a caller's Fraction, Decimal, float or text as a number. Return all else as it is."""
    if isinstance(value, Number) or not isinstance(value, Fraction | Decimal | float | str):
        return value
    if isinstance(value, Fraction):
        return Notation().number(value)
    if isinstance(value, float) and (value != value or whole(value) is not None):
        return value
    text = value if isinstance(value, str) else f"{Decimal(str(value)):f}"
    try:
        number = read_number(text.strip(), ".")
    except UnreadableError as error:
        raise IllegalError(error.cause) from None
    return value if number is None else number


def require_number(value: object, what: str) -> Any:
    """Return the value as an int or a Number, or raise an error."""
    number = value if whole(value) is not None else as_fraction(value)
    return number if isinstance(number, Number) else require_whole(number, what)


def in_json(value: Any) -> Any:
    """Return a record with each Number in it as text."""
    if isinstance(value, dict):
        return {key: in_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(in_json, value))
    return value.to_json() if isinstance(value, Number) else value
