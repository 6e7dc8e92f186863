"""What a command writes of a Sudoku reads back as the same puzzle, with no false credit."""

import csv
import json

import pytest
from support import EXAMPLES, loshu, objects

from loshu import sudoku


@pytest.mark.parametrize("name", ["killer.json", "jigsaw.json"])
@pytest.mark.parametrize("verb", ["solve", "check", "rate"])
def test_a_tables_puzzle_keeps_its_rules(verb, name):
    (row,) = csv.DictReader(
        loshu("sudoku", verb, EXAMPLES / name, "--to", "csv").stdout.splitlines()
    )
    assert sudoku.puzzle_id(row["puzzle"]) == sudoku.puzzle_id(EXAMPLES / name)
    assert sudoku.parse(row["puzzle"]).solution is None


@pytest.mark.parametrize(
    ("verb", "rules"),
    [(["minimise"], ["--diagonal"]), (["transform", "--rotate", "180"], ["--box", "3x2"])],
)
def test_a_batchs_lines_keep_their_rules(verb, rules):
    made = loshu("sudoku", "generate", "--size", 6, *rules, "--count", 2, "--seed", 1, "--json")
    lines = loshu("sudoku", *verb, stdin=made.stdout).stdout.splitlines()
    assert [sudoku.solve(line).verdict for line in lines] == ["unique"] * 2
    assert all(sudoku.parse(line).further_rules() for line in lines)


def test_opensudoku_has_only_the_credits_that_all_share():
    clues = sudoku.parse(EXAMPLES / "classic.txt").givens
    records = [
        {"puzzle": clues, "author": name, "source": "Us", "comment": f"By\n{name}"}
        for name in ("Ann", "Bo")
    ]
    done = loshu("sudoku", "convert", "--to", "opensudoku", stdin=json.dumps(records))
    assert done.stdout == sudoku.convert(records, "opensudoku")
    assert "credits that differ are left out" in done.stderr
    read = objects(loshu("sudoku", "convert", "--json", stdin=done.stdout))
    assert [(each.get("author"), each["source"]) for each in read] == [(None, "Us")] * 2
    assert sudoku.parse(sudoku.convert(records[0], "opensudoku")).credits.author == "Ann"
