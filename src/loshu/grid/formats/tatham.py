"""The ids of Keen, Unequal, Towers and Solo, from Simon Tatham's Portable Puzzle Collection.

An id is `parameters:description`. It does not name its game, but the descriptions look unlike.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple
from urllib.parse import unquote

from loshu.core.cell import Cell, Grid, in_rows
from loshu.core.errors import IllegalError, LimitError, UnreadableError, UnsupportedError, quoted
from loshu.core.limits import MAX_SUDOKU_SIZE
from loshu.core.messages import _
from loshu.grid import rules
from loshu.grid.markings import Cells
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import Frame

_PARAMETERS = r"([0-9]{1,2})(?:x([0-9]{1,2}))?((?:[a-z][a-z0-9]{0,15})?)"
ID = rf"(?a)(?<![\w.:/-]){_PARAMETERS}(?::|%3[aA])((?:[\w,/]|%2[cCfF])++)(?!\.\d)"
SEED = rf"(?:^\s*(?!\d+#\d{{1,3}}\b)|\.html#){_PARAMETERS}(?:#|%23)\w+\s*$"

_OPERATORS: dict[str, Literal["+", "*", "-", "/"]] = {"a": "+", "m": "*", "s": "-", "d": "/"}
_SIDES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


class _Id(NamedTuple):
    frame: Frame
    box: tuple[int, int]  # Solo's rows and columns
    options: str
    description: str

    def parts(self, *names: str) -> list[str]:
        """Return the description's parts between commas, which are so named."""
        if len(parts := self.description.split(",")) != len(names):
            cause = _("the id has {n} parts between commas, not {wanted}: {names}")
            raise UnreadableError(
                cause.format(n=len(parts), wanted=len(names), names=", ".join(names))
            )
        return parts


_Decoded = tuple[list[int], list[Rule]]


def game_of(id: re.Match[str]) -> str:
    """Return the name of the game that a match of `ID` is from, or "" if it is no id."""
    description = unquote(id[4])
    if id[2] or "j" in id[3]:  # with a slash, it is Pattern's
        is_solo = "/" not in description and re.match(r"z|[a-z_]*+\d|\w+,", description)
        return "Solo" if is_solo else ""
    if re.match(r"(?:\d{0,2}/){5}", description):
        return "Towers"
    if re.match(r"[a-z_][a-z\d_]*+,[amsd]\d", description):
        return "Keen"
    # Without a sign, only its length and its last comma tell it from a numbered list of cells.
    is_whole = description.endswith(",") and description.count(",") == int(id[1]) ** 2
    is_signed = re.search(r"\d[URDL]", description)
    return "Unequal" if (is_signed or is_whole) and re.match(r"\d+[URDL]*,", description) else ""


def decode(id: re.Match[str]) -> tuple[Grid, list[Rule]]:
    """Return the givens and the rules."""
    game = game_of(id)
    page = re.search(r"/puzzles/\w+/(\w+)\.html#$", id.string[: id.start()][-80:])
    if page and page[1] != game.lower():
        cause = _("the address is of Tatham's {page}, not of {game}")
        raise UnsupportedError(cause.format(page=quoted(page[1]), game=game))
    box = int(id[1]), int(id[2] or 1)
    if not 1 < (size := box[0] * box[1]) <= MAX_SUDOKU_SIZE:
        error = LimitError if size > 1 else IllegalError
        cause = _("the id is for size {size}, and Loshu reads from 2 to {most}")
        raise error(cause.format(size=size, most=MAX_SUDOKU_SIZE))
    values, stated = _GAMES[game](_Id(Frame(size), box, id[3], unquote(id[4])))
    return in_rows(values, size), stated


def _require_count(found: int, wanted: int, what: str) -> None:
    if found != wanted:
        cause = _("the id has {found} {what}, and needs {wanted}")
        raise UnreadableError(cause.format(found=found, what=what, wanted=wanted))


