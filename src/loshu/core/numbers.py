"""Whole numbers: checking those that callers give, and writing long ones in sentences."""

from loshu.core.errors import IllegalError, LimitError, quoted
from loshu.core.limits import MAX_ENTRY_DIGITS
from loshu.core.stored import whole

_TOO_LARGE = 10**MAX_ENTRY_DIGITS


def require_whole(value: object, what: str, least: int | None = None) -> int:
    """Return the value as an int. Raise if it is not whole, is under `least`, or is too long."""
    if (number := whole(value)) is None or (least is not None and number < least):
        bound = "" if least is None else f" from {least} up"
        raise IllegalError(f"{what} must be a whole number{bound}, not {quoted(value)}")
    if abs(number) >= _TOO_LARGE:
        raise LimitError(f"a number is over the limit of {MAX_ENTRY_DIGITS:,} digits")
    return number


def with_commas(sentence: str, **fields: object) -> str:
    """Fill in a sentence's fields, with commas between the thousands of each integer."""
    return sentence.format(**{k: f"{v:,}" if isinstance(v, int) else v for k, v in fields.items()})
