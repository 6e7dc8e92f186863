"""Solving a Sudoku or a Latin square as a person would: explanations, hints and ratings."""
