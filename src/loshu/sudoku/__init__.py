"""Sudoku from 4×4 to 36×36, classic or with any of the rules in `loshu.rules`."""

import lazy_loader

# __init__.pyi lists the public names. Each is imported on first use, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
