"""What a full square is, or which of its lines and numbers are wrong.

NumPy is imported on first use, since a puzzle with blanks needs none.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from loshu.core.cell import Cell, Grid, names
from loshu.core.frozen import frozen
from loshu.core.messages import _, listed, some
from loshu.core.stored import Record
from loshu.magic.fractions import Number

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SHOWN_LINES = 20

Repeat = tuple[int, tuple[Cell, ...]]  # a number, and the cells that have it


class WrongLine(NamedTuple):
    """A line whose `sum` is off `by` so much: `r3`, `c5`, `diagonal` or `r1c2+r2c1`."""

    line: str
    sum: int
    by: int

    def __str__(self) -> str:
        text = _("{line} adds up to {sum}: {by} too many.")
        text = text if self.by > 0 else _("{line} adds up to {sum}: {by} too few.")
        return text.format(line=line_name(self.line), sum=self.sum, by=abs(self.by))


def line_name(line: str) -> str:
    """Return a line's name in words. A list of cells, such as `r1c2+r2c1`, stays as it is."""
    if line[1:].isdecimal():
        text = _("Row {number}") if line[0] == "r" else _("Column {number}")
        return text.format(number=line[1:])
    diagonals = {"diagonal": _("The main diagonal"), "antidiagonal": _("The antidiagonal")}
    return diagonals.get(line, line)


def array_of(full: Grid) -> NDArray[Any]:
    """Return a full square as an array of int64 or, if that can't hold it, of Python's numbers."""
    import numpy as np

    if any(Number in map(type, row) for row in full):  # which NumPy would round without a word
        return np.array(full, object)
    try:
        return np.array(full, np.int64)
    except OverflowError:
        return np.array(full, object)


def widened(array: NDArray[Any], factor: int, power: int = 1) -> NDArray[Any]:
    """Switch to Python's integers if `factor` times a power of an entry could overflow."""
    largest = max(int(array.max()), -int(array.min()), 1)
    return array if factor * largest**power < 2**63 else array.astype(object)


def line_sums(array: NDArray[Any]) -> list[int]:
    """Return the sums of the rows, the columns, the diagonal and the antidiagonal."""
    diagonals = [sum(each.diagonal().tolist()) for each in (array, array[:, ::-1])]
    return [*array.sum(axis=1).tolist(), *array.sum(axis=0).tolist(), *diagonals]


@frozen()
class Properties:
    """What a full square is, and what is wrong with it.

    `names` has those that apply of: normal, magic, semi-magic (only if it is not magic),
    associative, pandiagonal, most-perfect and bimagic. `missing`, `repeated` and `extra` compare it
    with the numbers that it should hold.
    """

    names: tuple[str, ...]
    sum: int  # that the lines have, or should have
    off: tuple[WrongLine, ...]
    missing: tuple[int, ...]
    repeated: tuple[Repeat, ...]
    extra: tuple[int, ...]

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def to_json(self) -> Record:
        return {
            "properties": self.names,
            "sum": self.sum,
            "off": [off._asdict() for off in self.off],
            "missing": self.missing,
            "repeated": [{"value": value, "cells": names(cells)} for value, cells in self.repeated],
            "extra": self.extra,
        }

    def headline(self) -> str:
        if "normal" in self:
            text = _("A normal magic square: every line adds up to {sum}.")
        elif "magic" in self:
            text = _("It has the magic property, with the sum {sum}, but it is not normal.")
        elif "semi-magic" in self:
            text = _("Only semi-magic: the rows and the columns add up to {sum}.")
        else:
            text = _("Not magic: the lines should add up to {sum}.")
        return text.format(sum=self.sum)

    def special_kinds(self) -> Iterator[str]:
        """Yield a sentence for each property that it has beyond being magic."""
        texts = {
            "associative": _("It is associative: opposite cells all add up alike."),
            "pandiagonal": _("It is pandiagonal: the broken diagonals have that sum too."),
            "most-perfect": _(
                "It is most-perfect: all 2x2 blocks add up alike, and so do all pairs of cells "
                "half a diagonal apart."
            ),
            "bimagic": _("It is bimagic: its entries' squares have the magic property too."),
        }
        return (text for name, text in texts.items() if name in self)

    def faults(self) -> Iterator[str]:
        yield from map(str, self.off[:_SHOWN_LINES])
        if len(self.off) > _SHOWN_LINES:
            yield _("In all, {n} lines are off.").format(n=len(self.off))
        if self.missing:
            yield _("Missing: {numbers}.").format(numbers=some(self.missing))
        if self.repeated:
            yield _("Repeated: {numbers}.").format(numbers=some(self.repeated, _with_places))
        if self.extra:
            yield _("Out of place here: {numbers}.").format(numbers=some(self.extra))


