"""Completing a square with any integers. That is a linear system, whose solutions are a lattice."""

from collections.abc import Iterator
from typing import NamedTuple

from loshu.core.deadline import Deadline
from loshu.magic.puzzle import Puzzle
from loshu.magic.search import Cells, require_blanks

Vector = dict[int, int]  # by cell, without its zeros
_SUM = -1  # stands among the cells, where the sum is unknown too


class Lattice(NamedTuple):
    """The solutions are `first` plus any whole multiples of the steps."""

    first: Cells
    steps: list[Vector]

    def open_cells(self) -> list[int]:
        return sorted({cell for step in self.steps for cell in step} - {_SUM})


def lattice_of(puzzle: Puzzle, deadline: Deadline) -> Lattice | None:
    """Starts from all fillings of the blanks, and keeps those that suit each line in turn."""
    cells, size, total = puzzle.cells(), puzzle.size, puzzle.total()
    require_blanks(blanks := cells.count(None))
    steps: list[Vector] = [{cell: 1} for cell, value in enumerate(cells) if value is None]
    if total is None:
        steps.append({_SUM: 1})
        total = size * sum(filter(None, cells)) // max(len(cells) - blanks, 1)
    point = {cell: total // size if value is None else value for cell, value in enumerate(cells)}
    point[_SUM] = total
    for line in puzzle.lines():
        deadline.check()
        weights = dict.fromkeys(line.cells, 0) | {_SUM: -len(line.cells)}
        for cell in line.cells:
            weights[cell] += size
        excess = sum(weight * point[cell] for cell, weight in weights.items())
        gain, pivot, steps = _eliminate(steps, weights)
        if excess % gain if gain else excess:
            return None
        for cell, amount in pivot.items():
            point[cell] -= excess // gain * amount
    return Lattice(tuple(point[cell] for cell in range(len(cells))), steps)


def _eliminate(steps: list[Vector], weights: Vector) -> tuple[int, Vector, list[Vector]]:
    """Euclid's algorithm, until one step alone changes the line. Gives its gain, it, the rest."""
    gains = [(sum(weights.get(c, 0) * n for c, n in step.items()), step) for step in steps]
    level = [step for gain, step in gains if not gain]
    moving = [(gain, step) for gain, step in gains if gain]
    while len(moving) > 1:
        (least, pivot), *others = sorted(moving, key=lambda item: (abs(item[0]), len(item[1])))
        moving = [(least, pivot)]
        for gain, step in others:
            times, rest = divmod(gain, least)
            sums = {c: step.get(c, 0) - times * pivot.get(c, 0) for c in step | pivot}
            reduced = {cell: amount for cell, amount in sums.items() if amount}
            if rest:
                moving.append((rest, reduced))
            else:
                level.append(reduced)
    gain, pivot = moving[0] if moving else (0, {})
    return gain, pivot, level


def solutions(puzzle: Puzzle, limit: int, deadline: Deadline) -> Iterator[Cells]:
    if lattice := lattice_of(puzzle, deadline):
        step = min(lattice.steps, key=lambda step: sum(map(abs, step.values())), default={})
        for times in range(limit if step else 1):
            yield tuple(n + times * step.get(cell, 0) for cell, n in enumerate(lattice.first))
