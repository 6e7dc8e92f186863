"""Which build of the vector kernels to run."""

import os

from loshu import _native
from loshu.core.errors import unknown_name

_AVAILABLE = _native.sudoku_kernels()  # the fastest first


def kernel_name() -> str:
    """Return the kernel in use: the fastest for this processor, unless LOSHU_KERNEL names one."""
    wanted = os.environ.get("LOSHU_KERNEL") or _AVAILABLE[0]
    if wanted not in _AVAILABLE:
        raise unknown_name("LOSHU_KERNEL", wanted, _AVAILABLE)
    return wanted


def uses_avx2() -> bool:
    return kernel_name() in ("avx2", "avx512")
