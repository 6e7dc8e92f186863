from array import array
from collections.abc import Sequence
from typing import Any

from typing_extensions import Buffer

from loshu.core.deadline import Deadline
from loshu.nonogram.board import Board

def games_fill_values(
    leaving_none: Sequence[int],
    leaving_one: Sequence[int],
    leaving_two: Sequence[int],
    unequal: bool,
    values: array[int],
    known: int,
    deadline: Deadline,
) -> tuple[int, int]: ...

class GridSolver:
    def __init__(
        self,
        size: int,
        units: array[int],
        areas: array[int],
        differents: Sequence[Sequence[int]],
        sums: Sequence[tuple[int, Sequence[int], Sequence[int], int]],
        machines: Sequence[tuple[array[int], bytes]],
        words: Sequence[tuple[int, Sequence[int], int]],
    ) -> None: ...

def grid_sums(
    solver: GridSolver,
) -> list[tuple[int, list[tuple[int, list[int]]], int, list[int], list[int]]]: ...
def grid_propagate(solver: GridSolver, candidates: array[int]) -> list[int] | None: ...
def grid_search(
    kernel: str,
    solver: GridSolver,
    candidates: array[int],
    limit: int,
    keep: bool,
    deadline: Deadline,
) -> tuple[int, bool, bytes]: ...
def grid_refute(
    solver: GridSolver,
    candidates: array[int],
    every: bool,
    possible: array[int] | None,
    deadline: Deadline,
) -> list[tuple[Any, ...]] | None: ...
def latin_shuffle(
    size: int, square: Buffer, visits: int, seed: int, deadline: Deadline
) -> bool: ...
def latin_peel(
    size: int, layer: Sequence[tuple[Sequence[int], int]], deadline: Deadline
) -> list[tuple[list[int], int]]: ...
def magic_search(
    numbers: Sequence[int],
    lines: Sequence[Sequence[int]],
    totals: Sequence[int],
    is_dense: bool,
    limit: int,
    keep: bool,
    deadline: Deadline,
) -> tuple[int, bool, bytes]: ...
def magic_count_crossings(
    order: int, series: Sequence[int], row: int, weights: Sequence[int], deadline: Deadline
) -> tuple[int, list[int]] | None: ...
def magic_sample_crossings(
    order: int, samples: int, seed: int, deadline: Deadline
) -> tuple[float, float] | None: ...
def nonogram_deduce(
    board: Board, probing: bool, deadline: Deadline, runs: bool = False
) -> bytes | None: ...
def nonogram_search(
    board: Board, known: bytes, limit: int, effort: int, deadline: Deadline, seed: int = 0
) -> tuple[list[bytes], bool]: ...
def nonogram_learn(
    board: Board, known: bytes, dead_ends: int, effort: int, most_variables: int, deadline: Deadline
) -> tuple[list[bytes], bool]: ...
def nonogram_variations(
    board: Board, known: bytes, effort: int, most_variables: int, deadline: Deadline
) -> bytes: ...
def nonogram_count(
    board: Board, known: bytes, limit: int, deadline: Deadline
) -> tuple[list[int], bool]: ...
def nonogram_line(
    clue: Sequence[tuple[int, int]], size: int, may: tuple[int, ...]
) -> tuple[tuple[int, ...], list[int], list[int], list[int]] | None: ...
def nonogram_refuted(
    board: Board, cells: array[int], most: int, deadline: Deadline
) -> list[tuple[int, int]]: ...
def nonogram_nesting(
    board: Board, cells: array[int], wrong: array[int], deadline: Deadline
) -> tuple[int, int] | None: ...
def nonogram_split(
    board: Board, cells: array[int], deadline: Deadline
) -> tuple[int, int] | None: ...
def sudoku_chains(
    size: int,
    units: array[int],
    masks: array[int],
    shape: int,
    cells: bool,
    places: bool,
    level: int,
    every: bool,
    patience: int,
    deadline: Deadline,
) -> list[tuple[Any, ...]] | None: ...
def sudoku_climb(
    size: int,
    units: array[int],
    kinds: Sequence[int],
    givens: Buffer,
    masks: array[int],
    ceiling: int,
    deadline: Deadline,
) -> tuple[list[tuple[str, int]], bool] | None: ...
def sudoku_tally_steps(
    size: int,
    units: array[int],
    kinds: Sequence[int],
    givens: Buffer,
    ceiling: int,
    seconds: float,
    deadline: Deadline,
    is_firm: bool = False,
) -> list[list[tuple[str, int, int]] | None] | None: ...
def sudoku_random_grids(seed: int, count: int) -> bytes: ...
def sat_solutions(
    variables: int, clauses: array[int], shown: int, limit: int, deadline: Deadline
) -> tuple[bool, bytes]: ...
def sudoku_kernels() -> list[str]: ...
def sudoku_solve(
    kernel: str,
    puzzles: Buffer,
    verdicts: Buffer,
    firsts: Buffer,
    seconds: Buffer,
    max_guesses: int,
    deadline: Deadline,
    singly: bool = False,
) -> None: ...
def sudoku_dig(
    kernel: str,
    puzzles: Buffer,
    floors: Buffer,
    orders: Buffer,
    orbits: Sequence[Sequence[int]],
    deadline: Deadline,
) -> bool: ...
def sudoku_count(
    kernel: str, puzzle: Buffer, limit: int, deadline: Deadline
) -> tuple[int, bool]: ...
def sudoku_scan_lines(
    text: Buffer, words: str, delimiter: str, place: int, columns: int
) -> tuple[bytearray, int, int]: ...
def sudoku_write_results(
    as_json: bool, first_index: int, verdicts: Buffer, firsts: Buffer, seconds: Buffer
) -> bytearray: ...
def sudoku_least_forms(
    box: tuple[int, int], puzzles: Buffer, keep: int, deadline: Deadline
) -> tuple[bytes, bytes, list[int]] | None: ...
def sudoku_count_covers(cells: int, pieces: Buffer, deadline: Deadline) -> tuple[int, bool]: ...
def sudoku_unavoidable(
    box: tuple[int, int], grid: Buffer, most: int, deadline: Deadline
) -> list[int] | None: ...
def sudoku_split_branch(
    search: tuple[object, ...], branch: tuple[int, int, int], depth: int, deadline: Deadline
) -> tuple[list[tuple[int, int, int]], bool]: ...
def sudoku_find_puzzles(
    search: tuple[object, ...], branch: tuple[int, int, int], limit: int, deadline: Deadline
) -> tuple[list[tuple[int, int, int]], bool]: ...