def _tokens(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Yield the matches that make up the whole text."""
    for token in re.finditer(f"{pattern}|(?P<stray>.)", text):
        if token["stray"]:
            cause = _("the id is damaged at {text}")
            raise UnreadableError(cause.format(text=quoted(text[token.start() :], 10)))
        yield token


def _values(text: str, frame: Frame) -> list[int]:
    """Decode a number for each cell. The letters a to z stand for 1 to 26 empty cells."""
    values: list[int] = []
    for token in _tokens(r"(\d{1,4}(?!\d))|([a-z])|_", text):
        values += [int(token[1])] if token[1] else [0] * _run(token[2] or "_")
    _require_count(len(values), frame.size**2, _("cells"))
    return values


def _run(letter: str) -> int:
    return 0 if letter == "_" else ord(letter) - ord("a") + 1


def _blocks(text: str, frame: Frame) -> list[Cells]:
    """Decode walls, and return the blocks that they enclose, in the order of their first cells.

    The edges between neighbours are taken along each row, and then down each column. A letter
    counts the open edges before the next wall, and a number after it repeats it. A `z` is 25 open
    edges with no wall yet, and one last wall ends the list.
    """
    edges = [pair for line in frame.lines() for pair in pairwise(line)]
    are_open: list[bool] = []
    for token in _tokens(r"([a-z_])([1-9]\d{0,3})?", text):
        run = [True] * 25 if token[1] == "z" else [True] * _run(token[1]) + [False]
        are_open += run * int(token[2] or 1)
        if len(are_open) > len(edges) + 1:
            cause = _("the id has more walls than a grid of size {size}")
            raise UnreadableError(cause.format(size=frame.size))
    _require_count(max(len(are_open) - 1, 0), len(edges), _("edges between cells"))
    blocks = {cell: {cell} for cell in frame.cells}
    for (first, second), is_open in zip(edges, are_open, strict=False):
        if is_open and blocks[first] is not blocks[second]:
            blocks[first].update(joined := blocks[second])
            blocks.update(dict.fromkeys(joined, blocks[first]))
    return [tuple(sorted(block)) for cell, block in blocks.items() if cell == min(block)]


def _keen(id: _Id) -> _Decoded:
    walls, text = id.parts(_("the cages"), _("their clues"))
    cages, clues = _blocks(walls, id.frame), list(_tokens(r"([amsd])(\d{1,30})", text))
    _require_count(len(clues), len(cages), _("clues for its cages"))
    return [0] * id.frame.size**2, [
        rules.Arithmetic(cells, _OPERATORS[clue[1]], int(clue[2]))
        for cells, clue in zip(cages, clues, strict=True)
    ]


def _unequal(id: _Id) -> _Decoded:
    """Each cell is a value, then a letter for each side where it is the greater.

    In the adjacent mode, the letters are for each side where the neighbour is consecutive.
    """
    marks = list(_tokens(r"(\d{1,2})([URDL]{0,4})(?:,|$)", id.description))
    _require_count(len(marks), id.frame.size**2, _("cells"))
    pairs = [
        (cell, Cell(cell.row + _SIDES[side][0], cell.column + _SIDES[side][1]))
        for cell, mark in zip(id.frame.cells, marks, strict=True)
        for side in mark[2]
    ]
    values = [int(mark[1]) for mark in marks]
    if not id.options.startswith("a"):
        return values, [rules.Greater(pair) for pair in pairs]
    if lone := {*pairs} - {(second, first) for first, second in pairs}:
        cause = _("the id has a bar from {first} to {second}, but none back")
        raise UnreadableError(cause.format(first=min(lone)[0], second=min(lone)[1]))
    bars = [rules.Difference(pair, 1) for pair in pairs if pair[0] < pair[1]]
    return values, [*bars, rules.Unmarked("difference")]


def _towers(id: _Id) -> _Decoded:
    """The clues are those above, below, left and right of the grid. Any givens follow a comma."""
    size, (text, _comma, givens) = id.frame.size, id.description.partition(",")
    clues = [token[1] for token in _tokens(r"(\d{0,2})/", text + "/")]
    _require_count(len(clues), 4 * size, _("places for clues"))
    rows, columns = id.frame.lines()[:size], id.frame.lines()[size:]
    lines = [line[::step] for side in (columns, rows) for step in (1, -1) for line in side]
    return _values(givens, id.frame) if givens else [0] * size**2, [
        rules.Skyscraper(line, int(clue)) for line, clue in zip(lines, clues, strict=True) if clue
    ]


def _solo(id: _Id) -> _Decoded:
    """The options are j for jigsaw, k for killer and x for diagonals."""
    frame, is_jigsaw, is_killer = id.frame, "j" in id.options or id.box[1] == 1, "k" in id.options
    names = [_("the givens"), *[_("the regions")] * is_jigsaw]
    names += [_("the cages"), _("their sums")] * is_killer
    givens, *parts = id.parts(*names)
    stated: list[Rule] = [rules.Diagonals()] * ("x" in id.options)
    if is_jigsaw:
        labels = {cell: block[0] for block in _blocks(parts.pop(0), frame) for cell in block}
        stated.append(rules.Regions(in_rows([labels[cell] for cell in frame.cells], frame.size)))
    else:
        stated.append(rules.Boxes(*id.box))
    if is_killer:
        sums = dict(zip(frame.cells, _values(parts[1], frame), strict=True))
        for cells in _blocks(parts[0], frame):
            if len(own := [sums[cell] for cell in cells if sums[cell]]) > 1:
                cause = _("the id has {n} sums for the cage at {cell}")
                raise UnreadableError(cause.format(n=len(own), cell=cells[0]))
            stated.append(rules.Cage(cells, *own))
    return _values(givens, frame), stated


_GAMES: dict[str, Callable[[_Id], _Decoded]] = {
    "Keen": _keen,
    "Unequal": _unequal,
    "Towers": _towers,
    "Solo": _solo,
}
