"""Squares of numbers as scenes."""

from collections.abc import Iterable, Sequence

from loshu.core.cell import Cell, Grid
from loshu.draw.scene import Item, Panel, Ring, Role, Scene, Table, Text, ruled

_LARGEST_SCENE = 64
_LONGEST_IN_A_CELL = 6  # characters


def panel(
    grid: Grid,
    givens: Grid | None = None,
    *,
    rings: Iterable[Cell] = (),
    sums: tuple[Sequence[int], Sequence[int]] | None = None,
    label: str = "",
) -> Panel:
    """Draw a square, with any `sums` of rows and columns in the margins. A huge one is a table."""
    size, margin = len(grid), int(bool(sums))
    texts = [["" if value is None else str(value) for value in row] for row in grid]
    longest = max(len(text) for row in texts for text in row)
    if size > _LARGEST_SCENE or longest > _LONGEST_IN_A_CELL:
        return Table((), tuple(tuple(text or "." for text in row) for row in texts), label=label)
    end = margin + size
    items: list[Item] = [*ruled(margin, margin, end, end)]
    items += [Ring(r + margin, c + margin) for r, c in rings]
    for r, row in enumerate(texts):
        for c, text in enumerate(row):
            role = Role.FOUND if givens and givens[r][c] is None else Role.GIVEN
            items += [Text(margin + c + 0.5, margin + r + 0.5, text, role)] if text else []
    for place, (across, down) in enumerate(zip(*sums, strict=True) if sums else (), 1):
        items += [Text(0.5, place + 0.5, str(across), Role.FOUND)]
        items += [Text(place + 0.5, 0.5, str(down), Role.FOUND)]
    return Scene(end, end, tuple(items), label, left=margin, top=margin)
