"""The mathematics of puzzles. The families are sudoku, nonogram, magic, latin and games."""

import lazy_loader

from loshu.grid import rules as rules

# __init__.pyi lists the public names. Each is imported on first use, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
