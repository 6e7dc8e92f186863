"""Files that could pass for another puzzle, or lose one. Each is read rightly or refused."""

import json
import zipfile

import openpyxl
import pytest
from sudoku_oracle import CLASSIC, SECOND, SOLVED, flat
from support import EXAMPLES

import loshu
from loshu import sudoku
from loshu.io.source import Source
from loshu.sudoku import formats
from loshu.sudoku.pack import Pack

ROWS = [CLASSIC[start : start + 9] for start in range(0, 81, 9)]
GRID = "\n".join(ROWS) + "\n"
CELLS = [[None if mark == "." else int(mark) for mark in row] for row in ROWS]
SLASHED = "/".join(ROWS)


def spelt(puzzle):
    return "".join(str(value or ".") for value in flat(puzzle.givens))


def outcomes(source, packs=False):
    """Each puzzle as a line, or its error."""
    found = []
    for _, record in formats.reader(packs=packs)(source):
        if isinstance(record, Pack):
            found += [spelt(record[index]) for index in range(len(record))]
        else:
            found.append(str(record) if isinstance(record, loshu.LoshuError) else spelt(record))
    return found


def read(text):
    found = outcomes(Source.from_text(text))
    assert outcomes(Source.from_text(text), packs=True) == found
    return found


@pytest.fixture
def workbook(tmp_path):
    def save(rows, **cells):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for name, value in cells.items():
            book.active[name] = value
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


@pytest.fixture
def sheet(workbook):
    return lambda rows, **cells: outcomes(Source.from_path(workbook(rows, **cells)))


def as_csv(rows):
    return "".join(",".join("" if c is None else str(c) for c in row) + "\n" for row in rows)


@pytest.mark.parametrize("cell", ["J1", "K1", "K2", "L3", "K9"])
@pytest.mark.parametrize("note", ["Easy", "check this"])
def test_a_note_beside_a_grid(sheet, cell, note):
    assert sheet(CELLS, **{cell: note}) == [CLASSIC]


def test_notes_and_titles(sheet):
    assert sheet([[], *CELLS[1:]], K1="Easy") == ["." * 9 + CLASSIC[9:]]
    assert sheet(CELLS, K1="Level", L1=3) == [CLASSIC]
    assert sheet([["Puzzle", 12], *CELLS]) == [CLASSIC]
    assert read(as_csv([[*CELLS[0], "Easy"], *CELLS[1:]])) == [CLASSIC]
    assert "row 1 has 'Easy'" in sheet([[None, *row] for row in CELLS], A1="Easy")[0]
    assert "which empty rows" in sheet([[1], *CELLS[1:]], E1="Easy")[0]
    assert "10 columns across" in sheet(CELLS, J1=3)[0]


@pytest.mark.parametrize("start", [0, 1])
def test_numbered_rows_and_columns(sheet, start):
    header = list(range(start, start + 9))
    indexed = [[number, *row] for number, row in enumerate(CELLS, start)]
    for rows in (
        [[None, *header], *indexed],
        [["Row", *header], *indexed],
        [header, *CELLS],
        indexed,
    ):
        assert read(as_csv(rows)) == sheet(rows) == [CLASSIC]


def test_a_first_row_in_order_may_be_the_grids_own(sheet, workbook):
    rows = [list(range(1, 10)), *CELLS[1:]]
    assert read(as_csv(rows)) == sheet(rows) == ["123456789" + CLASSIC[9:]]
    assert not sudoku.parse(as_csv(rows)).unread
    for puzzle in (sudoku.parse(as_csv([*rows, [None] * 9])), *sudoku.read(workbook(rows))):
        assert "numbers the columns" in puzzle.unread[0]
        assert sudoku.solve(puzzle).verdict == "unknown"


