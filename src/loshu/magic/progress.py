"""How a partly filled square stands: its sums so far, and the numbers that can't stay."""

from collections import Counter
from typing import Literal, NamedTuple

from loshu.core.cell import Cell, cell_at
from loshu.magic.lines import lines_of
from loshu.magic.puzzle import Puzzle


class Sum(NamedTuple):
    line: str  # r3, c5, diagonal or antidiagonal
    sum: int
    state: Literal["open", "right", "wrong"]


class Progress(NamedTuple):
    target: int | None  # where the rules leave it free, the commonest sum of a full line
    sums: list[Sum]
    clashes: list[Cell]  # repeated, or not among the numbers
    unused: list[int]


def progress(puzzle: Puzzle) -> Progress:
    """Return each line's sum so far, the entries that can't stay, and the unused numbers."""
    cells = puzzle.cells()
    lines = {line.name: [cells[at] for at in line.cells] for line in lines_of(puzzle.size)}
    totals = {name: sum(filter(None, values)) for name, values in lines.items()}
    full = Counter(totals[name] for name, values in lines.items() if None not in values)
    if (target := puzzle.total()) is None and full:
        target = full.most_common(1)[0][0]

    def judged(name: str) -> Sum:
        if None in lines[name] or (puzzle.kind == "semi-magic" and "diagonal" in name):
            return Sum(name, totals[name], "open")
        return Sum(name, totals[name], "right" if totals[name] == target else "wrong")

    used = Counter(value for value in cells if value is not None)
    wanted = Counter(puzzle.allowed_numbers() or used)
    spare = used - wanted
    clashes = [cell_at(at, puzzle.size) for at, value in enumerate(cells) if value in spare]
    return Progress(target, list(map(judged, lines)), clashes, sorted((wanted - used).elements()))
