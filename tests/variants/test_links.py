"""Reading f-puzzles' JSON, and the links that hold it."""

import csv
import json
from contextlib import suppress
from urllib.parse import quote

import pytest

import loshu
from loshu import latin, rules, sudoku
from loshu.grid.formats import lzstring

ROW = [f"r3c{column}" for column in range(1, 7)]
COLUMN = [f"r{row}c2" for row in range(1, 7)]
LINE = ["R1C1", "R1C2", "R2C3"]
PAIR = LINE[:2]
LOOP = ["R1C1", "R1C2", "R2C2", "R2C1", "R1C1"]


def record(size=6, cell=dict, **keys):
    return {"size": size, "grid": [[cell() for _ in range(size)] for _ in range(size)]} | keys


def parse(**keys):
    return sudoku.parse(json.dumps(record(**keys)))


def lines(*each, **fields):
    return [{"lines": list(each)} | fields]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"killercage": [{"cells": PAIR, "value": "7"}]}, [rules.Cage(PAIR, 7)]),
        ({"killercage": [{"cells": PAIR, "value": 7}]}, [rules.Cage(PAIR, 7)]),
        ({"killercage": [{"cells": PAIR}]}, [rules.Cage(PAIR)]),
        ({"killercage": [{"cells": PAIR, "value": ""}]}, [rules.Cage(PAIR)]),
        ({"killercage": [{"cells": PAIR, "value": "0"}]}, [rules.Cage(PAIR)]),
        ({"extraregion": [{"cells": ROW}]}, [rules.ExtraRegion(ROW)]),
        ({"extraregion": [{"cells": LINE}]}, [rules.Cage(LINE)]),
        (
            {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}]},
            [rules.Total("r1c2 r2c1", 5)],
        ),
        (
            {"littlekillersum": [{"cell": "R7C4", "direction": "UR", "value": "5"}]},
            [rules.Total("r6c5 r5c6", 5)],
        ),
        ({"littlekillersum": [{"cell": "R0C0", "direction": "DR"}]}, []),
        (
            {"arrow": lines(["R1C2", "R2C2", "R3C3"], ["R1C1", "R2C1"], cells=PAIR)},
            [rules.Arrow(PAIR, "r2c2 r3c3"), rules.Arrow(PAIR, "r2c1")],
        ),
        (
            {"thermometer": lines(LINE, ["R1C2", "R2C1"], ["R5C5"])},
            [rules.Thermo(LINE), rules.Thermo("r1c2 r2c1")],
        ),
        ({"slowthermometer": lines(LINE)}, [rules.Thermo(LINE, slow=True)]),
        ({"whispers": lines(LOOP)}, [rules.Whisper(LOOP, 3)]),
        ({"whispers": lines(LINE), "size": 9}, [rules.Whisper(LINE, 5)]),
        ({"whispers": lines(LINE, value="2")}, [rules.Whisper(LINE, 2)]),
        ({"renban": lines(LINE)}, [rules.Renban(LINE)]),
        ({"palindrome": lines(LINE)}, [rules.Palindrome(LINE)]),
        ({"betweenline": lines(LINE)}, [rules.Between(LINE)]),
        ({"zipperline": lines(LINE)}, [rules.Zipper(LINE)]),
        ({"regionsumline": lines(ROW)}, [rules.RegionSum(ROW)]),
        ({"entropicline": lines(LINE)}, [rules.Entropic(LINE)]),
        ({"modularline": lines(LINE)}, [rules.Modular(LINE)]),
        ({"difference": [{"cells": PAIR}]}, [rules.Difference(PAIR, 1)]),
        ({"ratio": [{"cells": PAIR, "value": ""}]}, [rules.Ratio(PAIR, 2)]),
        ({"ratio": [{"cells": PAIR, "value": "3"}]}, [rules.Ratio(PAIR, 3)]),
        ({"xv": [{"cells": PAIR, "value": "x"}]}, [rules.Xv(PAIR, 10)]),
        ({"xv": [{"cells": PAIR}], "negative": ["xv"]}, [rules.Unmarked("xv")]),
        ({"negative": ["ratio"]}, [rules.Unmarked("ratio")]),
        ({"nonconsecutive": True}, [rules.NonConsecutive()]),
        (
            {"nonconsecutive": True, "ratio": [{"cells": PAIR, "value": "3"}]},
            [rules.Ratio(PAIR, 3), rules.Unmarked("difference")],
        ),
        ({"odd": [{"cell": "R1C1"}]}, [rules.Odd("r1c1")]),
        ({"even": [{"cell": "R1C1"}]}, [rules.Even("r1c1")]),
        ({"minimum": [{"cell": cell} for cell in PAIR]}, [rules.Minimum(PAIR)]),
        ({"maximum": [{"cell": cell} for cell in PAIR]}, [rules.Maximum(PAIR)]),
        ({"clone": [{"cells": PAIR, "cloneCells": ROW[3:5]}]}, [rules.Clone(PAIR, ROW[3:5])]),
        ({"clone": [{"cells": PAIR, "cloneCells": PAIR}]}, []),
        (
            {"quadruple": [{"cells": LOOP[:4], "values": [2, 1]}]},
            [rules.Quadruple(LOOP[:4], (1, 2))],
        ),
        ({"quadruple": [{"cells": LOOP[:4], "values": []}]}, []),
        ({"sandwichsum": [{"cell": "R3C0", "value": "0"}]}, [rules.Sandwich(ROW, 0)]),
        ({"sandwichsum": [{"cell": "R3C0"}]}, []),
        ({"xsum": [{"cell": "R3C7", "value": "9"}]}, [rules.XSum(ROW[::-1], 9)]),
        ({"skyscraper": [{"cell": "R0C2", "value": "2"}]}, [rules.Skyscraper(COLUMN, 2)]),
        ({"skyscraper": [{"cell": "R7C2", "value": "2"}]}, [rules.Skyscraper(COLUMN[::-1], 2)]),
        ({"rowindexer": [{"cells": PAIR}]}, [rules.Index(PAIR, "row")]),
        ({"columnindexer": [{"cells": PAIR}]}, [rules.Index(PAIR, "column")]),
        ({"antiknight": True, "antiking": False}, [rules.AntiKnight()]),
        ({"antiking": True}, [rules.AntiKing()]),
        ({"disjointgroups": True}, [rules.DisjointGroups()]),
        ({"diagonal+": True, "diagonal-": True}, [rules.Diagonals()]),
        ({"nabner": [], "metadata": {"source": "Ann's editor"}}, []),
    ],
)
def test_each_key_gives_its_rules(keys, expected):
    puzzle = parse(**keys)
    assert (list(puzzle.rules[1:]), puzzle.unread) == (expected, ())


