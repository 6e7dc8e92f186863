import random

import nonogram_oracle as oracle
import pytest

from loshu import LoshuError, nonogram
from loshu.core.deadline import Deadline
from loshu.draw.scene import Text
from loshu.nonogram import editing
from loshu.nonogram.generating.suggestions import helpful_changes
from loshu.nonogram.palette import NAMED
from loshu.nonogram.picture import with_clues

EMPTY = nonogram.Puzzle([[]], [[], [], []])


def typed(puzzle, *texts):
    """The puzzle after its one row has held each text in turn."""
    for text in texts:
        puzzle, faults = editing.retyped(puzzle, [text], None)
        assert not faults
    return puzzle


@pytest.mark.parametrize(
    ("texts", "symbols", "clue"),
    [
        (["1, 1"], ".#", "1 1"),
        (["Row 1: 2"], ".#", "2"),
        (["2", "2r"], ".#r", "2r"),
        (["2", "2r", "2"], ".#", "2"),
        (["2", "2r", "2r 1", "2r 1g"], ".rg", "2r 1g"),
        (["1", "1r", "1r 1", "1r 1g", "1r 1", "1r 1b"], ".rb", "1r 1b"),
    ],
)
def test_colours_come_and_go_with_their_letters(texts, symbols, clue):
    puzzle = typed(EMPTY, *texts)
    assert ("".join(puzzle.symbols), puzzle.spell(puzzle.rows[0])) == (symbols, clue)


def test_a_colour_with_a_shade_of_its_own_outlasts_its_runs():
    puzzle = typed(EMPTY, "1 1g").changed(palette=["#fff", "#000", "#00ff88"])
    assert typed(puzzle, "1", "1 1g").palette[2] == "#00ff88"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1r two", "'two' is not a run's length"),
        ("1r 2!", "'!' is not a colour's letter"),
        ("1 " * 600, "up to 1000 characters"),
        (" ".join(f"1{c}" for c in "abcdefghijklmnopqrstuvwxyzABCDEFG"), "over the limit of 32"),
    ],
)
def test_a_line_with_a_fault_keeps_its_clue_and_the_others_are_read(text, cause):
    puzzle, faults = editing.retyped(typed(EMPTY, "2"), [text], ["1", "1", ""])
    assert puzzle == nonogram.Puzzle([[2]], [[1], [1], []])
    assert [(str(line), cause in said) for line, said in faults.items()] == [("r1", True)]


def test_there_is_one_text_for_each_line():
    with pytest.raises(LoshuError, match="3 lines on that side, and 2 clues"):
        editing.retyped(EMPTY, None, ["1", "1"])


def test_adding_and_removing_colours():
    puzzle = editing.with_new_colour(editing.with_new_colour(EMPTY))
    assert puzzle.palette[2:] == (NAMED["red"], NAMED["blue"])
    puzzle = typed(puzzle, "1 1b").changed(entries=[[1, 3, None]], solution=[[1, 3, 0]])
    fewer = editing.without_colour(puzzle, 2)
    assert (fewer.spell(fewer.rows[0]), fewer.palette[2]) == ("1 1b", NAMED["blue"])
    assert (fewer.entries, fewer.solution) == (((1, 2, None),), ((1, 2, 0),))
    for each, colour, cause in [
        (fewer, 2, "b is still"),
        (fewer, 3, "no colour"),
        (EMPTY, 1, "one"),
    ]:
        with pytest.raises(LoshuError, match=cause):
            editing.without_colour(each, colour)


def test_the_helpful_changes_are_those_that_check_finds_by_trying_all():
    def stalled(picture):
        return len(nonogram.check(nonogram.Puzzle.from_picture(picture)).stalled)

    rng, found = random.Random(1), 0
    for _ in range(6):
        picture = [list(row) for row in oracle.random_picture(rng, 5, 4, density=0.35)]
        before, expected = stalled(picture), {}
        for r, row in enumerate(picture):
            for c in range(len(row)):
                row[c] ^= 1
                if (left := stalled(picture)) < before:
                    expected[r, c] = row[c], left
                row[c] ^= 1
        changes = helpful_changes(nonogram.Puzzle.from_picture(picture), Deadline())
        assert {cell: (colour, left) for cell, colour, left in changes} == expected
        assert changes == sorted(changes, key=lambda change: change.stalled)
        found += len(changes)
    assert found


def test_no_change_is_offered_for_a_picture_that_misfits_its_clues():
    puzzle = nonogram.parse("#./.#").changed(solution=[[1, 1], [0, 0]])
    assert helpful_changes(puzzle, Deadline()) == []


def test_a_drawn_position_can_be_read_in_any_palette():
    palette = ["#101030", "#ffffff", "#00e000"]
    puzzle = nonogram.Puzzle.from_picture([[0, 1, 2]], palette=palette, entries=[[0, 1, None]])
    texts = with_clues(puzzle, puzzle.entries).each(Text)
    looks = {(text.text, text.paint, text.is_on_dark) for text in texts}
    assert {("×", "#101030", True), ("a", "#ffffff", False), ("1", "#00e000", False)} <= looks
