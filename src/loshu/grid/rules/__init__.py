"""The rules that a puzzle may add to its rows and columns.

A new rule is a file here, and a line in __init__.pyi. Its class is named after its `type`, as XSum
is after "x-sum".
"""

import lazy_loader

# Each is imported on first use, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
