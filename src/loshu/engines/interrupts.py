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
_rightful: int | None = None


def reclaim() -> None:
    """Call it from another thread, once a solve is under way."""
    with _lock:
        if _solves:
            _set(signal.SIGINT, _rightful)


@contextmanager
def guarded() -> Iterator[None]:
    """Goes around each solve."""
    global _solves, _rightful
    with _lock:
        if not _solves:
            _rightful = _get(signal.SIGINT)
        _solves += 1
    try:
        yield
    finally:
        with _lock:
            _set(signal.SIGINT, _rightful)
            _solves -= 1
