"""Small drawings of things, from two icon fonts that the package QtAwesome carries.

They are the pictures of nonograms, and stand in for emoji in print. `icons.toml` lists the ones
that are used. An icon is named by its set and its name there, as in "fa:cat".
"""

import json
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from loshu.core.errors import UnsupportedError
from loshu.core.messages import _


class IconSet(NamedTuple):
    file: str  # with a place for "charmap-", which makes it the list of names
    notice: str  # the credit that its licence asks for
    licence: str
    zoom: float = 1  # at which its icons are as high as the type

    def path(self, part: str = "", extension: str = "ttf") -> Path:
        package = find_spec("qtawesome")  # importing it would need Qt
        if not package or not package.origin:
            raise UnsupportedError(_("pictures need the package qtawesome; install Loshu again"))
        return Path(package.origin).parent / "fonts" / f"{self.file.format(part)}.{extension}"

    def credit(self) -> str:
        text = _("Pictures adapted from {source}, under the licence {licence}.")
        return text.format(source=self.notice, licence=self.licence)


SETS = {
    "fa": IconSet(
        "fontawesome6-solid-webfont-{}6.7.2",
        "Font Awesome Free, © Fonticons, Inc. (fontawesome.com)",
        "CC BY 4.0 (creativecommons.org/licenses/by/4.0)",
    ),
    "mdi": IconSet(
        "materialdesignicons6-webfont-{}6.9.96",
        "Material Design Icons, © Pictogrammers (pictogrammers.com)",
        "Apache 2.0 (apache.org/licenses/LICENSE-2.0)",
        zoom=1.25,
    ),
}


def set_of(icon: str) -> IconSet:
    return SETS[icon.partition(":")[0]]


def credit_for(copyright: str) -> str:
    """Return the credit that a puzzle with this copyright needs, or "" if it is no icon's."""
    return next((owner.credit() for owner in SETS.values() if owner.notice == copyright), "")


def character_of(icon: str) -> str:
    """Return the character that the icon is in its set's font."""
    return chr(int(_codes(set_of(icon))[icon.partition(":")[2]], 16))


@cache
def _codes(icons: IconSet) -> dict[str, str]:
    codes: dict[str, str] = json.loads(icons.path("charmap-", "json").read_bytes())
    return codes


@cache
def themes() -> dict[str, dict[str, list[str]]]:
    """Return each theme's English titles, and each title's icons."""
    import tomllib  # here, since every nonogram command loads this module

    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {theme: {t: icons.split() for t, icons in rows.items()} for theme, rows in table.items()}


@cache
def icon_for(emoji: str) -> str | None:
    """Return the icon whose title is the emoji's name, as Frog is of 🐸, FROG FACE."""
    name = unicodedata.name(emoji, "").removeprefix("BLACK ").removesuffix(" FACE")
    rows = (row for theme in themes().values() for row in theme.items())
    return next((icons[0] for title, icons in rows if title.upper() == name), None)
