"""A number or a range, as users give it: 24, "24-28" or (24, 28)."""

import math
import re
from collections.abc import Sequence

from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _, either
from loshu.core.text import plain

Range = float | str | Sequence[float] | None


def as_range(given: Range, what: str, example: str) -> tuple[float, float]:
    """Return a range's two ends. One that is left out is 0 or infinity. Errors call it `what`."""
    ends: Sequence[object] = (given,) if isinstance(given, int | float) else given or ("", "")
    if isinstance(ends, str):
        ends = re.split(r"\s*(?:\.\.+|[-–:]| to )\s*", plain(ends).strip())
    try:
        first, last = (str(end) for end in (ends if len(ends) > 1 else (*ends, *ends)))
        least, most = float(first or 0), float(last or math.inf)
    except (TypeError, ValueError):
        least = most = math.nan
    if not 0 <= least <= most or least == math.inf:
        cause = _("{what} must be a number or a rising range, such as {example}, not {given}")
        raise IllegalError(cause.format(what=what, example=example, given=quoted(given)))
    return least, most


def clue_range(given: Range, cells: int, fewest: int, why: str) -> tuple[int, int]:
    """Return the least and the most clues to aim for, and refuse a range that can't be met.

    No unique puzzle has under `fewest` clues, and `why` gives the reason for the error message.
    """
    least, most = as_range(
        None if given == "any" else given, _("the number of clues"), either(["24", "24-28"])
    )
    if least >= cells:
        cause = _("the grid has only {cells} cells, so {n} clues leave no puzzle")
        raise IllegalError(cause.format(cells=cells, n=f"{least:g}"))
    if most < fewest:
        cause = _("no unique puzzle has {n} clues: {why}")
        raise IllegalError(cause.format(n=f"{most:g}", why=why))
    if math.ceil(least) > most:
        cause = _("the number of clues must be whole, not {given}")
        raise IllegalError(cause.format(given=quoted(given)))
    return max(math.ceil(least), fewest), int(min(most, cells - 1))