@pytest.mark.parametrize(
    ("key", "group"), [("entropicline", lambda v: (v - 1) // 2), ("modularline", lambda v: v % 3)]
)
def test_two_cells_of_a_line_of_threes_differ_in_class(key, group):
    values = range(1, 7)
    expected = tuple((a, b) for a in values for b in values if group(a) != group(b))
    assert parse(**{key: lines(PAIR)}).rules[1].tuples == expected


def test_disjoint_groups_of_a_jigsaw_go_by_reading_order():
    grid = [[{"region": int(label)} for label in row] for row in ("0011", "0211", "0233", "2233")]
    puzzle = sudoku.parse(json.dumps({"grid": grid, "disjointgroups": True}))
    assert puzzle.rules[1] == rules.ExtraRegion("r1c1 r1c3 r2c2 r3c3")
    assert len(puzzle.rules) == 5


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"nabner": lines(LINE), "lockout": lines(LINE)}, "not supported: 'nabner', 'lockout'"),
        ({"metadata": {"norowcol": True}}, "not supported: 'metadata'"),
        ({"killercage": [{"cells": PAIR, "value": "<9"}]}, "1 of 'killercage', the value '<9'"),
        ({"killercage": [{"cells": ROW, "value": "20"}]}, "20 can't be the sum"),
        ({"killercage": [{"cells": ["R1C7"]}]}, "r1c7, which is off the 6x6 grid"),
        ({"killercage": [{"cells": ["A1"]}]}, "'A1' is not a cell"),
        ({"killercage": {"cells": PAIR}}, "`killercage` must be a list"),
        ({"killercage": [3]}, "'3' is not an object"),
        ({"cage": [{"cells": PAIR, "value": "DR4"}]}, "digital root"),
        ({"negative": ["ratio"], "ratio": [{"cells": PAIR, "value": "3"}]}, "other than 2"),
        ({"negative": ["quadruple"]}, "`negative` rule 'quadruple'"),
        ({"difference": [{"cells": ["R1C1", "R2C2"]}]}, "not side-by-side"),
        ({"xv": [{"cells": PAIR, "value": "XV"}]}, "neither X nor V"),
        ({"renban": lines(LOOP)}, "comes back to r1c1"),
        ({"zipperline": lines(LOOP)}, "comes back to r1c1"),
        ({"regionsumline": lines(LOOP)}, "comes back to r1c1"),
        ({"whispers": lines(LINE, value="6")}, "not from 1 to 5"),
        ({"xsum": [{"cell": "R0C0", "value": "3"}]}, "not beside a row or a column"),
        ({"sandwichsum": [{"cell": "R0C1", "value": "-3"}]}, "'-3' is not a whole number"),
        ({"littlekillersum": [{"cell": "R0C3", "direction": "UL"}]}, "points at no line"),
        ({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "cells": PAIR}]}, "diagonal"),
        ({"antiking": "no"}, "true or false"),
        ({"odd": [{"cell": "R1C1"}] * 5001}, "limit"),
        ({"renban": lines(PAIR * 400)}, "limit"),
        ({"cell": lambda: {"region": None}}, "a Latin puzzle"),
    ],
)
def test_what_has_no_sure_meaning_is_refused(keys, message):
    with pytest.raises(loshu.LoshuError) as caught:
        parse(**keys)
    assert message in str(caught.value)


