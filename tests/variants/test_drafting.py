import random

import pytest

from loshu import latin, rules, sudoku
from loshu.core.cell import Cell
from loshu.core.chance import Chance
from loshu.core.errors import LoshuError
from loshu.grid import drafting
from loshu.grid.markings import Cells
from loshu.grid.rules.fields import reader_for
from loshu.grid.rules.stored import kinds

TOOLS = {id: tool for group in drafting.tools().values() for id, tool in group.items()}
BLANK = sudoku.Puzzle([[0] * 9] * 9)


def draw(puzzle, tool, cells="", **values):
    return drafting.drawn(puzzle, TOOLS[tool], reader_for(Cells)(cells), values)[0]


def drawn(*arguments, **values):
    return draw(BLANK, *arguments, **values).rules[1:]


def test_every_rule_has_a_tool():
    assert {tool.kind for tool in TOOLS.values()} == {*kinds()} - {rules.Boxes}


@pytest.mark.parametrize(
    ("tool", "cells", "values", "rule"),
    [
        ("cage", "r1c1 r1c2", {}, rules.Cage("r1c1 r1c2")),
        ("cage", "r1c1 r1c2", {"sum": "12"}, rules.Cage("r1c1 r1c2", 12)),
        ("arrow", "r1c1 r1c2 r2c3", {}, rules.Arrow("r1c1", "r1c2 r2c3")),
        ("arrow", "r1c1 r1c2 r2c3", {"bulb": "2"}, rules.Arrow("r1c1 r1c2", "r2c3")),
        ("whisper", "r1c1 r2c2", {}, rules.Whisper("r1c1 r2c2", 5)),
        ("v", "r1c1 r1c2", {"sum": 10}, rules.Xv("r1c1 r1c2", 5)),
        ("quadruple", "r2c2 r1c1", {"values": [2]}, rules.Quadruple("r1c1 r1c2 r2c1 r2c2", [2])),
        ("clone", "r1c1 r1c2 r5c5", {}, rules.Clone("r1c1 r1c2", "r5c5 r5c6")),
        ("little-killer", "r1c7 r2c8", {"sum": 9}, rules.Total("r1c7 r2c8 r3c9", 9)),
        ("x-sum", "r9c2", {"sum": 9}, rules.XSum([Cell(r, 1) for r in range(8, -1, -1)], 9)),
        ("sandwich", "r1c1 r1c2", {"sum": 0}, rules.Sandwich([Cell(0, c) for c in range(9)], 0)),
        ("all-xv", "", {}, rules.Unmarked("xv")),
    ],
)
def test_a_gesture_becomes_its_rule(tool, cells, values, rule):
    assert drawn(tool, cells, **values) == (rule,)


@pytest.mark.parametrize(
    ("tool", "cells", "cause"),
    [
        ("sandwich", "r1c1", "two lines start at r1c1"),
        ("sandwich", "r5c5", "start at the edge"),
        ("sandwich", "r1c3 r1c4", "start at the edge"),
        ("clone", "r1c1 r1c2 r5c9", "where the copy starts"),
        ("regions", "r1c1 r1c2 r1c3", "a region has 9 cells, and 3 are selected"),
        ("cage", "", "select some cells"),
        ("cage", "r10c1", "select some cells"),
        ("quadruple", "r1c1 r3c3 r2c2", "needs 4"),
    ],
)
def test_a_gesture_that_makes_no_rule_says_why(tool, cells, cause):
    with pytest.raises(LoshuError, match=cause):
        drawn(tool, cells, **{"sandwich": {"sum": 5}, "quadruple": {"values": [1]}}.get(tool, {}))


def test_a_rule_replaces_one_of_its_kind_in_its_place():
    puzzle = draw(draw(BLANK, "cage", "r1c1 r1c2", sum=3), "greater", "r1c1 r1c2")
    puzzle = draw(draw(puzzle, "cage", "r1c2 r1c1", sum=4), "greater", "r1c2 r1c1")
    assert puzzle.rules[1:] == (rules.Cage("r1c2 r1c1", 4), rules.Greater("r1c2 r1c1"))
    both_ends = draw(draw(BLANK, "skyscraper", "r1c2", count=2), "skyscraper", "r9c2", count=3)
    assert [rule.count for rule in both_ends.rules[1:]] == [2, 3]
    assert draw(draw(BLANK, "main"), "anti").rules[1:] == (rules.Diagonals(),)
    assert draw(puzzle, "cage", "r1c1 r1c2 r1c3").rules[2:] == (rules.Cage("r1c1 r1c2 r1c3"),)
    assert len(draw(draw(BLANK, "all-white"), "all-black").rules) == 3


def test_marks_on_cells_come_and_go():
    puzzle = draw(draw(BLANK, "maximum", "r1c1"), "maximum", "r1c1 r1c2")
    assert puzzle.rules[1:] == (rules.Maximum("r1c1 r1c2"),)
    assert draw(puzzle, "maximum", "r1c1 r1c2") == BLANK
    assert draw(draw(BLANK, "odd", "r1c1 r2c2"), "odd", "r1c1").rules[1:] == (rules.Odd("r2c2"),)
    puzzle = draw(draw(BLANK, "allowed", "r1c1 r1c2", values=["2", "1"]), "allowed", "r1c2")
    assert puzzle.rules[1].grid[0][:2] == ((1, 2), None)
    assert draw(puzzle, "allowed", "r1c1") == BLANK


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("blank", [BLANK, latin.Puzzle([[0] * 7] * 7)])
def test_any_jigsaw_is_drawn_a_region_at_a_time(seed, blank):
    (wanted,) = rules.Regions.lay_out(blank.size, Chance(seed), False)
    puzzle, cells = blank, blank.board.geometry.frame.cells
    for label in random.Random(seed).sample(range(1, blank.size + 1), blank.size - 1):
        puzzle = draw(puzzle, "regions", [cell for cell in cells if wanted.label(cell) == label])
    assert puzzle.rules == (wanted,)


def test_two_cells_swap_regions():
    (regions,) = draw(BLANK, "regions", "r1c3 r3c4").rules
    assert (regions.grid[0][:4], regions.grid[2][:4]) == ((1, 1, 2, 2), (1, 1, 1, 1))


def test_corner_marks_and_highlights_are_stored_and_move_with_the_grid():
    marks = [[None] * 4 for _row in range(4)]
    marks[0][1] = [2, 1]
    colours = [[own and [9] for own in row] for row in marks]
    puzzle = sudoku.Puzzle([[0] * 4] * 4, corner_marks=marks, highlights=colours)
    assert sudoku.Puzzle.from_json(puzzle.to_json()) == puzzle != puzzle.unplayed()
    turned = sudoku.transform(puzzle, transpose=True, relabel=[4, 3, 2, 1])
    assert (turned.corner_marks[1][0], turned.highlights[1][0]) == ((3, 4), (9,))
    assert not sudoku.hint(puzzle).mistakes
