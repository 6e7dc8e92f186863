"""Writing links to f-puzzles and SudokuPad, and reading them back."""

import json
from itertools import product

import pytest

import loshu
from loshu import latin, rules, sudoku
from loshu.core.credits import Credits
from loshu.grid.formats import lzstring
from loshu.grid.rules.stored import kinds

EMPTY = [[0] * 4] * 4
ROW = "r2c4 r2c3 r2c2 r2c1"
LINE = "r1c1 r1c2 r2c3"
PAIR = "r1c1 r1c2"
SQUARE = "r1c1 r1c2 r2c2 r2c1"

KEYED = [
    rules.Allowed([[(1, 2), None, None, None], *[[None] * 4] * 3]),
    rules.AntiKing(),
    rules.AntiKnight(),
    rules.Arrow("r1c1", "r1c2 r2c3"),
    rules.Between(LINE),
    rules.Boxes(2, 2),
    rules.Cage(LINE, 7),
    rules.Clone(PAIR, "r3c3 r3c4"),
    rules.Diagonals("anti"),
    rules.Diagonals(),
    rules.Difference(PAIR, 2),
    rules.DisjointGroups(),
    rules.Entropic(LINE),
    rules.Even("r1c1"),
    rules.ExtraRegion("r2c2 r2c3 r3c2 r3c3"),
    rules.Index(PAIR, "column"),
    rules.Maximum(PAIR),
    rules.Minimum(PAIR),
    rules.Modular(LINE),
    rules.NonConsecutive(),
    rules.Odd("r1c1"),
    rules.Palindrome(LINE),
    rules.Quadruple(SQUARE, (1, 2)),
    rules.Ratio(PAIR, 2),
    rules.RegionSum(LINE),
    rules.Regions(["AABB", "ACBB", "ACDD", "CCDD"]),
    rules.Renban(LINE),
    rules.Sandwich(ROW, 0),
    rules.Skyscraper(ROW, 2),
    rules.Thermo(LINE),
    rules.Thermo(LINE, slow=True),
    rules.Total("r1c2 r2c1", 5),
    rules.Unmarked("ratio"),
    rules.Unmarked("xv"),
    rules.Whisper(LINE, 2),
    rules.XSum(ROW, 6),
    rules.Xv(PAIR, 5),
    rules.Zipper(LINE),
]
DRAWN = [
    rules.Arithmetic(LINE, "*", 8),
    rules.Cage(PAIR, 0),
    rules.Greater("r2c1 r1c1"),
    rules.Renban(f"{SQUARE} r1c1"),
    rules.Table(PAIR, ((1, 2), (3, 4))),
    rules.Total(LINE, 6),
    rules.Total(PAIR, 6),
]


def written(*stated, family=sudoku, size=4):
    """Return the JSON in the link of an empty grid with these rules."""
    link = family.convert(family.Puzzle([[0] * size] * size, stated), "fpuzzles")
    return json.loads(lzstring.unpack(link.partition("?load=")[2])[0])


def test_every_rule_is_tried():
    assert {type(rule) for rule in KEYED + DRAWN} == {*kinds()}


@pytest.mark.parametrize("site", ["fpuzzles", "sudokupad"])
@pytest.mark.parametrize("rule", KEYED + DRAWN, ids=lambda rule: rule.type)
def test_a_link_reads_back_whole(rule, site):
    puzzle = sudoku.Puzzle(EMPTY, [rule], credits=Credits("Olá", "Ann"))
    with loshu.language("pt"):
        link = sudoku.convert(puzzle, site)
    assert (again := sudoku.parse(link)) == puzzle
    assert not again.unread


@pytest.mark.parametrize("rule", KEYED, ids=lambda rule: rule.type)
def test_the_keys_state_a_rule_to_other_programs(rule):
    record = written(rule)
    del record["loshu"]
    assert sudoku.parse(json.dumps(record)).rules == sudoku.Puzzle(EMPTY, [rule]).rules


