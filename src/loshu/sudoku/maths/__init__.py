"""The mathematics of Sudoku: symmetries, counts of grids, unavoidable sets and fewest clues."""
