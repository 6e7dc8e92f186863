import json
import random
from dataclasses import replace

import nonogram_oracle as oracle
import openpyxl
import pytest
from hypothesis import given, strategies as st
from nonogram_oracle import HEART

import loshu
from loshu import nonogram
from loshu.io.source import Source
from loshu.nonogram import formats
from loshu.nonogram.formats import answers
from loshu.nonogram.palette import NAMED

ROWS, COLUMNS = "1 1\n5\n5\n3\n1\n0\n", "2\n4\n4\n4\n2\n"
PUZZLE = nonogram.Puzzle.from_picture([[int(cell == "#") for cell in row] for row in HEART])
SHEET = ",,2,4,4,4,2\n1,1,,,,,\n,5,,,,,\n,5,,,,,\n,3,,,,,\n,1,,,,,\n,0,,,,,\n,,,,,,\n"

SPELLINGS = {
    "non": f"width 5\nheight 6\n\nrows\n{ROWS.replace(' ', ',')}\ncolumns\n{COLUMNS}",
    "non, columns first": f"height 6\nwidth 5\ncolumns\n\n{COLUMNS}\n\nrows\n{ROWS}",
    "non, blank for empty": f"width 5\nheight 6\nrows\n{ROWS.replace('0', '')}\ncolumns\n{COLUMNS}",
    "non, goal alone": 'width 5\nheight 6\ngoal "010101111111111011100010000000"',
    "labelled": f"A heart\n\nRow clues:\n{ROWS}\nColumn clues:\n{COLUMNS}",
    "labelled in Portuguese": f"LINHAS\n{ROWS.replace('0', '-')}COLUNAS\n{COLUMNS}",
    "labelled on one line": "rows: 1 1/5/5/3/1/0 columns: 2, 4, 4, 4, 2",
    "labelled lists": "rows = [[1, 1], [5], [5], [3], [1], []]\ncols = [[2],[4],[4],[4],[2]]",
    "numbered": "Row 1: 1 1\nRow 2: 5\nRow 3: 5\nRow 4: 3\nRow 5: 1\nRow 6:\n"
    + "".join(f"C{n}: {run}\n" for n, run in enumerate(COLUMNS.split(), 1)),
    "labels that go on": f"Columns, left to right\n{COLUMNS}\n# rows top to bottom\n{ROWS}",
    "a word for empty": f"rows\n{ROWS.replace('0', 'none')}columns\n{COLUMNS}Good luck!",
    "parentheses": "rows: (1,1),(5),(5),(3),(1),()\ncolumns: (2),(4),(4),(4),(2)",
    "first clue on the label": f"rows: {ROWS.replace(' ', ',')}columns: {COLUMNS}",
    "a block on a line": "rows\n1 1; 5; 5; 3; 1; 0\ncolumns\n2; 4; 4; 4; 2",
    "double spaced": f"rows\n{ROWS}columns\n{COLUMNS}".replace("\n", "\n\n"),
    "sheet with a title in its corner": "Heart" + SHEET,
    "picture with a title as wide": "Heart\n" + "\n".join(HEART),
    "two blocks": f"{ROWS}\n{COLUMNS}",
    "two blocks with a title": f"# mine\nHeart\n\n{ROWS.replace(' ', ', ')}\n\n{COLUMNS}\n",
    "two blocks from a spreadsheet": f"{ROWS}\n{COLUMNS}".replace(" ", ";").replace("\n", ";\r\n"),
    "nin with a gap": f"5 6\n{ROWS}\n{COLUMNS}",
    "mk": f"6 5\n{ROWS}#\n{COLUMNS}",
    "cwd": f"6\n5\n{ROWS}\n{COLUMNS}",
    "g": f"Heart\n: rows\n{ROWS.replace('0', '')}: columns\n{COLUMNS}:\nEnjoy.\n",
    "puzz.link": "https://puzz.link/p?nonogram/5/6/2h4h4h4h2h11g5h5h3h1k",
    "Tatham": "5x6:2/4/4/4/2/1.1/5/5/3/1/",
    "picture": "\n".join(HEART),
    "picture with a title": "My heart\n\n" + "\n".join(" ".join(row) for row in HEART),
    "picture with slashes": "/".join(HEART),
    "picture in bits": "\n".join(HEART).translate(str.maketrans("#.", "10")),
    "picture in crosses": "\n".join(HEART).replace("#", "X"),
    "picture in squares": "\n".join(HEART).translate(str.maketrans("#.", "■□")),
    "sheet": SHEET,
    "sheet with a title": "Heart;;;;;;\n" + SHEET.replace(",", ";"),
    "sheet with whole clues": ',2,4,4,4,2\n"1,1",,,,,\n5\n5\n3\n1\n0\n,,,,,\n',
    "xml, goal alone": "<puzzleset><puzzle><solution><image>"
    + "".join(f"|{row.replace('#', 'X')}|\n" for row in HEART)
    + "</image></solution></puzzle></puzzleset>",
    "json": json.dumps(
        {"rows": [[1, 1], [5], [5], [3], [1], []], "columns": [[2], [4], [4], [4], [2]]}
    ),
}