@pytest.mark.parametrize("rule", DRAWN, ids=lambda rule: rule.type)
def test_a_drawn_rule_is_in_doubt_once_the_link_is_edited(rule):
    record = written(rule)
    assert record.keys() & {"cage", "line", "text"}
    result = sudoku.solve(json.dumps(record | {"ruleset": "Normal sudoku rules apply."}))
    assert (result.verdict, result.verdict_as_read) == ("unknown", "multiple")


@pytest.mark.parametrize(
    "stated",
    [
        [rules.NonConsecutive(), rules.Ratio(PAIR, 2)],
        [rules.Unmarked("ratio"), rules.Ratio(PAIR, 3)],
        [rules.Unmarked("difference"), rules.Difference(PAIR, 1)],
        [rules.Unmarked("difference")],
        [rules.Odd("r1c1 r2c2"), rules.Minimum("r1c1"), rules.Minimum("r4c4")],
        [rules.Diagonals("main"), rules.Diagonals("anti")],
    ],
)
def test_rules_that_bear_on_each_other_keep_their_solutions(stated):
    puzzle = latin.Puzzle([[0] * 5] * 5, stated)
    again = latin.parse(latin.convert(puzzle, "sudokupad"))
    assert latin.count(again).count == latin.count(puzzle).count


def test_a_player_sees_what_the_sites_do_not_draw():
    record = written(rules.Renban(LINE), rules.XSum(ROW, 6), rules.Greater("r2c1 r1c1"))
    assert record["line"][0]["lines"] == record["renban"][0]["lines"]
    texts = {text["value"]: text for text in record["text"]}
    assert (texts["6"]["cells"], texts[">"]["angle"]) == (["R2C5"], 270)
    assert record["ruleset"].startswith("Put the numbers from 1 to 4 once in each row, column and")
    assert "A renban line (R)" in record["ruleset"]
    assert "solution" not in record


def test_the_words_list_the_cells_that_a_drawing_hides():
    record = written(rules.Cage("r1c1 r3c3", 5), rules.Cage("r4c1 r4c2", 5))
    assert record["ruleset"].endswith("corner.\nThe cage of 5 at r1c1: r1c1, r3c3.")


def test_a_latin_link_has_no_regions():
    record = written(rules.Arithmetic(PAIR, "/", 2), family=latin)
    assert all(cell == {"region": None} for row in record["grid"] for cell in row)
    assert record["cage"][0]["value"] == "2÷"


def test_a_link_keeps_a_players_work_and_a_stated_solution():
    puzzle = sudoku.parse("1.../..2./.3../...4")
    puzzle = puzzle.changed(
        entries=[[0, 2, 0, 0], *EMPTY[1:]],
        candidates=[[None, None, (3, 4), None], *[[None] * 4] * 3],
        solution=sudoku.solve(puzzle).solution,
    )
    assert sudoku.parse(sudoku.convert(puzzle, "sudokupad")) == puzzle


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ([rules.Greater("r1c1 r3c3")], "'greater' at r1c1: its cells are not side by side"),
        ([rules.Quadruple(ROW, (1,))], "'quadruple' at r2c4"),
        ([rules.Table(LINE, tuple(product([1, 2, 3, 4], repeat=3)))], "too many tuples"),
        ([rules.Minimum("r1c1"), rules.Minimum("r1c2")], "'minimum' at r1c1"),
        ([rules.Arrow("r1c1", "r1c2 r2c2 r1c2")], "'arrow' at r1c1"),
        ([rules.Boxes(2, 2), rules.Regions(["AABB", "ACBB", "ACDD", "CCDD"])], "'regions'"),
    ],
)
def test_what_a_player_could_not_follow_is_refused(stated, message):
    with pytest.raises(loshu.UnsupportedError, match=message):
        written(*stated)


def test_fpuzzles_has_a_largest_grid():
    with pytest.raises(loshu.UnsupportedError, match="to 16x16"):
        written(size=25)


def test_the_corpus_reads_back(corpus):
    for puzzle in sudoku.read(corpus / "variants" / "puzzles.jsonl"):
        again = sudoku.parse(sudoku.convert(puzzle, "sudokupad"))
        assert {*again.board.geometry.rules} == {*puzzle.board.geometry.rules}
        assert (again.board.masks(), again.unread) == (puzzle.board.masks(), ())