def _with_places(repeat: Repeat) -> str:
    value, cells = repeat
    return f"{value} ({listed(cells)})" if len(cells) < 5 else f"{value} (x{len(cells)})"


def properties_of(
    array: NDArray[Any],
    numbers: Sequence[int] | None = None,
    total: int | None = None,
    check: Callable[[], None] = lambda: None,
) -> Properties:
    """Examine a full square. `numbers` and `total` are what it should have, or else are guessed.

    `check` is called between the steps, and may raise.
    """
    import numpy as np

    size = len(array)
    array = widened(array, max(size, 4) * 4)
    sums = line_sums(array)
    check()
    ordered = np.sort(array, axis=None)
    check()
    is_normal = np.array_equal(ordered, np.arange(1, size * size + 1))
    missing, repeated, extra = (
        ((), (), ())
        if is_normal and not numbers
        else _wrong_numbers(array, ordered, numbers, check)
    )
    check()
    if total is None:
        total = _likely_sum(sums, size, numbers, near_normal=2 * len(missing) < size * size)
    lines = [f"{kind}{n + 1}" for kind in "rc" for n in range(size)] + ["diagonal", "antidiagonal"]
    off = tuple(
        WrongLine(line, s, s - total) for line, s in zip(lines, sums, strict=True) if s != total
    )
    found: list[str] = []
    if len(set(sums)) == 1:
        found = ["normal"] * is_normal + ["magic", *_special_kinds(array, sums[0])]
    elif len(set(sums[:-2])) == 1:
        found = ["semi-magic"]
    return Properties(tuple(found), total, off, missing, repeated, extra)


def _likely_sum(
    sums: list[int], size: int, numbers: Sequence[int] | None, near_normal: bool
) -> int:
    """Guess the sum that was meant: that of most lines, unless the numbers point to another."""
    if len(set(sums)) == 1:
        return sums[0]
    if numbers and sum(numbers) % size == 0:
        return sum(numbers) // size
    times, normal = Counter(sums), size * (size * size + 1) // 2
    commonest = max(times, key=lambda total: (times[total], sums[:-2].count(total)))
    is_agreed = len(set(sums[:-2])) == 1 or 2 * times[commonest] >= len(sums) + (normal in times)
    return commonest if is_agreed or not near_normal else normal


def _wrong_numbers(
    array: NDArray[Any],
    ordered: NDArray[Any],
    numbers: Sequence[int] | None,
    check: Callable[[], None],
) -> tuple[tuple[int, ...], tuple[Repeat, ...], tuple[int, ...]]:
    """Return the missing, the repeated and the extra numbers."""
    import numpy as np

    expected = np.sort(array_of((tuple(numbers),))[0]) if numbers else np.arange(1, array.size + 1)
    both = np.concatenate([ordered, expected])
    both.sort(kind="stable")  # which only merges them
    values = both[np.append(True, both[1:] != both[:-1])]
    held, wanted = (
        np.diff(np.append(0, np.searchsorted(each, values, "right")))
        for each in (ordered, expected)
    )
    places: dict[int, list[Cell]] = {n: [] for n in values[held > np.maximum(wanted, 1)].tolist()}
    for r, row in enumerate(array if places else ()):
        check()
        if not places.keys().isdisjoint(entries := row.tolist()):
            for c, value in enumerate(entries):
                places.get(value, []).append(Cell(r, c))
    repeated = tuple((value, tuple(cells)) for value, cells in places.items())
    return tuple(values[wanted > held].tolist()), repeated, tuple(values[wanted == 0].tolist())


def _special_kinds(array: NDArray[Any], total: int) -> Iterator[str]:
    """Yield the names of a magic square's further properties."""
    import numpy as np

    size = len(array)
    if size == 1:
        return

    def is_level(sums: NDArray[Any]) -> bool:
        return bool((sums == sums.flat[0]).all())

    if is_level(array + array[::-1, ::-1]):
        yield "associative"
    skews = (sum(np.roll(row, way * r) for r, row in enumerate(array)) for way in (1, -1))
    if all(np.all(np.equal(sums, total)) for sums in skews):
        yield "pandiagonal"
        pairs = array + np.roll(array, 1, axis=0)
        across = array + np.roll(array, (size // 2, size // 2), axis=(0, 1))
        if size % 2 == 0 and is_level(pairs + np.roll(pairs, 1, axis=1)) and is_level(across):
            yield "most-perfect"
    if len(set(line_sums(widened(array, size, 2) ** 2))) == 1:
        yield "bimagic"
