"""A whole family in one package, to show what a new one needs.

A toy puzzle is one row that must hold each of 1 to n, and go up and down in turn: 1 3 2 4.
"""

from toy.library import check, count, generate, puzzle_id, solve

__all__ = ["check", "count", "generate", "puzzle_id", "solve"]
