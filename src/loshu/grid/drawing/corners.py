"""The small labels along the top of cells: a cage's from the left, and tags from the right."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from loshu.core.cell import Cell
from loshu.draw.page import INK
from loshu.draw.scene import Caption
from loshu.grid.drawing.plane import corner, text_width

SIZE = 0.24
_EDGE, _SPACE, _QUADRUPLE = 0.08, 0.05, 0.29


class Gap(NamedTuple):
    """A rectangle that dashes keep out of."""

    low: complex
    high: complex


class Corners:
    """Gives each label a place that no other has, clear of the circles at these points."""

    def __init__(self, circles: Collection[complex]) -> None:
        self._circles = circles
        self._labels: dict[Cell, list[tuple[str, float]]] = defaultdict(list)
        self._tags: dict[Cell, list[str]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._labels or self._tags)

    def has_label(self, cell: Cell) -> bool:
        return cell in self._labels

    def label(self, cell: Cell, text: str, depth: float = 0) -> None:
        """Add a cage's label, lower by `depth` if the cage lies inside others."""
        self._labels[cell].append((text, depth))

    def tag(self, cell: Cell, text: str) -> None:
        self._tags[cell].append(text)

    def placed(self) -> dict[Cell, list[tuple[Caption, Gap]]]:
        return {cell: self._set(cell) for cell in {**self._labels, **self._tags}}

    def _set(self, cell: Cell) -> list[tuple[Caption, Gap]]:
        """Set one cell's labels in a row, smaller if they would not fit."""
        labels, tag, at = (
            self._labels.get(cell, []),
            ",".join(self._tags.get(cell, ())),
            corner(cell),
        )
        left, right = (_QUADRUPLE if p in self._circles else _EDGE for p in (at, at + 1))
        texts = [*labels, *[(tag, 0.0)] * bool(tag)]
        needed = sum(text_width(text, SIZE) + _SPACE for text, _depth in texts) - _SPACE
        scale = min(1, (1 - left - right) / needed)
        found, x, size = [], left, SIZE * scale
        for number, (text, depth) in enumerate(texts):
            width = text_width(text, size)
            if number == len(labels):
                x = 1 - right - width
            elif not number:
                x += min(depth, 1 - left - right - needed * scale)
            point = at + complex(x + width / 2, 0.175 + min(depth, 0.06))
            reach = complex(width / 2 + 0.03, 0.36 * size + 0.035)
            found.append((Caption(point, text, size, INK), Gap(point - reach, point + reach)))
            x += width + _SPACE * scale
        return found
