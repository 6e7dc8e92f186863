"""A position as a value: what a step, a hint or an explanation keeps of it."""

from dataclasses import dataclass

from loshu.core.cell import Cell, Grid, in_rows
from loshu.grid.grids import Marks, unpacked
from loshu.grid.puzzle import Puzzle
from loshu.sudoku.explaining.techniques.layout import Layout, layout_of, values_of
from loshu.sudoku.explaining.techniques.position import Position


@dataclass(frozen=True)
class State:
    puzzle: Puzzle
    values: bytes
    masks: tuple[int, ...]
    has_marks: bool  # whether the candidates say more than the grid does

    @classmethod
    def of(cls, puzzle: Puzzle, p: Position) -> "State":
        return cls(puzzle, bytes(p.values), tuple(p.masks), p.has_marks)

    @property
    def layout(self) -> Layout:
        return layout_of(self.puzzle.board.geometry)

    @property
    def grid(self) -> Grid:
        return unpacked(self.values, self.puzzle.size)

    @property
    def marks(self) -> Marks:
        return in_rows([values_of(mask) for mask in self.masks], self.puzzle.size)

    @property
    def open(self) -> list[Cell]:
        return [cell for cell, v in zip(self.layout.cells, self.values, strict=True) if not v]