def test_deep_nesting_is_no_crash():
    for depth in range(800, 1000, 3):
        text = json.dumps(record(loshu={"rules": []}, line="@"))
        with suppress(loshu.LimitError):
            assert sudoku.parse(text.replace('"@"', "[" * depth + "]" * depth)).unread


SIGN = {"cells": PAIR, "value": "<"}
CLUE = {"xsum": [{"cell": "R0C2", "value": "9"}]}


@pytest.mark.parametrize(
    ("keys", "unread"),
    [
        ({"renban": lines(LINE), "line": lines(LINE[::-1])}, ""),
        ({"renban": lines(LINE), "line": lines(LINE, fromConstraint="Renban")}, ""),
        ({"whispers": lines(LINE), "line": lines(LINE, fromConstraint="Dutch Whispers")}, ""),
        ({"slowthermometer": lines(LINE), "circle": [{"cells": LINE[:1]}]}, ""),
        ({"rowindexer": [{"cells": PAIR}], "cage": [{"cells": PAIR}]}, ""),
        ({"thermometer": lines(PAIR), "text": [SIGN]}, ""),
        (CLUE | {"text": [{"cells": ["R0C2"], "value": "9"}]}, ""),
        (CLUE | {"text": [{"cells": ["R0C2"], "value": "8"}]}, "the drawings under 'text'"),
        ({"thermometer": lines(PAIR[::-1]), "text": [SIGN]}, "the drawings under 'text'"),
        ({"line": lines(LINE, fromConstraint="Renban")}, "the drawings under 'line'"),
        ({"renban": lines(LINE), "line": lines(LINE) * 2}, "the drawings under 'line'"),
        ({"renban": lines(LINE), "line": lines(ROW)}, "the drawings under 'line'"),
        ({"thermometer": lines(LINE), "line": lines(LINE)}, "the drawings under 'line'"),
        ({"renban": lines(LINE, value="2")}, "the field 'value' under 'renban'"),
        ({"xsum": [{"cell": "R0C2", "value": "?"}]}, "the clue '?' at R0C2 under 'xsum'"),
        ({"metadata": {"rules": "Sums lie."}}, "the written rules, 'Sums lie.'"),
    ],
)
def test_only_a_drawing_of_a_stated_rule_is_read(keys, unread):
    assert "; ".join(parse(**keys).unread) == unread


DATA = lzstring.pack(json.dumps(record(antiking=True, title="¿Qué? ñ" * 9)))


@pytest.mark.parametrize(
    "link",
    [
        f"https://www.f-puzzles.com/?load={DATA}",
        f"https://sudokupad.app/fpuzzles{DATA}",
        f"https://sudokupad.app/fpuz{quote(DATA, safe='')}?setting-timer=0",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{DATA}",
        f"Monday: https://sudokupad.app/fpuz{DATA}",
        f"fpuzzles{DATA}",
        DATA,
    ],
)
@pytest.mark.parametrize("family", [sudoku, latin])
def test_the_forms_of_a_link(family, link):
    puzzle = family.parse(link)
    assert (puzzle.rules, puzzle.unread) == ((rules.Boxes(2, 3), rules.AntiKing()), ())


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (f"https://sudokupad.app/scl{DATA}", "draws the rules"),
        (f"https://app.crackingthecryptic.com/sudoku/?puzzleid=ctc{DATA}", "draws the rules"),
        ("https://sudokupad.app/ab12cd34ef", "short link"),
        ("Monday\nhttps://sudokupad.app/ann/monday", "short link"),
        ("https://f-puzzles.com/?id=ab12cd34", "short link"),
    ],
)
@pytest.mark.parametrize("family", [sudoku, latin])
def test_a_link_without_rules_says_what_to_paste(family, link, message):
    with pytest.raises(loshu.UnsupportedError, match=f"{message}.*paste the long link"):
        family.parse(link)


def test_a_short_link_may_be_the_source_of_a_grid():
    puzzle = sudoku.parse("Source: https://sudokupad.app/ab12cd34ef\n1...\n..2.\n.3..\n...4")
    assert (puzzle.size, puzzle.unread) == (4, ())


def test_a_latin_square_has_no_regions_or_only_its_rows():
    for stated in (record(5), record(6, lambda: {"region": None})):
        assert latin.parse(json.dumps(stated)).rules == ()
    stated["grid"][2] = [{"region": 0}] * 6
    assert latin.parse(json.dumps(stated)).rules == (rules.ExtraRegion(ROW),)


@pytest.mark.parametrize("text", ["", "a", "a" * 3000, "abab" * 99, "Olá ✓ 🐢 \0\ufeff"])
def test_what_is_packed_unpacks(text):
    assert lzstring.unpack(lzstring.pack(text))[0] == text


def test_packing_is_that_of_the_lz_string_package():
    assert lzstring.pack("Olá, olá, olá ✓") == "PIGwhwNABA9u1zFQyORA"


def test_real_links(corpus):
    with (corpus / "variants" / "fpuzzles-links.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            result = sudoku.solve(row["link"], timeout=60)
            assert result.verdict == "unique", row["title"]
            assert "".join(str(v) for line in result.solution for v in line) == row["solution"]
            assert not any("drawings" in part for part in result.unread), row["title"]