def test_a_formula_needs_a_saved_value(sheet, workbook, tmp_path):
    assert "cell B1 has a formula" in sheet(CELLS, B1="=4+4")[0]
    first, second = sheet([["puzzle", "length"], [CLASSIC, "=LEN(A2)"], ["=A2"]])
    assert (first, "cell A3 has a formula" in second) == (CLASSIC, True)
    with (
        zipfile.ZipFile(workbook(CELLS, E1='=""')) as old,
        zipfile.ZipFile(path := tmp_path / "saved.xlsx", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'r="E1"', b'r="E1" t="str"'))
    assert outcomes(Source.from_path(path)) == [CLASSIC]


def test_workbooks_with_a_puzzle_a_row(sheet):
    cells = [cell for row in CELLS for cell in row]
    assert sheet([cells, cells[:-1]]) == [CLASSIC, CLASSIC[:-1] + "."]
    assert sheet([[f"c{n}" for n in range(81)], cells]) == [CLASSIC]
    assert sheet([[SOLVED, CLASSIC]]) == [CLASSIC]
    assert "more than one" in sheet([[CLASSIC, SECOND]])[0]


def test_grids_of_several_sizes():
    six, word = ((EXAMPLES / name).read_text() for name in ("six.txt", "word.txt"))
    text = f"{GRID}\nSmall\n{six}\nLarge\n{GRID}\n{GRID}\n{six}"
    found = [record for _, record in formats.reader()(Source.from_text(text))]
    assert [puzzle.size for puzzle in found] == [9, 6, 9, 9, 6]
    assert [puzzle.credits.title for puzzle in found] == ["", "Small", "Large", "", ""]
    assert len(read(f"{GRID}\n{six}")) == len(read(f"{six}\n{GRID}")) == 2
    assert len(read(f"{six}\n{six}\n{GRID}")) == 3
    assert len(read(f"{GRID}\n{GRID}\n{word}")) == 3
    assert read(f"12\n2024\n{GRID}") == [CLASSIC]
    assert "26 rows is not a whole number" in read(GRID + GRID[10:] + GRID)[0]


def test_an_unclosed_quote():
    text = f'puzzle,title\n{CLASSIC},"Easy\n{SECOND},b\n{CLASSIC},"two\nlines"\n'
    assert read(text) == ["line 2: broken CSV: a quotation mark is not closed", SECOND, CLASSIC]


@pytest.mark.parametrize("mark", "o□")
def test_an_unusual_mark_for_empty(mark):
    assert read(CLASSIC.replace(".", mark)) == read(GRID.replace(".", mark)) == [CLASSIC]
    assert spelt(sudoku.parse(CLASSIC.replace(".", mark), symbols="1-9")) == CLASSIC


def test_a_slip_in_a_full_grid_is_not_an_empty_mark():
    letters = SOLVED.translate(str.maketrans("123456789", "ABCDEFGHI"))
    assert read("A" + letters[1:]) == ["1" + SOLVED[1:]]


@pytest.mark.parametrize(
    "second", [CLASSIC, CLASSIC.replace(".", "0"), CLASSIC.replace(".", "o"), SLASHED]
)
@pytest.mark.parametrize("between", [" ", ",", "\t"])
def test_two_grids_on_a_line(second, between):
    assert read(SOLVED + between + second) == [CLASSIC]
    assert sudoku.parse(SOLVED + between + second).solution == sudoku.parse(SOLVED).givens
    assert "more than one puzzle" in read(SECOND + between + second)[0]


def test_more_beside_a_puzzle():
    assert read(f"solution,sudoku\n{SOLVED},{CLASSIC}\n") == [CLASSIC]
    assert read(f"{CLASSIC} {'1' * 81}") == [CLASSIC]
    assert read(f"{CLASSIC} # from {SECOND}") == [CLASSIC]
    assert "80 cells" in read(f"{SOLVED} {CLASSIC[1:]}")[0]
    for text in (f"{CLASSIC} {SOLVED} {SECOND}", f"puzzle,id\n{CLASSIC} {SECOND},1"):
        assert "more than one puzzle" in read(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{CLASSIC},7,{SOLVED}",
        f"a0f3 {CLASSIC} ED=7.2/1.2/1.2 Hard # from the forum",
        f"id,puzzle,solution,level\n7,{CLASSIC},{SOLVED},Very gentle",
    ],
)
def test_plain_lines_stay_native(text):
    ((_, record),) = formats.reader(packs=True)(Source.from_text(text))
    assert isinstance(record, Pack)


