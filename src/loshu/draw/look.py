"""What a publisher may choose about a picture."""

import os
from functools import partial
from typing import Annotated

from loshu.core.errors import IllegalError
from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.core.options import Option

POINTS_A_MILLIMETRE = 72 / 25.4

File = str | os.PathLike[str]
_art = partial(Option, group="Picture")
Font = Annotated[File | None, _art("FILE", "A TrueType font.")]
BoldFont = Annotated[File | None, _art("FILE", "Another, for clues and headings.")]


@frozen(kw_only=True)
class Look:
    """A picture's size, line weights, fonts and resolution."""

    width: Annotated[float | None, _art("MM", "The picture's width, with no margin.")] = None
    lines: Annotated[
        tuple[float, float] | None, _art("THIN HEAVY", "Line weights in points, in solid ink.")
    ] = None
    font: Font = None
    bold_font: BoldFont = None
    dpi: Annotated[float, _art("N", "A PNG's dots to the inch.")] = 300
    no_title: Annotated[bool, _art("", "Leave out the title and author.")] = False

    def __post_init__(self) -> None:
        if self.width is not None:
            _require(self.width, 10, 2000, _("the width"), "mm")
        for weight in self.lines or ():
            _require(weight, 0.05, 10, _("a line's weight"), _("points"))
        if self.lines is not None and len(self.lines) != 2:
            raise IllegalError(_("give two line weights: the thin one and the heavy one"))
        _require(self.dpi, 30, 2400, _("the resolution"), "dpi")


def _require(value: float, least: float, most: float, what: str, unit: str) -> None:
    if not isinstance(value, int | float) or not least <= value <= most:
        cause = _("{what} must be from {least} to {most} {unit}, not {value}")
        raise IllegalError(
            cause.format(what=what, least=least, most=most, unit=unit, value=repr(value))
        )
