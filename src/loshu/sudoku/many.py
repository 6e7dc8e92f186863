"""Many puzzles at once. Where all are classic 9×9, the kernels take them as one array."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from loshu.core.cell import cell_at
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.options import Jobs, Timeout
from loshu.grid import kernel
from loshu.grid.kernel import CELLS, VERDICTS
from loshu.io.columns import DIGITS
from loshu.io.puzzle import PuzzleLike
from loshu.jobs import Shard, run_shards, shards_of
from loshu.sudoku.formats import FORMATS
from loshu.sudoku.pack import SHARD_PUZZLES, Pack, cells_of
from loshu.sudoku.puzzle import Puzzle
from loshu.sudoku.solver import solve
from loshu.verbs.many import Solutions, answers, puzzles_in, solutions_of

Grids = NDArray[np.uint8]
_LINE = re.compile(r"[.1-9]{81}|[0-9]{81}")


def solve_many(
    puzzles: Iterable[PuzzleLike], *, jobs: Jobs = None, timeout: Timeout = None
) -> Solutions:
    """Solve each puzzle, and return the columns `verdict` and `solution`.

    The fastest input is an integer array of shape (n, 81) or (n, 9, 9), with 0 for empty.
    `jobs` is the number of threads, by default one a core. `timeout` is for each puzzle.

    >>> from loshu import sudoku
    >>> found = sudoku.solve_many(["12.4 .4.. ..4. 4..1", "1234 .... .... ...."])
    >>> found["verdict"].tolist(), found["solution"]
    (['unique', 'multiple'], ['1234341221434321', None])
    """
    Deadline(timeout)  # refuses a bad timeout even if no puzzle comes to need it
    if isinstance(grids := gathered(puzzles), list):
        return solutions_of(answers(solve, grids, jobs, timeout))
    codes, solutions = np.empty(len(grids), np.uint8), np.empty(grids.size, np.uint8)

    def work(shard: Shard[Pack]) -> None:
        solved, end = shard.payload.solve(timeout), shard.start + shard.size
        codes[shard.start : end] = solved.codes
        solutions[CELLS * shard.start : CELLS * end] = solved.firsts

    jobs = 1 if jobs is None and len(grids) <= SHARD_PUZZLES else jobs
    with closing(run_shards(work, shards_of(packs_of(grids), len), jobs)) as done:
        list(done)
    verdicts = np.array([verdict.value for verdict in VERDICTS])[codes]
    return Solutions(verdicts, solutions.reshape(grids.shape), partial(_lines, verdicts, solutions))


def _lines(verdicts: NDArray[np.str_], solutions: Grids) -> list[str | None]:
    """Return each unique solution as a line of digits, and None for any other verdict."""
    text = solutions.tobytes().translate(DIGITS).decode()
    lines = (text[start : start + CELLS] for start in range(0, len(text), CELLS))
    return [line if one else None for line, one in zip(lines, verdicts == "unique", strict=True)]


def packs_of(grids: Grids, puzzles: int = SHARD_PUZZLES) -> Iterator[Pack]:
    """Cut an array of classic puzzles into packs, without copying it."""
    return (Pack(grids[at : at + puzzles].reshape(-1).data) for at in range(0, len(grids), puzzles))


def gathered(values: Any) -> Grids | list[Puzzle]:
    """Return the puzzles as an array if all are classic and were read whole, and else as a list."""
    is_array = hasattr(values, "__array__")
    if not (is_array or isinstance(values, str | dict)) and isinstance(values, Iterable):
        values = list(values)
        is_array = all(isinstance(value, list | tuple | np.ndarray) for value in values)
    array: NDArray[Any] = np.empty(0)
    with suppress(ValueError):  # its rows are of several lengths
        array = np.asarray(values) if is_array else array
    if array.dtype.kind in "iu" and array.shape[1:] in ((CELLS,), (9, 9)):
        return _in_range(array)
    is_list = isinstance(values, list) or getattr(values, "ndim", 0) == 1
    if is_list and all(isinstance(value, str) and _LINE.fullmatch(value) for value in values):
        return _as_array(cells_of("".join(values)))
    puzzles = list(puzzles_in(FORMATS, values))
    if all(kernel.is_classic(each.board) and _is_plain(each) for each in puzzles):
        return _as_array(b"".join(each.board.givens for each in puzzles))
    return puzzles


def _is_plain(puzzle: Puzzle) -> bool:
    return not puzzle.unread and "symbols" not in puzzle.extras()


def _as_array(cells: bytes) -> Grids:
    return np.frombuffer(bytearray(cells), np.uint8).reshape(-1, CELLS)


def _in_range(array: NDArray[Any]) -> Grids:
    """Return the array as bytes, after checking that each value is from 0 to 9."""
    if array.size and (array.max() > 9 or (array.dtype.kind == "i" and array.min() < 0)):
        place = int(np.argmax((array < 0) | (array > 9)))
        cause = _("{cell} of puzzles[{index}] is {value}, not a value from 0 to 9")
        raise IllegalError(
            cause.format(
                cell=cell_at(place % CELLS, 9), index=place // CELLS, value=array.flat[place]
            )
        )
    return np.ascontiguousarray(array, np.uint8)
