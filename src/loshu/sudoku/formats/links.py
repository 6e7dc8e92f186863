"""Links and ids that hold a Sudoku. A new kind is a function and a row in `_KINDS`."""

import re
from collections.abc import Callable
from dataclasses import replace

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError, UnreadableError, UnsupportedError, quoted
from loshu.grid.progress import candidates
from loshu.grid.rules import Boxes, Diagonals, Rule
from loshu.io import links
from loshu.sudoku.formats import fpuzzles
from loshu.sudoku.formats.hints import Hints
from loshu.sudoku.puzzle import Puzzle, require_size

_SOLO = re.compile(
    r"(?:\S{0,120}#)?\b(\d\d?)(?:x(\d\d?)|j)([a-z\d]*)(?::|%3[aA])(?=z|[a-z_]*\d|\w+,)([a-z\d_]+)(,[\w,]+)?"
)
_HODOKU = re.compile(
    r"(?::[\w-]*:\w*:|(?<!\S)(?=[\d.]*\+))((?:\+?[\d.]){81})(?::([\d ]*)(?::[\d :]*)?|(?!\S))"
)
_SUDOKU_X = re.compile(r"(?i)\S*sudokuwiki\.org/sudokux\.\w+\?bd=")  # 81 digits follow


def _of_values(values: list[int], size: int, rules: list[Rule]) -> Puzzle:
    if len(values) != size * size:
        raise UnreadableError(f"the link has {len(values)} cells, and needs {size * size}")
    return Puzzle(in_rows(values, size), rules)


def _puzzlink(link: re.Match[str]) -> tuple[Puzzle, int]:
    width, height = links.sides(link, "sudoku")
    if width != height:
        raise IllegalError(f"the link's grid is {width}x{height}, and a Sudoku is square")
    require_size(width)
    return _of_values(links.slots(link, width * width), width, []), link.end()


def _solo(id: re.Match[str]) -> tuple[Puzzle, int]:
    """Tatham's Solo: the boxes' rows and columns, letters for its options, and the clues."""
    if id[5] or not id[2] or re.search("[jk]", id[3]):
        rule = "killer" if "k" in id[3] else "jigsaw"
        raise UnsupportedError(f"the puzzle has a rule that is not supported: Solo's {rule}")
    require_size(size := int(id[1]) * int(id[2]))
    values: list[int] = []
    for token in re.findall(r"\d{1,3}|[a-z]", id[4]):
        values += [int(token)] if token.isdigit() else [0] * (ord(token) - ord("a") + 1)
    rules: list[Rule] = [Boxes(int(id[1]), int(id[2]))]
    return _of_values(values, size, rules + [Diagonals()] * id[3].startswith("x")), id.end()


def _hodoku(position: re.Match[str]) -> tuple[Puzzle, int]:
    """A digit after + is the player's. A deleted candidate is a digit, a row and a column."""
    marks = re.findall(r"\+?.", position[1].replace(".", "0"))
    clues, entries = ([int(m) * (len(m) == length) for m in marks] for length in (1, 2))
    puzzle = Puzzle(in_rows(clues, 9), entries=in_rows(entries, 9))
    if deleted := (position[2] or "").split():
        if odd := [word for word in deleted if not re.fullmatch("[1-9]{3}", word)]:
            raise UnreadableError(f"{quoted(odd[0])} is not a digit, a row and a column")
        left = [
            [
                [v for v in values if f"{v}{r}{c}" not in deleted] or None
                for c, values in enumerate(row, 1)
            ]
            for r, row in enumerate(candidates(puzzle), 1)
        ]
        puzzle = replace(puzzle, candidates=left)  # type: ignore[arg-type]
    return puzzle, position.end()


_KINDS: dict[re.Pattern[str], Callable[[re.Match[str]], tuple[Puzzle, int]]] = {
    fpuzzles.LINK: fpuzzles.from_link,
    links.PUZZLINK: _puzzlink,
    _SOLO: _solo,
    _HODOKU: _hodoku,
}


def find(text: str) -> re.Match[str] | None:
    if not re.search(r"[?:+]|fpuz", text):  # which spares a plain line the searches
        return None
    return next(filter(None, (pattern.search(text) for pattern in _KINDS)), None)


def decode(link: re.Match[str], hints: Hints) -> tuple[Puzzle, int]:
    """The puzzle, and where the link ends in its line."""
    puzzle, end = _KINDS[link.re](link)
    return hints.apply(puzzle), end


def without_site(label: str) -> str:
    return _SUDOKU_X.sub("", label)


def under_rules_of(label: str, puzzle: Puzzle) -> Puzzle:
    """An address that ends in plain digits may say by its page which rules they follow."""
    return (
        replace(puzzle, rules=(*puzzle.rules, Diagonals())) if _SUDOKU_X.search(label) else puzzle
    )
