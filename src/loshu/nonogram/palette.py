"""A nonogram's colours. Place 0 is the background, and each has a character for plain text."""

import colorsys
import re
import string
from collections.abc import Iterable

from loshu.core.errors import IllegalError, quoted
from loshu.core.messages import _

WHITE, BLACK = "#ffffff", "#000000"
BLANK, FILLED, UNKNOWN = ".", "#", "?"

NAMED = {
    "white": WHITE,
    "black": BLACK,
    "red": "#dd2222",
    "green": "#22a033",
    "blue": "#2255dd",
    "yellow": "#f5d800",
    "orange": "#ff9900",
    "brown": "#8b4a1b",
    "pink": "#ffaac8",
    "purple": "#8833bb",
    "violet": "#cc77ee",
    "magenta": "#dd22cc",
    "cyan": "#22ccdd",
    "grey": "#999999",
    "gray": "#999999",
}


def rgb_of(text: object) -> str | None:
    """Return a colour as #rrggbb, from six or three hex digits or a name, or else None."""
    name = str(text).strip().lower()
    if match := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", name):
        return "#" + (match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1]))
    return NAMED.get(name)


def spare_colour(place: int) -> str:
    """Invent a colour that a file leaves out. Steps of the golden ratio keep hues apart."""
    if place < 2:
        return (WHITE, BLACK)[place]
    parts = colorsys.hsv_to_rgb((place - 2) * 0.618 % 1, 0.8, 0.85)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def as_palette(colours: Iterable[str]) -> tuple[str, ...]:
    palette = []
    for colour in colours:
        if (rgb := rgb_of(colour)) is None:
            cause = _("{colour} is not a colour, such as #ff0000")
            raise IllegalError(cause.format(colour=quoted(colour)))
        palette.append(rgb)
    return tuple(palette)


def symbols_for(wishes: Iterable[str], colours: int) -> tuple[str, ...]:
    """Return a dot, then # alone or a letter for each colour: the wished one if it is free."""
    if colours == 1:
        return BLANK, FILLED
    wanted = [*wishes, *[""] * (colours + 1)][1 : colours + 1]
    usable = {*string.ascii_letters, FILLED}
    kept = [s if s in usable and s not in wanted[:place] else "" for place, s in enumerate(wanted)]
    spare = (letter for letter in string.ascii_letters if letter not in kept)
    return BLANK, *(symbol or next(spare) for symbol in kept)
