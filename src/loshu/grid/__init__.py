"""The engine under Sudoku and Latin squares: cells, rules, search, diagnosis and digging."""
