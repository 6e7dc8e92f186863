import itertools

from hypothesis import given, strategies as st

from loshu import magic, nonogram
from loshu.magic.progress import progress as sums
from loshu.nonogram.clues import clue_of
from loshu.nonogram.progress import progress as ticks


def spans(cells):
    start = 0
    for colour, run in itertools.groupby(cells):
        end = start + len(list(run))
        if colour:
            yield range(start, end)
        start = end


@given(
    st.lists(
        st.tuples(st.integers(0, 2), st.sampled_from([None, "goal", "goal", 0, 1])),
        min_size=1,
        max_size=6,
    )
)
def test_a_run_is_ticked_where_every_placement_has_it_on_painted_cells(cells):
    goal = [colour for colour, _entry in cells]
    entries = [colour if entry == "goal" else entry for colour, entry in cells]
    puzzle = nonogram.Puzzle.from_picture([goal], entries=[entries], palette=["fff", "000", "red"])
    fitting = [
        list(spans(line))
        for line in itertools.product(range(3), repeat=len(goal))
        if clue_of(line) == puzzle.rows[0]
        and all(entry in (None, value) for entry, value in zip(entries, line, strict=True))
    ]
    found = ticks(puzzle)
    assert ("r1" in map(str, found.broken)) == (not fitting)
    assert found.solved == ([entry or 0 for entry in entries] == goal)
    is_whole = clue_of(entry or 0 for entry in entries) == puzzle.rows[0]
    for places, ticked in zip(zip(*fitting, strict=True), found.rows[0], strict=bool(fitting)):
        assert ticked == (is_whole or (len({*places}) == 1 and all(entries[p] for p in places[0])))


def test_the_sums_of_a_partly_filled_square():
    found = sums(magic.parse("8 1 6 / 3 . 8 / 4 12 2"))
    states = {line: (total, state) for line, total, state in found.sums}
    assert (states["r1"], states["r2"], states["c3"]) == (
        (15, "right"),
        (11, "open"),
        (16, "wrong"),
    )
    assert list(map(str, found.clashes)) == ["r1c1", "r2c3", "r3c2"]
    assert found.unused == [5, 7, 9]
    free = sums(magic.parse("2 2 2 / 2 . 2 / 2 2 3", sum="any"))
    assert (free.target, free.clashes, free.unused) == (6, [], [])
