"""Which pictures a request for nonograms gets, in what order, and with what title and credit."""

import re
from collections.abc import Container
from functools import cache
from typing import Annotated

from loshu.core.chance import Chance
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, unknown_name
from loshu.core.messages import _, pgettext
from loshu.core.options import Option
from loshu.draw import icons
from loshu.nonogram.generating.request import Request
from loshu.steps.rating import Grade
from loshu.steps.techniques import Names

ALL, ABSTRACT = "all", "abstract"
Theme = Annotated[
    Names, Option("NAMES", "Such as animals, food or transport; all; or abstract shapes.")
]

# The shorter side below which a picture of the grade can't be recognised.
_LEAST_SIDES = {None: 10, Grade.EASY: 10, Grade.EXTREME: 20}
_LEAST_OUTLINED_SIDE = 15
_MOST_OBLONG = 2


def themes_for(given: Names, request: Request, default: str) -> list[str]:
    """Return the themes to draw from. There are none for abstract shapes."""
    text = ",".join([given] if isinstance(given, str) else map(str, given or ()))
    names, obstacle = {*re.findall(r"[^\s,+]+", text.lower())}, _obstacle(request)
    names = names or {ABSTRACT if obstacle else default}
    if names == {ABSTRACT}:
        return []
    known = list(icons.themes())
    for name in sorted(names - {*known, ALL, ABSTRACT}):
        raise unknown_name(_("theme"), name, [*known, ALL, ABSTRACT])
    if ABSTRACT in names:
        raise IllegalError(_("abstract shapes don't mix with other themes"))
    if obstacle:
        raise IllegalError(obstacle).adding(_("change that, or use the theme abstract"))
    return [theme for theme in known if names & {theme, ALL}]


def _obstacle(request: Request) -> str | None:
    """Say why the request can't be met with icons, or return None if it can."""
    shorter, longer = sorted((request.width, request.height))
    if request.colours > 1:
        return _("a theme's pictures are in black and white")
    if request.density is not None:
        return _("a theme's pictures have their own density")
    if shorter < (least := _LEAST_SIDES.get(request.grade, _LEAST_OUTLINED_SIDE)):
        if request.grade:
            return _("a theme's pictures need {least} cells a side to be {grade}").format(
                least=least, grade=request.grade.word()
            )
        return _("a theme's pictures need {least} cells a side").format(least=least)
    if longer > _MOST_OBLONG * shorter:
        return _("a theme's pictures need a grid at most twice as long as wide")
    return None


def in_order(themes: list[str], seed: int, used: Container[str]) -> list[str]:
    """Shuffle the themes' icons. A title comes again, or is a `used` one, only after the others."""
    chance, ranked = Chance(seed), []
    for theme in themes:
        for title, drawings in icons.themes()[theme].items():
            is_used = title in used or pgettext("picture", title) in used
            turns = enumerate(chance.shuffled(drawings))
            ranked += [(is_used, turn, chance.fraction(), icon) for turn, icon in turns]
    return [icon for *_rank, icon in sorted(ranked)]


def credits_of(icon: str) -> Credits:
    """Return the picture's title in the current language, and what its licence asks for."""
    owner, title = icons.set_of(icon), pgettext("picture", _titles()[icon])
    return Credits(title=title, copyright=owner.notice, licence=owner.licence)


@cache
def _titles() -> dict[str, str]:
    rows = (row for theme in icons.themes().values() for row in theme.items())
    return {icon: title for title, drawings in rows for icon in drawings}
