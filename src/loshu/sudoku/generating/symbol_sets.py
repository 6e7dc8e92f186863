"""Letters and pictures as symbols, for children's puzzles. A grid takes as many as it needs."""

from string import ascii_uppercase
from typing import Annotated

from loshu.core.errors import IllegalError, unknown_name
from loshu.core.messages import _
from loshu.core.options import Option

# The pictures differ in their outlines, since print shows them as silhouettes.
THEMES = {
    "letters": ascii_uppercase,
    "shapes": "●■★♥🌙➕♦💧⚡",  # which a child can draw
    "animals": "🐈🐟🐇🦋🐌🐘🦆🕷🐎",
    "food": "🍎🥕🍄🍒🍔🍐🍇🥨🍨",
    "transport": "🚗🚁🚀🚲🚢🚜🚆🚚🛴",
}
Theme = Annotated[str | None, Option("NAME", f"The symbols: {', '.join(THEMES)}.")]


def symbols_of(theme: str, size: int) -> tuple[str, ...]:
    if not (symbols := THEMES.get(str(theme).strip().lower())):
        raise unknown_name(_("theme"), theme, list(THEMES))
    if size > len(symbols):
        cause = _("the theme {theme} has {n} symbols, too few for size {size}")
        raise IllegalError(cause.format(theme=theme, n=len(symbols), size=size))
    return tuple(symbols[:size])
