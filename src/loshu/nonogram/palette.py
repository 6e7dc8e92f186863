"""A nonogram's colours. Place 0 is the background, and each has a character for plain text."""

import colorsys
import math
import re
import string
from collections.abc import Collection, Iterable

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
LETTERS = {
    FILLED: "black",
    "r": "red",
    "b": "blue",
    "y": "yellow",
    "g": "green",
    "p": "purple",
    "n": "brown",
    "o": "orange",
    "c": "cyan",
    "m": "magenta",
    "v": "violet",
    "k": "black",
    "w": "white",
}
"""What a letter stands for, where nothing declares its colour."""

_APART = 60  # the distance in RGB at which two colours are told apart at a glance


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


def _stands_out(colour: str, others: Iterable[str]) -> bool:
    parts = bytes.fromhex(colour[1:])
    return all(math.dist(parts, bytes.fromhex(other[1:])) >= _APART for other in others)


def colour_of_letter(letter: str, taken: Collection[str]) -> str | None:
    """Return the colour that a letter suggests, such as red for r, unless one like it is taken."""
    colour = NAMED.get(LETTERS.get(letter.lower(), ""))
    return colour if colour and _stands_out(colour, taken) else None


def unused_colour(taken: Collection[str]) -> str:
    """Invent a colour that is unlike those taken, for as long as the hues last."""
    spares = (spare_colour(place) for place in range(2, 40))
    return next((c for c in spares if _stands_out(c, taken)), spare_colour(len(taken) + 40))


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
