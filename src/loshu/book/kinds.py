"""The kinds of thing that a book prints: the families of puzzles, and positions of games."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from loshu.core.errors import unknown_name
from loshu.core.messages import _
from loshu.families import MODULES, AnyFamily, family_named
from loshu.verbs.family import Pages

GAME = "game"


class Kind(NamedTuple):
    name: str
    pages: Pages[Any]
    generate: Callable[..., Any]
    family: AnyFamily | None  # a game has none, since a position is no puzzle with one solution


def kind_named(name: str) -> Kind:
    if (key := name.strip().lower()) not in (*MODULES, GAME):
        raise unknown_name(_("family"), name, [*MODULES, GAME])
    return _kind(key)


@cache
def _kind(name: str) -> Kind:
    if name == GAME:
        from loshu.games.exercises import generate
        from loshu.games.pages import PAGES

        return Kind(name, PAGES, generate, None)
    family = family_named(name)
    return Kind(name, family.pages, family.library.generate, family)
