"""Solving Sudoku as a person would: techniques, steps, hints and ratings."""
