"""A puzzle as one HTML page, in which it can be played and checked with no server.

The page holds a hash of each row of the solution, and not the solution. A picture's title is
enciphered with the solution, so it shows only when the puzzle is solved.
"""

import base64
import hashlib
import json
from itertools import chain
from pathlib import Path

from loshu.core.cell import Grid
from loshu.core.errors import UnsupportedError
from loshu.core.messages import _, language_code
from loshu.core.text import escaped
from loshu.draw import svg
from loshu.draw.layout import CELL, page_of
from loshu.draw.look import Look
from loshu.draw.scene import Figure, Scene
from loshu.io.puzzle import P
from loshu.verbs.family import Family


def page(family: Family[P], puzzle: P, solution: Grid, *, no_title: bool = False) -> str:
    """Return the page of a unique puzzle. A player's entries and marks are left out."""
    puzzle, pages = puzzle.unplayed(), family.pages
    figure, credits = puzzle.figure(), puzzle.credits
    if not isinstance(scene := figure.panels[0], Scene):
        raise UnsupportedError(_("the square is too large to play, or its numbers are too long"))
    if not all(isinstance(value, int) for value in chain(*solution)):
        raise UnsupportedError(_("a page to play in takes only whole numbers"))
    drawn = page_of(Figure((scene,)), Look())
    picture, grid, cell = svg.render(drawn, Look()).decode(), drawn.parts[1], CELL * scene.scale
    salt = hashlib.sha256(picture.encode()).hexdigest()[:16]
    title = "" if no_title else credits.heading()
    blank = [[None] * len(row) for row in solution]
    data = {
        "salt": salt,
        "width": len(solution[0]),
        "givens": [value is not None and str(value) for value in chain(*(puzzle.givens or blank))],
        "symbols": list(pages.symbols(puzzle)),
        "isPicture": pages.is_picture,
        "rows": [str(_hash(salt, number, *row)) for number, row in enumerate(solution)],
        "title": _enciphered(title * pages.is_picture, _hash(salt, *chain(*solution))),
        "box": [  # the cells' left, top, width and height, as shares of the picture
            (grid.x + scene.left * cell) / drawn.width,
            (grid.y + scene.top * cell) / drawn.height,
            len(solution[0]) * cell / drawn.width,
            len(solution) * cell / drawn.height,
        ],
        "words": {
            "solved": _("Solved!"),
            "wrong": _("The marked rows have a mistake."),
            "unfinished": _("The marked rows are not right yet."),
            "right": _("Each full row is right."),
            "early": _("Only full rows can be checked."),
            "check": _("Check"),
            "undo": _("Undo"),
            "clear": _("Start again"),
            "erase": _("Erase"),
            "notes": _("Notes"),
        },
    }
    rules = dict.fromkeys([*pages.brief_rules([puzzle]), *(figure.notes or pages.notes(puzzle))])
    rights = (
        credits.author * (pages.is_picture and not no_title),
        credits.copyright,
        credits.licence,
    )
    heading = escaped((not pages.is_picture and title) or pages.variant(puzzle) or pages.heading())
    script, style = (_asset(extension) for extension in (".js", ".css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    lines = [
        f'<!DOCTYPE html>\n<html lang="{escaped(language_code())}">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{heading}</title>\n<style>{style}</style>\n<main>\n<h1>{heading}</h1>",
        f'<div id="board" style="--shape: {drawn.width / drawn.height:.3f}">{picture}</div>',
        '<div id="pens"></div>\n<div id="actions"></div>\n<p id="status" role="status"></p>',
        *(f"<p>{escaped(text)}</p>" for text in rules),
        f"<small>{escaped(' · '.join(filter(None, rights)))}</small>\n</main>",
        '<script id="puzzle" type="application/json">',
        json.dumps(data).replace("<", "\\u003c") + "</script>",
        f'<script type="module">{script}</script>\n</html>\n',
    ]
    return "\n".join(lines)


def _asset(extension: str) -> str:
    return Path(__file__).with_suffix(extension).read_text(encoding="utf-8")


def _hash(*parts: object) -> int:
    """Return the 64-bit FNV-1a hash. A browser's own SHA-256 is missing on plain http pages."""
    value = 0xCBF29CE484222325
    for byte in ",".join(map(str, parts)).encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def _enciphered(text: str, key: int) -> list[int]:
    return [byte ^ _hash(place, key) >> 56 for place, byte in enumerate(text.encode())]