@pytest.mark.parametrize("header", ["id", "#"])
def test_an_id_may_start_with_a_hash(header):
    text = f"{header},puzzle\n#A1,{CLASSIC}\n#note, of mine\n# 2,{CLASSIC}\n#3,{SECOND}\n"
    assert read(text) == [CLASSIC, SECOND]


@pytest.mark.parametrize("spoiled", ["9.85E+80", "N/A", SOLVED[1:], "O" + SOLVED[1:]])
def test_a_spoiled_solution_becomes_a_comment(spoiled):
    for text in (f"puzzle,solution\n{CLASSIC},{spoiled}\n", f"{CLASSIC} {spoiled}"):
        assert read(text) == [CLASSIC]
        puzzle = sudoku.parse(text)
        assert (puzzle.solution, puzzle.credits.comment) == (None, spoiled)


@pytest.mark.parametrize(
    "key", ["diagonal", "regions", "cages", "rule", "Rules", "box", "antiKing"]
)
def test_a_key_that_is_not_known_is_unread(key):
    assert sudoku.parse(json.dumps({"puzzle": CLASSIC, key: [1]})).unread == (f"the key '{key}'",)


def test_other_keys_are_harmless():
    keys = dict.fromkeys(["index", "id", "rating", "grade", "verdict", "ranking"], 1)
    record = {"puzzle": CLASSIC, "diagonal": False, "variant": "classic"} | keys
    assert read(json.dumps(record)) == [CLASSIC]
    assert not sudoku.parse(json.dumps(record)).unread


def test_our_drawings_do_not_read_as_classic():
    (jigsaw,), (diagonal,) = (sudoku.read(EXAMPLES / f"{n}.json") for n in ("jigsaw", "diagonal"))
    assert "--regions" in read(str(jigsaw))[0]
    assert sudoku.parse(str(jigsaw), regions=jigsaw.rules[0].grid).givens == jigsaw.givens
    assert "--diagonal" in read(str(diagonal))[0]
    assert sudoku.parse(str(diagonal), diagonal=True).givens == diagonal.givens


def test_one_mistyped_bar_is_forgiven():
    text = sudoku.convert(sudoku.parse(CLASSIC), "ss")
    assert read(text.replace("985|4", "98|54")) == [CLASSIC]


def test_small_puzzles_with_no_repeated_digit():
    assert read("1....2....3....4\n" * 16) == ["1....2....3....4"] * 16


def test_json_and_markdown_grids():
    for grid in (ROWS, [" ".join(row) for row in ROWS], [[c or "." for c in row] for row in CELLS]):
        assert read(json.dumps(grid)) == read(json.dumps({"puzzle": grid})) == [CLASSIC]
    assert read(json.dumps([CLASSIC] * 9)) == [CLASSIC] * 9
    assert len(read(json.dumps(["1....2....3....4"] * 16))) == 16

    def table(rows, rule):
        texts = ["| " + " | ".join(row).replace(".", " ") + " |" for row in rows]
        return "\n".join([texts[0], f"|{rule}" * len(rows[0]) + "|", *texts[1:]])

    assert read(table(["." * 9, *ROWS], "---")) == read(table(["." * 9, *ROWS], ":-:")) == [CLASSIC]
    assert read(table(["." * 9, *ROWS[1:]], "---")) == ["." * 9 + CLASSIC[9:]]
    assert read(table([".123456789", *(f"{n}{r}" for n, r in enumerate(ROWS, 1))], "---")) == [
        CLASSIC
    ]