def records(text):
    return [record for _, record in formats.reader()(Source.from_text(text, "f"))]


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    puzzle = nonogram.parse(SPELLINGS[name])
    assert (puzzle.rows, puzzle.columns) == (PUZZLE.rows, PUZZLE.columns)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for line in SHEET.splitlines():
        book.active.append([int(field) if field else None for field in line.split(",")])
    book.active["D2"] = "#"
    book.save(tmp_path / "heart.xlsx")
    (puzzle,) = nonogram.read(tmp_path / "heart.xlsx")
    assert (puzzle.rows, puzzle.columns) == (PUZZLE.rows, PUZZLE.columns)
    assert puzzle.givens[0][:3] == (None, 1, None)


def test_blank_lines_at_a_sheets_edge():
    assert len(nonogram.parse(",1,1,\n2,,,\n,,,\n").rows) == 1
    assert len(nonogram.parse(",1,,1\n1 1,,,\n,,,\n").rows) == 2


def test_tathams_given_cells():
    puzzle = nonogram.parse("6x6:" + "/".join("1" * 12) + ",bAzC")
    cells = sum(puzzle.givens, ())
    assert {place: v for place, v in enumerate(cells) if v is not None} == {1: 0, 2: 1, 30: 1}


def test_colours():
    puzzle = nonogram.parse("color r #f00\nrows\n1,1r\n1g\ncolumns\n1 1g\n1r")
    assert (puzzle.symbols, puzzle.palette[:3]) == (
        (".", "r", "#", "g"),
        ("#ffffff", "#ff0000", "#000000"),
    )
    assert nonogram.check(puzzle, answer="#r/g.").ok
    assert nonogram.parse("#r\ng.").rows == (((1, 1), (1, 2)), ((1, 3),))


def test_a_row_of_colours_is_no_title():
    for text in (".OO./O..O/.OO./....", "XOX/OXO/XXX", "r./##", "rrr/###", "r,,b/#,#,"):
        assert nonogram.parse(text.replace("/", "\n")).height == text.count("/") + 1


def test_two_blocks_with_a_slip_are_not_taken_for_sizes():
    rng = random.Random(4)
    for _ in range(500):
        clues = oracle.clues_of(oracle.random_picture(rng, 5, 5, density=0.7))
        blocks = [[[length for length, _ in clue] or [0] for clue in side] for side in clues]
        rng.choice(rng.choice(blocks))[0] += 1
        text = "\n\n".join("\n".join(" ".join(map(str, c)) for c in block) for block in blocks)
        assert nonogram.parse(text) == nonogram.Puzzle(*blocks), text


def test_an_answers_colours_are_matched_by_look_or_letter():
    puzzle = nonogram.parse("color r #f00\ncolor b #00f\nrows\n1r,1b\ncolumns\n1r\n1b")
    for colours in ("color b #00f\ncolor r #f00", "color b #009\ncolor r #900"):
        source = Source.from_text(f'width 2\nheight 1\n{colours}\ngoal "rb"')
        assert answers.read(source, puzzle) == ((1, 2),)
    assert answers.read(Source.from_text('{"solutions": [[[1, 2]]]}'), puzzle) == ((1, 2),)


def test_nin_or_mk():
    assert [nonogram.parse(f"{size}\n2\n2\n1\n3\n2").width for size in ("2 3", "3 2")] == [2, 2]
    text = "2 3\n1\n1\n0\n1\n1\n"
    with pytest.raises(loshu.UnreadableError, match=r"can't tell \.nin"):
        nonogram.parse(text)
    assert [nonogram.parse(text, format=name).width for name in ("nin", "mk")] == [2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", "'hello' is not a nonogram"),
        (f"width 5\nheight 7\nrows\n{ROWS}columns\n{COLUMNS}", "line 4: 7 rows are declared"),
        ("rows\n1\n2.5\ncolumns\n1", "line 3: '2.5' is not a run's length"),
        ("rows\n1\nl 2\ncolumns\n1", "line 3: 'l 2' is not a clue"),
        ("rows\n1\n-2\ncolumns\n1", "line 3: '-2'"),
        ("rows\n1\nll\ncolumns\n1", "line 3: 'll' is not a clue"),
        ("rows\n1\nthree\n1\ncolumns\n1", "line 3: 'three' is not a clue"),
        ("Row 1: 1\nRow 3: 1\nCol 1: 1 1", "line 2: clue 3 stands where clue 2 should"),
        ("rows\n1", "no clues labelled `columns`"),
        ("width 1000000\nheight 2\nrows\ncolumns", "limit is 500"),
        ("9999 9999\n1\n1", "limit is 500"),
        (f"5 6\n{ROWS}{COLUMNS[2:]}", "11 rows and columns are declared"),
        ("1\n\n2\n\n3\n3", "can't tell the rows from the columns"),
        ("##.\n#.\n###", "line 2: row 2 has 2 cells"),
        ("#t\n:\n1\n:\n1", "triddlers"),
        (":\n1z\n:\n1", "line 2: the colour 'z' is not declared"),
        ("https://puzz.link/p?nonogram/5/6/2h4h4", "cut short"),
        ("https://puzz.link/p?nurikabe/5/6/2h4h4", "'nurikabe'"),
        ("5x6:2/4", "2 clues, and needs 11"),
        ('{"rows": [[1]], "columns": [["a"]]}', "'a' in the clue of column 1"),
        ('{"rows": [[[1, 33]]], "columns": [[1]]}', "limit of 32"),
        ('{"rows": [[1]], "columns": [[1]], "rules": [{"type": "mega"}]}', "rule 'mega'"),
        ('{"family": "sudoku"}', "'sudoku'"),
        ("<opensudoku/>", "'opensudoku'"),
    ],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(loshu.LoshuError) as caught:
        nonogram.parse(text)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "====\n".join(SPELLINGS["non"].replace("height 6", f"height {n}") for n in (6, 9, 6)),
        "\n".join([SPELLINGS["puzz.link"], "oops", SPELLINGS["Tatham"]]),
        "".join(f"${n}\n" + "1\n" * lines for n, lines in enumerate((50, 49, 50))),
    ],
)
def test_a_bad_record_costs_no_other(text):
    first, bad, last = records(text)
    assert isinstance(bad, loshu.LoshuError)
    assert first.rows == last.rows


