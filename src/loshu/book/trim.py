"""The trim (the size of the page) and the gutter (the binding's margin). Lengths are in points."""

import re
from typing import NamedTuple

from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _
from loshu.core.text import plain
from loshu.draw.look import POINTS_A_MILLIMETRE

INCH, MM = 72, POINTS_A_MILLIMETRE

_NAMED = {"a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm", "letter": "8.5x11"}
_UNITS = {"in": INCH, '"': INCH, "inches": INCH, "mm": MM, "cm": 10 * MM}
_SIZE = re.compile(r'(\d+(?:\.\d+)?)(in|"|mm|cm)?[x×](\d+(?:\.\d+)?)(inches|in|"|mm|cm)?')
_LEAST, _MOST = 4, 20  # inches
# Up to so many pages, the binding takes so many inches.
_GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75))
_WIDEST_GUTTER = 0.875


class Trim(NamedTuple):
    width: float
    height: float


def trim_of(text: str) -> Trim:
    """Parse a name such as a4, or a size such as 6x9 or 140x210mm."""
    name = plain(text).lower().replace(" ", "").replace(",", ".")
    size = _SIZE.fullmatch(_NAMED.get(name, name))
    if not size or size[2] not in (None, size[4]):
        cause = _("the trim is {names}, or a size such as 6x9 (inches) or 140x210mm; not {text}")
        raise IllegalError(cause.format(names=", ".join(_NAMED), text=quoted(text)))
    trim = Trim(*(float(side) * _UNITS[size[4] or "in"] for side in (size[1], size[3])))
    if not all(_LEAST * INCH <= side <= _MOST * INCH for side in trim):
        cause = _("a page's sides are from {least} to {most} inches (102 to 508 mm), not {text}")
        error = IllegalError(cause.format(least=_LEAST, most=_MOST, text=quoted(text)))
        raise error if size[4] else error.adding(_("for millimetres, add mm"))
    return trim


def gutter_for(pages: int) -> float:
    """Return the gutter that a book of so many pages needs."""
    return INCH * next((inches for most, inches in _GUTTERS if pages <= most), _WIDEST_GUTTER)
