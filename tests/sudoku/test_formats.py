import csv
import io
import json
import random
from dataclasses import replace

import openpyxl
import pytest
import sudoku_oracle as oracle
from hypothesis import given, strategies as st
from sudoku_oracle import CLASSIC, SECOND, SOLVED, flat, square
from support import EXAMPLES

import loshu
from loshu import sudoku
from loshu.io.source import Source
from loshu.sudoku import formats
from loshu.sudoku.formats.options import ReadOptions

ROWS = [CLASSIC[start : start + 9] for start in range(0, 81, 9)]
GIVENS = sudoku.parse(CLASSIC).givens
ZEROS = CLASSIC.replace(".", "0")


def lines(rows, joint="", empty=".", end="\n"):
    return "".join(joint.join(c.replace(".", empty) for c in row) + end for row in rows)


def boxed(joint, bar, rule, empty=".", edge=""):
    rows = [[joint.join(row[i : i + 3]).replace(".", empty) for i in (0, 3, 6)] for row in ROWS]
    texts = [edge + bar.join(row) + edge[::-1] for row in rows]
    return "\n".join([*texts[:3], rule, *texts[3:6], rule, *texts[6:]]) + "\n"


def records(text, **hints):
    return [
        record
        for _, record in formats.with_hints(ReadOptions(**hints))(Source.from_text(text, "f"))
    ]


SPELLINGS = {
    **{f"line with {mark}": CLASSIC.replace(".", mark) for mark in "0_-*xX"},
    "comments and CRLF": f"# a set\r\n\r\n{CLASSIC}\r\n",
    "id and rating": f"00af3 {ZEROS}  7.2\n",
    "remark": f"{CLASSIC}#easy one",
    "title above": f"My puzzles\n==========\n{CLASSIC}\n",
    "quoted": f'"{CLASSIC}"',
    "full width": CLASSIC.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
    "autocorrected": CLASSIC.replace("...", "…"),
    "rows with slashes": "/".join(ROWS),
    "rows with spaces": " ".join(ROWS),
    "cells with slashes": " / ".join(" ".join(row) for row in ROWS),
    "cells with commas": ",".join(ZEROS),
    "cells with empty fields": ",".join(CLASSIC).replace(".", ""),
    "nine rows": lines(ROWS),
    "old Mac rows": lines(ROWS, end="\r"),
    "double spaced": lines(ROWS, end="\n\n"),
    "spaced": lines(ROWS, " "),
    "non-breaking spaces": lines(ROWS, "\xa0"),
    "titled": "Grid 01\n" + lines(ROWS, empty="0"),
    "nine-letter title": "SUDOKU #12\n" + lines(ROWS),
    "ss": boxed("", "|", "-----------"),
    "framed ss": "*-----------*\n" + boxed("", "|", "|---+---+---|", edge="|") + "*-----------*",
    "forum": boxed(" ", " | ", "------+-------+------"),
    "forum in dashes": boxed(" ", " | ", "------+-------+------", empty="-"),
    "dashes for both": boxed("", "|", "---|---|---", empty="-"),
    "bands apart": boxed("", " ", ""),
    "box drawing": boxed(" ", " │ ", "├───────┼───────┼───────┤", empty="·", edge="│ "),
    "markdown": "".join("| " + " | ".join(row).replace(".", " ") + " |\n" for row in ROWS),
    "sdk": "#AAnn\n#DFirst\n" + lines(ROWS),
    "sdk with a section": "[Puzzle]\n" + lines(ROWS),
    "csv": lines(ROWS, ",", ""),
    "csv with semicolons": lines(ROWS, ";", ""),
    "tsv": lines(ROWS, "\t", ""),
    "csv with a title": "Puzzle,,,,,,,,\n,,,,,,,,\n" + lines(ROWS, ",", ""),
    "csv with a last comma": lines(ROWS, ",", "0", ",\n"),
    "csv at B2": ",,,,,,,,,\n," + lines(ROWS, ",", "", "\n,")[:-1],
    "csv of floats": "\n".join(",".join(f"{c}.0" if c != "." else "" for c in r) for r in ROWS),
    "csv rows": f"quizzes,solutions\n{ZEROS},{SOLVED}\n",
    "csv rows, solution first": f"Set 1\n\nid;Answer;Question\n7;{SOLVED};{CLASSIC}\n",
    "csv column": f"puzzle\n{CLASSIC}\n",
    "opensudoku": f"<?xml version='1.0'?>\n<opensudoku><game data='{ZEROS}'/></opensudoku>",
    "json": json.dumps({"version": 1, "family": "sudoku", "puzzle": GIVENS}, indent=1),
    "json array": json.dumps([{"puzzle": CLASSIC}], indent=1),
    "json in a fence": f'```json\n// mine\n{{"family": "Sudoku ", "puzzle": "{CLASSIC}"}}\n```',
    "json grid": json.dumps(square([int(c) for c in ZEROS])),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    puzzle = sudoku.parse(SPELLINGS[name])
    assert (puzzle.givens, puzzle.rules) == (GIVENS, (sudoku.Boxes(3, 3),))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding, tmp_path):
    (path := tmp_path / "p").write_bytes(("#AJoão\r\n" + lines(ROWS, end="\r\n")).encode(encoding))
    (puzzle,) = sudoku.read(path)
    assert (puzzle.givens, puzzle.credits.author) == (GIVENS, "João")


