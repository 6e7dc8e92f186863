import random

import nonogram_oracle as oracle
import pytest

from loshu import nonogram
from loshu.nonogram.clues import Run
from loshu.nonogram.explaining.ladder import simplest
from loshu.nonogram.explaining.line_state import LineState, values_at
from loshu.nonogram.explaining.techniques import LINE_TECHNIQUES
from loshu.nonogram.explaining.techniques.line_logic import MOST_LISTED, few_placements
from loshu.nonogram.explaining.techniques.reason import losses

MARKS = {"?": {0, 1}, "x": {0}, "#": {1}}


def state_of(clue, cells, colours=1):
    masks = (sum(1 << p for p, cell in enumerate(cells) if c in cell) for c in range(colours + 1))
    return LineState(tuple(Run(*run) for run in clue), len(cells), tuple(masks))


def left_by(reasons, state):
    after = tuple(map(int.__xor__, state.masks, losses(reasons, state.masks)))
    return [set(values_at(after, place)) for place in range(state.size)]


def starts_of(line):
    return [p for p, value in enumerate(line) if value and (p == 0 or line[p - 1] != value)]


EXAMPLES = [
    ("completed-line", [], "???", "xxx"),
    ("completed-line", [2, 1], "?##??#?", "x##xx#x"),
    ("overlap", [3, 6, 2], "???????????????", "??#???####?????"),
    ("overlap", [2, 1], "????", "##x#"),
    ("glue", [5], "?#????????", "?####?????"),
    ("glue", [2, 3], "?????x#?????", "?????x##????"),
    ("finished-run", [1, 2, 1], "????##????", "???x##x???"),
    ("forcing", [3], "?x????", "?x?##?"),
    ("joining", [3], "???#?#???", "???###???"),
    ("splitting", [1, 2], "??#?#??", "??#x#??"),
    ("out-of-reach", [2], "??#???", "x?#?xx"),
    ("small-gap", [2], "??x?x??", "??xxx??"),
    ("anchoring", [1, 2, 2], "????#????", "????#??#?"),
    ("line-logic", [1, 2], "??#????", "?x#????"),
]


@pytest.mark.parametrize(("technique", "clue", "before", "after"), EXAMPLES)
def test_the_simplest_technique(technique, clue, before, after):
    state = state_of([(length, 1) for length in clue], [MARKS[mark] for mark in before])
    move = simplest(LINE_TECHNIQUES, 0, state, state.lost)
    assert move.technique.id == technique
    assert left_by(move.reasons, state) == [MARKS[mark] for mark in after]


def test_every_technique_has_an_example():
    assert {row[0] for row in EXAMPLES} == {technique.id for technique in LINE_TECHNIQUES}


def test_one_long_run_fills_the_middle():
    for size in range(1, 20):
        for length in range(size // 2 + 1, size + 1):
            state = state_of([(length, 1)], [{0, 1}] * size)
            left = left_by(simplest(LINE_TECHNIQUES, 0, state, state.lost).reasons, state)
            filled = [place for place, values in enumerate(left, 1) if values == {1}]
            assert filled == list(range(size - length + 1, length + 1))


def test_overlap_shows_its_formula_and_both_extremes():
    line = [1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 0, 1, 1, 0, 0]
    hint = nonogram.hint(nonogram.Puzzle.from_picture([line]), only="overlap", all=True)
    (step,) = [step for step in hint.steps if str(step.line) == "r1"]
    assert [cell.column + 1 for cell, _value in step.place] == [3, 7, 8, 9, 10]
    assert "slide by 15 - 13 = 2" in step.text
    assert "covers 6 - 2 = 4 of the same cells: r1c7–r1c10" in step.text
    (premise,) = step.to_json()["premises"]
    assert (premise["earliest"], premise["latest"]) == ([1, 5, 12], [3, 7, 14])


def random_line(rng, colours, size):
    """Of a real line, but one cell in thirty may be known wrongly."""
    (line,) = oracle.random_picture(rng, size, 1, colours)
    share = rng.random()
    cells = [
        {c for c in range(colours + 1) if rng.random() < share} | {value}
        if rng.random() > 1 / 30
        else {rng.randint(0, colours)}
        for value in line
    ]
    return oracle.clue_of(line), cells


@pytest.mark.parametrize("colours", [1, 2, 3])
def test_techniques_against_every_placement(colours):
    rng, used = random.Random(colours), set()
    for _ in range(2500):
        clue, cells = random_line(rng, colours, rng.randint(1, 12))
        state, lines = state_of(clue, cells, colours), list(oracle.placements(clue, cells))
        assert (state.kept is None) == (not lines)
        if not lines:
            continue
        truth, ways = (
            [set(cell) for cell in zip(*lines, strict=True)],
            sorted(map(starts_of, lines)),
        )
        assert (state.first, state.last) == (ways[0], ways[-1])
        assert few_placements(state) == (ways if len(ways) <= MOST_LISTED else None)
        for technique in LINE_TECHNIQUES:
            # Asked for anything at all, so that nothing unsound is filtered out.
            left = left_by(technique.reasons(state, state.masks), state)
            assert all(map(set.issubset, truth, left)), (technique.id, clue, cells)
            used |= {technique.id} if left != cells else set()
        assert left == truth  # the last is complete
    assert len(used) == len(LINE_TECHNIQUES)


@pytest.mark.parametrize("size", [63, 64, 65, 128, 300, 500])
def test_lines_of_several_words(size):
    rng = random.Random(size)
    for _ in range(10):
        (line,) = oracle.random_picture(rng, size, 1, 2)
        cells = [{0, 1, 2} if rng.random() < 12 / size else {value} for value in line]
        clue = oracle.clue_of(line)
        state, lines = state_of(clue, cells, 2), list(oracle.placements(clue, cells))
        assert [set(values_at(state.kept, p)) for p in range(size)] == [
            set(cell) for cell in zip(*lines, strict=True)
        ]
        assert state.first == min(map(starts_of, lines))
