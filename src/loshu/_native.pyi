from array import array
from collections.abc import Sequence

from typing_extensions import Buffer

from loshu.core.deadline import Deadline

def latin_propagate(size: int, units: array[int], candidates: array[int]) -> list[int] | None: ...
def latin_search(
    size: int,
    units: array[int],
    candidates: array[int],
    limit: int,
    patience: int,
    keep: bool,
    deadline: Deadline,
) -> tuple[int, bool, bytes]: ...
def sudoku_kernels() -> list[str]: ...
def sudoku_solve(
    kernel: str,
    puzzles: Buffer,
    verdicts: Buffer,
    firsts: Buffer,
    seconds: Buffer,
    max_guesses: int,
    deadline: Deadline,
) -> None: ...
def sudoku_count(
    kernel: str, puzzle: Buffer, limit: int, deadline: Deadline
) -> tuple[int, bool]: ...
def sudoku_scan_lines(text: Buffer, max_label: int) -> tuple[bytearray, int, int]: ...
def sudoku_write_lines(
    by_verdict: Sequence[str], first_index: int, verdicts: Buffer, firsts: Buffer, seconds: Buffer
) -> bytearray: ...
