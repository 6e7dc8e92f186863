"""Grids whose units each hold every symbol once: the geometry and the solver under Sudoku."""

__all__: list[str] = []
