"""Keeps Ctrl-C with Python while CryptoMiniSat runs.

For the length of each solve, pycryptosat installs a SIGINT handler that ends that solve and tells
nobody. Afterwards it puts back the handler that it found, which with two threads may be its own.
The `signal` module can undo this only from the main thread, so we call the C API.
"""

import ctypes
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_get = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int)(("PyOS_getsig", ctypes.pythonapi))
_set = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(
    ("PyOS_setsig", ctypes.pythonapi)
)

_lock = threading.Lock()
_solves = 0
_python_handler: int | None = None


def reclaim() -> None:
    """Put Python's handler back. Call this from another thread, once a solve is under way."""
    with _lock:
        if _solves:
            _set(signal.SIGINT, _python_handler)


@contextmanager
def guarded() -> Iterator[None]:
    """Note Python's handler before a solve, and restore it afterwards."""
    global _solves, _python_handler
    with _lock:
        if not _solves:
            _python_handler = _get(signal.SIGINT)
        _solves += 1
    try:
        yield
    finally:
        with _lock:
            _set(signal.SIGINT, _python_handler)
            _solves -= 1
