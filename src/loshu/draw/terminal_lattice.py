"""Scenes with cages, signs or outside clues, as text. Every edge gets a row or a column."""

import re
from collections.abc import Iterator

from loshu.core.text import display_width
from loshu.draw.scene import Lettering, Place, Scene
from loshu.draw.terminal_grids import Row, Span, cell_spans, walls

# By the weights of the arms that meet, as digits in base 3: left, right, up and down.
_JOINTS = " ─━──━━━━│┘┙└┴┵┕┶┷┃┚┛┖┸┹┗┺┻│┐┑┌┬┭┍┮┯│┤┥├┼┽┝┾┿┃┦┩┞╀╃┡╄╇┃┒┓┎┰┱┏┲┳┃┧┪┟╁╅┢╆╈┃┨┫┠╂╉┣╊╋"
_OPEN, _LIGHT, _HEAVY, _CROSSED = range(4)  # a cage runs on across a crossed line
_ACROSS, _DOWN = " ─━┈", " │┃┊"
_SIGN, _LABEL = "bold", "magenta"  # which shows on a light terminal and on a dark one


def lattice_rows(scene: Scene, lettering: Lettering, width: int) -> list[Row]:
    """Return the scene's rows. Long lists of pencil marks are folded, to fit in `width`."""
    return list(_Lattice(scene, lettering, width).rows())


class _Lattice:
    """A grid whose cells, edges and corners are all places, counted in half cells."""

    def __init__(self, scene: Scene, lettering: Lettering, width: int) -> None:
        self._lettering, self._signs = lettering, lettering.signs
        self._bottom, self._right = 2 * scene.height, 2 * scene.width
        self._cells = {(2 * r + 1, 2 * c + 1): row for (r, c), row in cell_spans(scene).items()}
        self._cage = {cell: n for n, (_, cells) in enumerate(lettering.cages) for cell in cells}
        self._labels = {
            (min(cells)[0] - 1, min(cells)[1]): label for label, cells in lettering.cages
        }
        left, top = walls(scene)
        self._heavy = {(2 * r + 1, 2 * c) for r, c in left} | {(2 * r, 2 * c + 1) for r, c in top}
        self._margin = self._widest_sign(-1)
        spare = width - self._margin - self._widest_sign(self._right + 1) - 1
        longest = max(display_width(text) for _, (text, _), _ in self._cells.values())
        room = min(longest, max(spare // scene.width - 3, 5))
        edges = (self._edge_width((y, x)) for y, x in [*self._labels, *self._signs] if x % 2)
        self._room = max(room + 2, *edges, 3) | 1  # odd, so that a cell has a middle

    def _widest_sign(self, column: int) -> int:
        signs = (text for (_, x), text in self._signs.items() if x == column)
        return max((display_width(text) + 1 for text in signs), default=0)

    def _edge_width(self, place: Place) -> int:
        """Return the columns that a level edge needs for its label and its sign."""
        if not 0 < place[1] < self._right:
            return 0
        label, sign = self._labels.get(place, ""), self._signs.get(place, "")
        widest = max(map(display_width, sign.split()), default=0)  # outside clues are stacked
        return widest + display_width(label) * (2 if sign else 1)

    def rows(self) -> Iterator[Row]:
        for y in range(-1, self._bottom + 2):
            if y in (-1, self._bottom + 1):
                yield from self._clues(y)
            elif y % 2:
                yield from self._cell_rows(y)
            else:
                yield [(" " * self._margin, ""), *self._edge_row(y)]

    def _clues(self, y: int) -> Iterator[Row]:
        """Yield the clues above or below the grid. Those that share a place are stacked."""
        places = range(-1, self._right + 2, 2)
        stacks = [self._signs.get((y, x), "").split() for x in places]
        depths = range(max(map(len, stacks)))
        for depth in reversed(depths) if y < 0 else depths:
            first, *inner, last = ("".join(stack[depth : depth + 1]) for stack in stacks)
            middle = " ".join(text.center(self._room) for text in inner)
            yield [(f"{first:>{self._margin}} {middle} {last}", _SIGN)]

    def _weight(self, place: Place) -> int:
        y, x = place
        sides = ((y, x - 1), (y, x + 1)) if y % 2 else ((y - 1, x), (y + 1, x))
        first, second = map(self._cage.get, sides)
        if place in self._heavy:
            return _CROSSED if first == second and first is not None else _HEAVY
        return _LIGHT if first != second else _OPEN

    def _on(self, place: Place, line: str) -> Span:
        """Return what stands on an edge or a corner: a sign, a link or else the line."""
        if sign := self._signs.get(place):
            return sign, _SIGN
        if link := self._lettering.links.get(place):
            return link, _LABEL
        return line, "dim" if line in "┈┊" else ""

    def _edge_row(self, y: int) -> Iterator[Span]:
        for x in range(self._right + 1):
            if x % 2 == 0:
                arms = map(self._weight, ((y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)))
                joint = sum(arm % _CROSSED * 3**place for place, arm in enumerate(arms))
                yield self._on((y, x), _JOINTS[joint])
                continue
            line, label = _ACROSS[self._weight((y, x))], self._labels.get((y, x), "")
            middle, style = self._on((y, x), ""), "dim" if line == "┈" else ""
            rest = self._room - display_width(label) - display_width(middle[0])
            before = max(0, (rest - display_width(label)) // 2)
            yield from ((label, _LABEL), (line * before, style), middle)
            yield line * (rest - before), style

    def _cell_rows(self, y: int) -> Iterator[Row]:
        cells = {x: list(self._lines((y, x))) for x in range(1, self._right, 2)}
        for depth in range(max(map(len, cells.values()))):
            before, after = (
                self._signs.get((y, x), "") * (not depth) for x in (-1, self._right + 1)
            )
            row = [(f"{before} ".rjust(self._margin) * bool(self._margin), _SIGN)]
            for x in range(self._right + 1):
                if x % 2:
                    row += cells[x][depth] if depth < len(cells[x]) else [(" " * self._room, "")]
                else:
                    line = _DOWN[self._weight((y, x))]
                    row.append((line, "") if depth else self._on((y, x), line))
            yield [*row, (f" {after}" * bool(after), _SIGN)]

    def _lines(self, cell: Place) -> Iterator[Row]:
        """Yield a cell's content, centred, on as many lines as it needs."""
        (before, edge), (text, style), (after, _) = self._cells[cell]
        pad = "░" if cell in self._lettering.greys else " "
        lines = _folded(text, self._room - 2)
        for number, line in enumerate(lines, 1):
            opening, closing = (
                before.strip() * (number == 1),
                after.strip() * (number == len(lines)),
            )
            spare = self._room - display_width(line)
            left = max(0, spare // 2 - len(opening))
            right = max(0, spare - spare // 2 - len(closing))
            yield [
                (pad[:left].ljust(left), "dim"),
                *((opening, edge), (line, style), (closing, edge)),
                (pad[:right].rjust(right), "dim"),
            ]


def _folded(text: str, room: int) -> list[str]:
    """Break pencil marks into lines, between symbols, and if possible before the removed ones."""
    if display_width(text) <= room:
        return [text]
    kept, dash, struck = text.partition("-")
    if kept and dash and max(len(kept), len(struck) + 1) <= room:
        return [kept, dash + struck]
    lines = [""]
    for symbol in re.findall(r"-?[^,-]+,?" if "," in text else r"-?.", text):
        if lines[-1] and display_width(lines[-1] + symbol) > room:
            lines.append("")
        lines[-1] += symbol
    return lines
