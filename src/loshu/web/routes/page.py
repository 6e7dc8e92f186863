"""What the page itself needs."""

from importlib.metadata import version
from typing import Any

from pydantic import Field

from loshu.core import messages, stored
from loshu.core.errors import UnreadableError
from loshu.core.limits import MAX_REQUEST_BYTES, MAX_UNAVOIDABLE_GRID, MAX_WORKBENCH_SIDES
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.draw import icons
from loshu.families import families
from loshu.games.catalogue import GAMES
from loshu.grid.rules.stored import variants
from loshu.io import json_stream, share
from loshu.web.bodies import Body
from loshu.web.routes import games, lessons, puzzles


def about(body: Body) -> Record:
    """The `version`, `languages`, `formats`, `games`, `lessons`, `limits` and page's `words`."""
    formats = {family.name: puzzles.formats_of(family) for family in families()}
    return {
        "version": version("loshu"),
        "languages": messages.shipped(),
        "formats": formats | {"game": games.FORMATS},
        "variants": sorted(variants()),
        "variant_titles": variant_titles(),
        "games": {game.name: game.example for game in GAMES},
        "game_titles": {game.name: game.title() for game in GAMES},
        "lessons": lessons.ids(),
        "picture_credits": {owner.notice: owner.credit() for owner in icons.SETS.values()},
        "limits": {
            "sides": MAX_WORKBENCH_SIDES,
            "unavoidable": MAX_UNAVOIDABLE_GRID,
            "request_bytes": MAX_REQUEST_BYTES,
        },
        "words": messages.translations(body.lang),
    }


def variant_titles() -> dict[str, str]:
    """Return a label for each variant that can be generated, by its name."""
    titles = {
        "killer": _("Killer"),
        "calcudoku": _("Calcudoku"),
        "futoshiki": _("Futoshiki"),
        "thermo": _("Thermometer"),
        "arrow": _("Arrow"),
        "sandwich": _("Sandwich"),
        "skyscrapers": _("Skyscrapers"),
        "jigsaw": _("Jigsaw"),
        "xv": "XV",
        "odd-even": _("Odd and even"),
        "anti-knight": _("Anti-knight"),
    }
    return {name: titles.get(name, name.capitalize()) for name in sorted(variants())}


class Shared(Body):
    record: dict[str, Any] = Field(description="A stored puzzle, a game or a book's form.")


def link(body: Shared) -> Record:
    """The `token` that ends a link to this record."""
    return {"token": share.token_of(stored.to_line(body.record))}


class Link(Body):
    link: str


def unlink(body: Link) -> Record:
    """The `record` in a link."""
    if not isinstance(record := json_stream.parse(share.json_in(body.link)), dict):
        raise UnreadableError(_("the link holds no record"))
    return {"record": record}
