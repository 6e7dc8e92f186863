"""The ids of Tatham's Keen, Unequal, Towers and Solo, and stored Latin puzzles with rules."""

import csv
import json
from urllib.parse import quote

import pytest
from support import loshu as run, objects

import loshu
from loshu import latin, rules, sudoku

KEEN = "3:a_5ab_,s1d3m6a3a3"
SOLO = "2x2k:p,_a________babaaa,7_3a5a8_6a3b8d"
SITE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"


@pytest.mark.parametrize(
    "text", [KEEN, f"{SITE}keen.html#{KEEN}", f"{SITE}keen.html#{quote(KEEN)}", f'"{KEEN}"']
)
def test_keen(text):
    puzzle = latin.parse(text)
    assert puzzle.rules == (
        rules.Arithmetic("r1c1 r1c2", "-", 1),
        rules.Arithmetic("r1c3 r2c3", "/", 3),
        rules.Arithmetic("r2c1 r3c1", "*", 6),
        rules.Arithmetic("r2c2 r3c2", "+", 3),
        rules.Arithmetic("r3c3", "+", 3),
    )
    assert not puzzle.unread


def test_unequal():
    puzzle = latin.parse("3:0R,0,0,0,2UL,0,0,0,0,")
    assert puzzle.rules == tuple(map(rules.Greater, ["r1c1 r1c2", "r2c2 r1c2", "r2c2 r2c1"]))
    assert puzzle.givens[1] == (None, 2, None)
    assert latin.parse("2:1,0,0,0,").givens == ((1, None), (None, None))
    assert latin.parse("3a:0R,0L,0,0,0,0,0,0,0,").rules == (
        rules.Difference("r1c1 r1c2", 1),
        rules.Unmarked("difference"),
    )


def test_towers():
    puzzle = latin.parse("3:1////2////3/2//,d2d")
    assert puzzle.rules == (
        rules.Skyscraper("r1c1 r2c1 r3c1", 1),
        rules.Skyscraper("r3c2 r2c2 r1c2", 2),
        rules.Skyscraper("r3c1 r3c2 r3c3", 3),
        rules.Skyscraper("r1c3 r1c2 r1c1", 2),
    )
    assert puzzle.givens[1] == (None, 2, None)


def test_solo_with_every_option():
    walls = "_aa_aa_aab_eh_b__b__bab__d_,aaabaa_aa_abbaaaa____________a__a_aa_a"
    result = sudoku.solve(f"6jxk:zj,{walls},6a5a10a4_11b16b10a4b6_8b6b12b10a9a9c")
    assert (result.verdict, result.rests_on) == ("unique", ("regions", "diagonals", "cage"))


@pytest.mark.parametrize(
    ("family", "text", "message"),
    [
        (sudoku, KEEN, "Keen is a Latin puzzle"),
        (latin, SOLO, "Solo is a Sudoku"),
        (latin, "6dh#1234", "random seed"),
        (sudoku, f"{SITE}solo.html#3x3kdk%231234", "random seed"),
        (sudoku, f"{SITE}singles.html#2x2:a1n", "Tatham's 'singles'"),
        (latin, KEEN[:-2], "4 clues for its cages, and needs 5"),
        (latin, KEEN.replace("_,", ","), "edges between cells, and needs 12"),
        (latin, KEEN.replace("d3", "x3"), "damaged at 'x3"),
        (latin, "3:_9999,a1", "more walls"),
        (latin, "99:_,a1", "size 99"),
        (latin, "3:0R,0,0,", "3 cells, and needs 9"),
        (latin, "2:0U,0,0,0,", "off the 2x2 grid"),
        (latin, "2a:0R,0,0,0,", "from r1c1 to r1c2, but none back"),
        (latin, "3:1/2/3///", "6 places for clues, and needs 12"),
        (sudoku, SOLO.rpartition(",")[0], "2 parts between commas, not 3"),
    ],
)
def test_a_bad_id_is_explained(family, text, message):
    with pytest.raises(loshu.LoshuError, match=message):
        family.parse(text)


@pytest.mark.parametrize(
    ("text", "family"),
    [
        (KEEN, "latin"),
        ("4:3,0,1,0,0,2,0,0,0,0,0,0,0,0,2,4,", "latin"),
        (f"Monday\n{KEEN}", "latin"),
        (SOLO, "sudoku"),
        ("2x2:1/2/2/1", "nonogram"),
        (latin.convert(KEEN, "sudokupad"), "latin"),
        (sudoku.convert(SOLO, "fpuzzles"), "sudoku"),
    ],
)
def test_a_command_finds_the_family(text, family):
    assert f"family {family}" in run("solve", "-", stdin=text).stderr


@pytest.mark.parametrize("cells", ["_" * 80 + "5", "x" * 80 + "5"])
def test_a_numbered_sudoku_is_no_id(cells):
    assert sudoku.parse(f"9:{cells}").givens[8][8] == 5


def test_the_wrong_family_names_the_right_one():
    assert "try `loshu latin solve`" in run("sudoku", "solve", KEEN).stderr
    assert "try `" not in run("latin", "solve", "6dh#1234").stderr


def test_a_file_has_an_id_or_a_link_on_each_line():
    text = f"# Three\r\n{KEEN}\r\n{latin.convert(KEEN, 'fpuzzles')}3:1////2////3/2//\r\n"
    assert len(objects(run("latin", "solve", "--json", stdin=text))) == 3


@pytest.mark.parametrize("grid", [[[0] * 3] * 3, [[None] * 3] * 3, "." * 9, ["000"] * 3])
def test_a_stored_latin_puzzle_may_be_empty(grid):
    stated = [rules.Thermo("r1c1 r1c2 r1c3"), rules.Even("r2c1")]
    text = json.dumps({"puzzle": grid, "rules": [rule.to_json() for rule in stated]})
    assert latin.check(text, answer="1 2 3 / 2 3 1 / 3 1 2").ok
    assert not latin.check(text, answer="1 2 3 / 3 1 2 / 2 3 1").ok


def test_beside_rules_a_zero_is_an_empty_cell():
    record = {"puzzle": [[0, 1], [1, 0]], "rules": [{"type": "even", "cells": ["r1c1"]}]}
    assert latin.solve(record).solution == ((2, 1), (1, 2))


@pytest.mark.parametrize("format", ["grid", "line", "csv"])
def test_no_format_drops_a_rule(format):
    with pytest.raises(loshu.UnsupportedError, match="can't hold the rule 'arithmetic'"):
        latin.convert(KEEN, format)


def test_real_ids(corpus):
    with (corpus / "variants" / "tatham-ids.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            family = sudoku if row["game"] == "solo" else latin
            puzzle = family.parse(row["id"])
            assert family.solve(puzzle, timeout=60).verdict == "unique", row["id"]
            assert {*family.parse(family.convert(puzzle, "fpuzzles")).rules} == {*puzzle.rules}