@pytest.mark.parametrize(
    ("symbols", "empty"),
    [
        ("123456789ABCDEFG", "."),
        ("123456789ABCDEFG", "0"),
        ("0123456789ABCDEF", "."),
        ("ABCDEFGHIJKLMNOP", "x"),
        ("ABCDEFGHIJKLMNOPQRSTUVWXY", "."),
        ("ABCDEFGHIJKLMNOPQRSTUVWXY", "0"),
        ("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "."),
        ("AEILOPRSX", "."),
        ("DORW", "_"),
        ("123456", "0"),
        ([str(n) for n in range(1, 13)], "0"),
        ([str(n) for n in range(1, 37)], "."),
        ([str(n) for n in range(16)], "."),
    ],
)
def test_alphabets(symbols, empty):
    box = sudoku.Boxes.usual(len(symbols))
    cells = oracle.patterned(random.Random(7), box.rows, box.columns, share=0.6)
    marks = [symbols[value - 1] if value else empty for value in cells]
    for joint in ["", " ", ","][isinstance(symbols, list) :]:
        for text in (joint.join(marks), "\n".join(joint.join(row) for row in square(marks))):
            for spelt in (text, text.lower()):
                puzzle = sudoku.parse(spelt)
                assert (flat(puzzle.givens), puzzle.symbols) == (cells, tuple(symbols))


def test_an_ambiguous_alphabet_needs_symbols():
    text = "1A" + "." * 254
    with pytest.raises(loshu.UnreadableError, match="--symbols"):
        sudoku.parse(text)
    assert sudoku.parse(text, symbols="0-F").givens[0][:2] == (2, 11)
    assert sudoku.parse(text, symbols="1-9A-G").givens[0][:2] == (1, 10)
    with pytest.raises(loshu.UnreadableError, match="--symbols"):
        sudoku.parse(CLASSIC.replace("9", "0"))


def test_sixteen_small_puzzles_are_not_one_large_grid():
    assert [puzzle.size for puzzle in records("1..4.4.........1\n" * 16)] == [4] * 16
    assert [puzzle.size for puzzle in records(("." * 16 + "\n") * 16)] == [16]


def test_bars_show_the_boxes():
    text = "1.|..|..\n" + "..|..|..\n" * 5
    assert sudoku.parse(text).rules == (sudoku.Boxes(3, 2),)
    assert sudoku.parse(text, box="2x3").rules == (sudoku.Boxes(2, 3),)


def test_pencil_marks_bind_and_a_saved_games_do_not():
    cells = [c if c != "." else "27" for c in oracle.TWO]
    cells[16] = "17"
    positional = "".join(d if d in cell else "." for cell in cells for d in "123456789")
    grid = "\n".join(" ".join(row) for row in square(cells))
    nine_lines = "\n".join(positional[start : start + 81] for start in range(0, 729, 81))
    for text in (positional, nine_lines, grid, grid.replace("\n", " ")):
        assert sudoku.solve(sudoku.parse(text)).solution[1][7] == 7
    saved = sudoku.parse("u" + grid)
    assert (saved.givens[0][0], saved.entries[0][0], saved.candidates[1][7]) == (None, 2, (1, 7))
    assert sudoku.solve(saved).verdict == "multiple"


def workbook(path, rows, top=1, left=1):
    book = openpyxl.Workbook()
    for r, row in enumerate(rows, top):
        for c, value in enumerate(row, left):
            if value is not None:
                book.active.cell(r, c, value)
    book.save(path)
    return path


def test_workbooks(tmp_path):
    path = tmp_path / "book.xlsx"
    for place in ((1, 1), (4, 3)):
        assert [p.givens for p in sudoku.read(workbook(path, GIVENS, *place))] == [GIVENS]
    hollow = (*GIVENS[:8], (None,) * 9)
    assert [p.givens for p in sudoku.read(workbook(path, hollow))] == [hollow]
    with pytest.raises(loshu.UnreadableError, match="which empty rows"):
        list(sudoku.read(workbook(path, hollow, top=3)))
    table = [["Title"], ["id", "puzzle"], [1, CLASSIC], [2, SECOND]]
    assert [p.credits.title for p in sudoku.read(workbook(path, table))] == ["1", "2"]
    assert len(list(sudoku.read(workbook(path, [[CLASSIC], [SECOND]])))) == 2
    with pytest.raises(loshu.UnreadableError, match=r"line 2: a spreadsheet has rounded"):
        list(sudoku.read(workbook(path, [["puzzle"], [float(ZEROS)]])))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no puzzle"),
        (CLASSIC[:-1], "line 1: the puzzle has 80 cells, and 9x9 needs 81"),
        (f"# x\n{CLASSIC[:9]}O{CLASSIC[10:]}", "line 2: r2c1 holds 'O'"),
        (lines([*ROWS[:4], ROWS[4][1:], *ROWS[5:]]), "line 5: row 5 has 8 cells, not 9"),
        (lines([*ROWS[:4], "4.2..l..3", *ROWS[5:]]), "line 5: r5c6 holds 'l'"),
        (lines(ROWS[:8]), "8 rows"),
        (lines(ROWS[:8], ",", ""), "8 rows"),
        (lines([*ROWS[:8], ROWS[8][1:]], ",", ""), "line 9: row 9 has 8 cells"),
        (lines(ROWS, " ").replace("9 8", "9 12"), "r1c2 holds '12'"),
        ("1234..5.........", "r2c3 holds '5'"),
        ("." * 49, "no boxes"),
        ("." * 37 * 37, "from 4 to 36"),
        ("puzzle,solution\n9.85E+80,9.85E+80", "line 2: a spreadsheet has rounded"),
        (oracle.SEVENTEEN.replace(".", "0").lstrip("0"), "leading zeros"),
        ("<opensudoku>\n<game data='1'>\n</opensudoku>", "line 3: broken XML"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><opensudoku/>', "entities"),
        ("<puzzleset/>", "'puzzleset'"),
        ('{\n"puzzle": [[1,]]}', "line 2: broken JSON"),
        ("[" * 100_000, "nests too deeply"),
        ('{"version": 2, "puzzle": []}', "version '2'"),
        ('{"family": "nonogram"}', "'nonogram'"),
        (json.dumps({"puzzle": GIVENS, "rules": [{"type": "cages"}]}), "rule 'cages'"),
        (json.dumps({"puzzle": [[10] * 9] * 9}), "r1c1 of the puzzle is '10'"),
        ("https://f-puzzles.com/?id=abc", "short link"),
        ("https://f-puzzles.com/?load=N4Ig", "cut short"),
        ("\0\1\2" * 40, "not a text file"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(loshu.LoshuError) as caught:
        sudoku.parse(text)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        f"{CLASSIC}\nnot a puzzle\n{CLASSIC}\n",
        f"{lines(ROWS)}\n{lines(ROWS[1:])}\n{lines(ROWS)}",
        f"One\n{lines(ROWS)}Two\n{lines(ROWS[:3])}Three\n{lines(ROWS)}",
        f"puzzle,solution\n{CLASSIC},{SOLVED}\n{CLASSIC[1:]},{SOLVED}\n{CLASSIC},{SOLVED}\n",
        "\n".join(json.dumps({"puzzle": CLASSIC})[:end] for end in (None, -5, None)),
        json.dumps([{"puzzle": CLASSIC}, {"puzzle": 7}, {"puzzle": CLASSIC}]),
        f"<opensudoku><game data='{ZEROS}'/><game/><game data='{ZEROS}'/></opensudoku>",
    ],
)
def test_a_bad_record_costs_no_other(text):
    first, bad, last = records(text)
    assert isinstance(bad, loshu.LoshuError)
    assert first.givens == last.givens == GIVENS


@given(st.randoms(use_true_random=True), st.sampled_from([(2, 2), (2, 3), (3, 3), (3, 4), (4, 4)]))
def test_round_trips(rng, box):
    puzzles = [
        sudoku.Puzzle(square(oracle.patterned(rng, *box, share=rng.uniform(0.3, 1.1))))
        for _ in range(3)
    ]
    for writer in formats.WRITERS:
        if box == (3, 3) or "size" in writer.holds:
            some = puzzles if writer.many else puzzles[:1]
            assert records(sudoku.convert(some, writer.names[0])) == some, writer.names


def test_json_holds_everything():
    (puzzle,) = sudoku.read(EXAMPLES / "jigsaw.json", diagonal=True, symbols="WORDPLAYS")
    puzzle = replace(
        puzzle,
        entries=GIVENS,
        candidates=square([[1, 2]] + [None] * 80),
        solution=sudoku.parse(SOLVED).givens,
        credits=loshu.Credits(title="Olá\n<b>", author="A", copyright="©"),
    )
    assert sudoku.parse(sudoku.convert(puzzle, "json")) == puzzle


def test_a_format_that_cannot_hold_a_rule_refuses():
    with pytest.raises(loshu.UnsupportedError, match="'diagonals'"):
        sudoku.convert(sudoku.parse(CLASSIC, diagonal=True), "line")
    with pytest.raises(loshu.UnsupportedError, match="only 9x9"):
        sudoku.convert(sudoku.parse("." * 16), "sdk")


def test_text_stays_text():
    credits = loshu.Credits(title="=1+1 <b>&", author='@x, "y"\n[State]')
    puzzle = replace(sudoku.parse(f"{CLASSIC} {SOLVED}"), credits=credits)
    row = next(csv.DictReader(io.StringIO(text := sudoku.convert(puzzle, "csv"))))
    assert (row["title"][0], row["author"][0], row["solution"].isdigit()) == ("'", "'", False)
    assert sudoku.parse(text) == puzzle
    for format in ("opensudoku", "sdk"):
        copy = sudoku.parse(sudoku.convert(puzzle, format))
        assert (copy.givens, copy.credits.title) == (GIVENS, credits.title)


@given(st.sampled_from(sorted(SPELLINGS)), st.randoms(use_true_random=True))
def test_damage_never_raises_anything_else(name, rng):
    for _ in range(20):
        text = list(SPELLINGS[name])
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.choice([0, 1, 9])] = rng.choice('\n ,;"[]{}|-.0²٣xuß#<\r')
        assert all(isinstance(r, sudoku.Puzzle | loshu.LoshuError) for r in records("".join(text)))


def test_a_column_may_be_headed_sudoku():
    puzzle = sudoku.parse(f"Sudoku;;\nNo.;Title;Sudoku\n1;Café;{CLASSIC}\n")
    assert (puzzle.credits.title, puzzle.givens) == ("Café", sudoku.parse(CLASSIC).givens)
