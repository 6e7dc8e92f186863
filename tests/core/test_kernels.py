"""Arguments that once crashed or hung a kernel. scripts/fuzz_kernels.py looks for more."""

import subprocess
import sys
from array import array
from types import SimpleNamespace

import numpy as np
import pytest
from support import ROOT

from loshu import _native
from loshu.core.deadline import Deadline
from loshu.grid.geometry import geometry_of

LINES = array("H", [0, 1, 2, 3, 0, 2, 1, 3])  # the rows and columns of a 2×2 square
KINDS = [2, 2, 3, 3]
ANYTHING = array("Q", [0b11] * 4)
CLUE_SEARCH = 2, LINES, bytes([1, 2, 2, 1]), array("Q"), False


def board(**changes):
    fields = {"width": 1, "height": 1, "colours": 1, "packed_cells": array("Q")}
    return SimpleNamespace(**fields | {"packed_clues": array("i", [0, 0])} | changes)


def test_a_last_cell_without_candidates_ends_the_rating():
    givens = bytes([1, 0, 0, 2])
    assert _native.sudoku_climb(2, LINES, KINDS, givens, ANYTHING, 100, Deadline()) == ([], False)
    assert _native.sudoku_tally_steps(2, LINES, KINDS, givens, 100, 60, Deadline()) == [None]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("games_fill_values", ([1], [0], [], False, array("H", [0, 1]), 0)),
        ("latin_shuffle", (2, array("H", [0, 0, 1, 1]), 0, 0)),
        ("latin_shuffle", (2, array("H", [0, 1, 0, 1]), 0, 0)),
        ("magic_count_crossings", (1, [1, 1], 0, [1, 1])),
        ("magic_count_crossings", (3, [0b111], 0, [1])),
        ("magic_search", ([2**62] * 2, [[0, 1]], [0], False, 1, True)),
        ("magic_search", ([-(2**63), 0], [[0, 1]], [0], False, 1, True)),
        ("magic_search", ([1], [[0]], [-(2**63)], False, 1, True)),
        ("magic_search", ([0, 0], [[0] * 2048], [0], False, 1, True)),
        ("sudoku_climb", (2**16, LINES, KINDS, bytes(4), ANYTHING, 0)),
        ("sudoku_climb", (2, LINES, [2, 2, 3, 99], bytes(4), ANYTHING, 0)),
        ("sudoku_split_branch", (CLUE_SEARCH, (0, 15, 1), -(2**31))),
    ],
)
def test_values_outside_a_kernels_range_are_refused(name, arguments):
    with pytest.raises(ValueError, match=r"outside what|size must be|no known kind"):
        getattr(_native, name)(*arguments, Deadline())


def test_words_at_an_odd_address_are_refused():
    masks = memoryview(bytearray(1) + ANYTHING)[1:].cast("Q")
    with pytest.raises(ValueError, match="outside what"):
        _native.grid_propagate(geometry_of(2, ()).solver, masks)


def test_an_unknown_verdict_is_not_written():
    with pytest.raises(ValueError, match="outside what"):
        _native.sudoku_write_results(True, 1, bytes([4]), bytes(81), bytes(81))


def test_a_lines_masks_must_be_integers():
    with pytest.raises(ValueError, match="outside what"):
        _native.nonogram_line([], 1, (1, "x"))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("nonogram_deduce", ("x", False)),
        ("nonogram_deduce", (board(width=2**31), False)),
        ("nonogram_deduce", (board(packed_clues=None), False)),
        ("sudoku_count_covers", (2**128, array("Q"))),
        ("sudoku_find_puzzles", (CLUE_SEARCH, (-1, 15, 1), 1)),
        # These would fill in a converted copy, which the caller never sees.
        ("games_fill_values", ([1], [1], [], False, np.zeros(4, np.int32), 0)),
        ("latin_shuffle", (2, np.array([0, 1, 1, 0], np.int32), 1, 0)),
    ],
)
def test_what_does_not_fit_its_type_is_refused(name, arguments):
    with pytest.raises(TypeError):
        getattr(_native, name)(*arguments, Deadline())


def test_every_entry_point_has_a_fuzzer_and_survives_a_few_cases():
    command = [sys.executable, ROOT / "scripts" / "fuzz_kernels.py", "--cases", "10"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
