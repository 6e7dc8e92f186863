"""Making Sudoku and Latin puzzles: what the two families' generators share."""
