"""Whole numbers: checking those that callers give, and writing long ones in sentences."""

from loshu.core.errors import IllegalError, LimitError, quoted
from loshu.core.limits import MAX_ENTRY_DIGITS
from loshu.core.messages import _, grouped
from loshu.core.stored import whole

_TOO_LARGE = 10**MAX_ENTRY_DIGITS


def require_whole(value: object, what: str, least: int | None = None) -> int:
    """Return the value as an int. Raise if it is not whole, is under `least`, or is too long."""
    if (number := whole(value)) is None or (least is not None and number < least):
        if least is None:
            cause = _("{what} must be a whole number, not {value}")
            raise IllegalError(cause.format(what=what, value=quoted(value)))
        cause = _("{what} must be a whole number from {least} up, not {value}")
        raise IllegalError(cause.format(what=what, least=least, value=quoted(value)))
    if abs(number) >= _TOO_LARGE:
        raise too_long()
    return number


def too_long() -> LimitError:
    cause = _("a number is over the limit of {most} digits")
    return LimitError(cause.format(most=grouped(MAX_ENTRY_DIGITS)))


def with_commas(sentence: str, **fields: object) -> str:
    """Fill in a sentence's fields, with commas between the thousands of each integer."""
    return sentence.format(**{k: f"{v:,}" if isinstance(v, int) else v for k, v in fields.items()})
