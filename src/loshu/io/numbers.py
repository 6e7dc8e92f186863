"""The whole numbers in a square's cells."""

import math

from loshu.core.errors import UnreadableError, quoted
from loshu.core.limits import MAX_ENTRY_DIGITS
from loshu.core.messages import _
from loshu.core.numbers import too_long
from loshu.core.patterns import regex
from loshu.io.tables import cell_value, refuse_rounded
from loshu.io.workbook import refuse_uncomputed

_NUMBER = regex(r"[+-]?\d+(?:[.,]\d*)?(?:[eE][+-]?\d{1,3})?")
_GROUPED = regex(r"[+-]?[1-9]\d{0,2}(?:[.,]\d{3})+")


def number_of(mark: str) -> int | None:
    """Return the whole number in a cell, which may be spelt 5.0, '5 or 5.0e+00, or else None."""
    if len(mark) > MAX_ENTRY_DIGITS + 1:
        raise too_long()
    if mark.isdecimal():
        return int(mark)
    if _GROUPED.fullmatch(mark):
        cause = _("{mark} may be thousands or a fraction; write digits alone")
        raise UnreadableError(cause.format(mark=quoted(mark)))
    refuse_uncomputed(mark)
    if not _NUMBER.fullmatch(text := cell_value(mark)):
        return None
    from decimal import Decimal

    value = Decimal(text.replace(",", "."))
    # Where spreadsheets start to round, and where floats do.
    if abs(value) >= (10**11 if "e" in text.lower() else 2**53 if "." in text else math.inf):
        refuse_rounded(f"{abs(value):E}")
        return None
    return int(value) if value == value.to_integral_value() else None
