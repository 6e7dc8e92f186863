"""Making Sudoku puzzles."""
