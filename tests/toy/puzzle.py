from dataclasses import dataclass, field
from itertools import islice, pairwise, permutations

from loshu.core.credits import Credits
from loshu.core.errors import UnreadableError
from loshu.draw.scene import Figure, Role, Scene, Text, ruled
from loshu.io.formats import JSON, Formats
from loshu.io.puzzle import BasePuzzle
from loshu.io.records import Format, Reader, attempt, json_reader, reading
from loshu.io.writer import Writer


@dataclass(frozen=True)
class Puzzle(BasePuzzle):
    family = "toy"

    givens: tuple
    solution: tuple | None = None
    credits: Credits = field(default_factory=Credits)
    unread: tuple = ()

    def scene(self, grid):
        texts = (Text(c + 0.5, 0.5, str(v), Role.GIVEN) for c, v in enumerate(grid[0]) if v)
        return Scene(len(grid[0]), 1, (*ruled(0, 0, len(grid[0]), 1), *texts))

    def figure(self):
        return Figure((self.scene(self.givens),))

    def to_json(self):
        return self.stored(puzzle=self.givens)


def solutions(puzzle, limit, deadline):
    (clues,) = puzzle.givens
    rows = (
        (row,)
        for row in permutations(range(1, len(clues) + 1))
        if all(clue in (None, value) for clue, value in zip(clues, row, strict=True))
        and all((a < b) == (at % 2 == 0) for at, (a, b) in enumerate(pairwise(row)))
    )
    return islice(rows, limit)


def from_rows(rows):
    return Puzzle(tuple(map(tuple, rows)))


def from_line(text):
    if not text.startswith("zigzag "):
        raise UnreadableError("a toy puzzle starts with the word zigzag")
    return from_rows([[None if mark == "." else int(mark) for mark in text.split()[1:]]])


def read_lines(source, hints):
    return (attempt(source.line, from_line, line) for line in source)


def reader(*, format: Format = None):
    stored = json_reader(lambda record, hints: from_rows(record["puzzle"]))
    return reading(
        [stored, Reader(("line",), lambda source, hints: True, read_lines)], None, format
    )


LINE = Writer(("line",), lambda puzzle: f"zigzag {puzzle.in_line(puzzle.givens)}\n")
FORMATS = Formats(
    puzzle=Puzzle, reader=reader, writers=[LINE, JSON], from_rows=from_rows, solutions=solutions
)