@given(st.randoms(use_true_random=True), st.sampled_from([1, 1, 2, 32]))
def test_round_trips(rng, colours):
    picture = oracle.random_picture(
        rng, rng.randint(1, 40), rng.randint(1, 40), colours, rng.random()
    )
    credits = loshu.Credits(title='"Olá" <b> &amp;', author="A; B,", copyright="© 2026")
    used = sorted({0}.union(*picture))  # reading drops a colour that nothing uses
    picture = [[used.index(value) for value in row] for row in picture]
    puzzle = nonogram.Puzzle.from_picture(picture, credits=credits)
    for name in ("non", "xml", "json"):
        assert records(nonogram.convert([puzzle] * 2, name)) == [puzzle] * 2, name
    if puzzle.colours == 1:
        bare = replace(puzzle, solution=None, credits=None)
        for name in ("nin", "puzzlink"):
            assert nonogram.parse(nonogram.convert(puzzle, name), format=name) == bare


def test_a_format_that_cannot_hold_the_puzzle_refuses():
    with pytest.raises(loshu.UnsupportedError, match="can't hold colour"):
        nonogram.convert(nonogram.Puzzle.from_picture([[1, 2]]), "nin")
    with pytest.raises(loshu.UnsupportedError, match="given cells"):
        nonogram.convert(replace(PUZZLE, givens=PUZZLE.solution), "non")


@given(st.sampled_from(sorted(SPELLINGS)), st.randoms(use_true_random=True))
def test_damage_never_raises_anything_else(name, rng):
    for _ in range(40):
        text = list(SPELLINGS[name])
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.choice([0, 1, 9])] = rng.choice('\n ,;"[]{}|-.0²٣x/:ß#<$\r')
        assert all(
            isinstance(r, nonogram.Puzzle | loshu.LoshuError) for r in records("".join(text))
        )


@pytest.mark.parametrize(
    "text",
    [
        "rows: 1r 1g/2b columns: 1r 1b/1g 1b",
        "rows: 1r 1g / 2b / columns: 1r 1b / 1g 1b",
        "columns: 1r,1b | 1g,1b | rows: 1r,1g | 2b",
        "rows: 1r1g/2b columns: 1r1b/1g1b",
        "rows: 1R 1G/2B columns: 1R 1B/1G 1B",
        "rg/bb",
        "rg\nbb",
    ],
)
def test_letters_stand_for_their_colours_in_every_typed_form(text):
    puzzle = nonogram.parse(text)
    painted = [[puzzle.palette[value] for value in row] for row in nonogram.solve(puzzle).solution]
    assert painted == [[NAMED["red"], NAMED["green"]], [NAMED["blue"], NAMED["blue"]]]


def test_a_letter_never_takes_a_colour_that_is_in_use():
    puzzle = nonogram.parse(
        "color a #2255dd\nrows: 1a 1b 1w 1k 1 1z 1r/0\ncolumns: 1a/1b/1w/1k/1/1z/1r"
    )
    colours = dict(zip(puzzle.symbols, puzzle.palette, strict=True))
    assert (colours["a"], colours["#"], colours["r"]) == (NAMED["blue"], "#000000", NAMED["red"])
    assert len({*puzzle.palette}) == 8


@pytest.mark.parametrize("slip", ["10x10", "1O2", "1r1g2"])
def test_a_slip_is_not_taken_for_joined_runs(slip):
    with pytest.raises(loshu.LoshuError, match=slip):
        nonogram.parse(f"rows\n{slip}\n1\ncolumns\n1\n1")
