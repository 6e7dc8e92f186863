"""Input that was not read is listed, and withholds any verdict that it could change."""

import json

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Border, PatternFill, Side
from openpyxl.styles.colors import Color
from sudoku_oracle import CLASSIC, SOLVED, TWO, square
from support import EXAMPLES, loshu, objects

from loshu import UnreadableError, UnsupportedError, latin, magic, nonogram, sudoku

GRID = "\n".join(map("".join, square(TWO)))
RULE = "The diagonals count too."


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"{RULE}\n{GRID}", RULE),
        (f"{GRID}\n\n{RULE}", RULE),
        (f"Sudoku X\n{GRID}", "Sudoku X"),
        (f"Anti-knight\n{GRID}", "Anti-knight"),
        *[
            (f"{line}\n{GRID}", line)
            for line in (
                "Anti Knight",
                "Killer",
                "Type: Clone",
                "DIAGONALS",
                "Description: both diagonals contain 1-9",
                "Normal sudoku rules apply. Box 5 is a magic square.",
                "Row 1 column 1 is 4",
            )
        ],
        (f"{GRID}\ngrid[0][0] = 4", "grid[0][0]"),
        (f"Hyper,{TWO}", "Hyper"),
        (f"{TWO} {''.join(box * 9 for box in '123456789')}", "111111111222"),
        (f"puzzle,notes\n{TWO},the diagonals count", "'notes'"),
        (f"name,puzzle\nSudoku X,{TWO}", "Sudoku X"),
        (json.dumps({"puzzle": TWO, "diagonals": "all"}), "'diagonals'"),
        (json.dumps({"puzzle": TWO, "boxes": False}), "'boxes'"),
        (f"<opensudoku><game data='{TWO}'/><rules>diagonal</rules></opensudoku>", "'rules'"),
        (f"10 0 35 4\n\n{GRID}", "10 0 35 4"),
        (f"{TWO} r1c1<r1c2", "r1c1<r1c2"),
        (f"{TWO},X", "'X'"),
        (f"https://example.org/windoku?p={TWO}", "windoku"),
        (f"regions = {square([int(mark) for mark in TWO.replace('.', '0')])}", "regions"),
        (f"puzzle,diagonal\n{TWO},1", "'diagonal'"),
        (f"puzzle,id\n{TWO},1,hyper", "'hyper'"),
        (f"{RULE}\npuzzle,id\n{TWO},1", RULE),
        (json.dumps({"puzzle": TWO, "sudokuX": True}), "'sudokuX'"),
        (json.dumps({"puzzle": TWO, "givens": [[1]]}), "'givens'"),
        (json.dumps({"puzzle": TWO, "type": "killer"}), "'killer'"),
        (f"[Puzzle]\n{GRID}\n[Cages]\nAB", "[cages]"),
        (f"<opensudoku><game data='{TWO}' variant='x'/></opensudoku>", "'variant'"),
    ],
)
def test_a_possible_rule_withholds_the_verdict(text, named):
    result = sudoku.solve(sudoku.parse(text))
    assert (result.verdict, result.verdict_as_read, result.solutions) == ("unknown", "multiple", ())
    assert named in " ".join(result.unread)
    assert named in " ".join(str(result).split())
    asked = sudoku.solve(sudoku.parse(text, ignore_unread=True))
    assert (asked.verdict, asked.unread) == ("multiple", result.unread)


@pytest.mark.parametrize(
    "text",
    [
        f"Sunday Special\n{GRID}\nSource: the paper",
        f"# any words at all\nPuzzle 12\n\n{GRID}",
        f"Fill the grid so that every row, column and 3x3 box contains 1 to 9.\n{GRID}",
        f"Normal Sudoku rules apply. Digits may not repeat in a row, column or box.\n{GRID}",
        f"type,puzzle,notes\nsudoku,{TWO},for Ann",
        json.dumps({"version": 1, "puzzle": TWO, "comment": RULE}),
        f"00af3 {TWO} 7.2 hard # from a friend",
        f"id,puzzle,Difficulty,created_at,variant,diagonal\n1,{TWO},Tricky,2026-01-01,classic,no",
        json.dumps({"puzzle": TWO, "title": RULE, "rating": 2, "cages": [], "sudokuX": False}),
    ],
)
def test_description_withholds_nothing(text):
    result = sudoku.solve(sudoku.parse(text))
    assert (result.verdict, result.unread) == ("multiple", ())


PUZZLES = {
    "sudoku": (CLASSIC, TWO, "11" + "." * 79),
    "nonogram": ("rows: 2/1 columns: 1/2", "rows: 1/1 columns: 1/1", "rows: 2/2 columns: 1/1"),
    "latin": ("1 . / . .", ". . / . .", "1 1 / . ."),
    "magic": ("8 1 . / . . . / . . .", ". . . / . 5 . / . . .", "1 2 3 / 4 5 6 / 7 8 9"),
}


@pytest.mark.parametrize(
    ("family", "verb"),
    [(family, verb) for family in PUZZLES for verb in ("solve", "check", "count")]
    + [(family, verb) for family in ("sudoku", "nonogram") for verb in ("explain", "hint", "rate")],
)
def test_every_verb(family, verb):
    texts = [f"{puzzle}\nOne more thing applies here." for puzzle in PUZZLES[family]]
    done = loshu(family, verb, *texts, "--json")
    records = objects(done)
    assert [record.get("verdict_as_read") for record in records] == [None, "multiple", "none"]
    assert all("One more thing" in record["unread"][0] for record in records)
    assert not any(record.get("timed_out") for record in records)
    if verb != "count":
        assert [record["verdict"] for record in records] == ["unique", "unknown", "unknown"]
    assert done.returncode == 2
    assert all(words in done.stderr for words in ("`multiple`", "`none`", "One more thing"))
    assert loshu(family, verb, texts[0]).returncode == 0
    asked = loshu(family, verb, *texts, "--json", "--ignore-unread")
    assert asked.returncode == (verb == "check")
    assert not any("verdict_as_read" in record for record in objects(asked))


@pytest.mark.parametrize("verb", ["solve", "rate"])
@pytest.mark.parametrize("copies", [1, 2000])
def test_a_heading_counts_against_a_whole_list(verb, copies):
    stdin = "Set 12 has the rules of set 21, it seems.\n" + f"{CLASSIC}\n{TWO}\n" * copies
    done = loshu("sudoku", verb, "--json", stdin=stdin)
    records = objects(done)
    assert [record["verdict"] for record in records] == ["unique", "unknown"] * copies
    assert {record["unread"][0] for record in records} == {
        "line 1, 'Set 12 has the rules of set 21, it seems.'"
    }
    assert done.returncode == 2


def test_text_at_the_end_of_a_stream_is_an_error():
    done = loshu("sudoku", "solve", stdin=f"{CLASSIC}\n" * 4000 + f"\n{RULE}\n")
    assert (done.returncode, RULE in done.stderr) == (2, True)


def test_convert_keeps_it_or_says_so():
    puzzle = sudoku.parse(f"{RULE}\n{GRID}")
    assert sudoku.parse(sudoku.convert(puzzle, "json")).unread == puzzle.unread
    with pytest.raises(UnsupportedError, match="--ignore-unread"):
        sudoku.convert(puzzle, "line")
    for arguments, line in (
        ([f"{RULE}\n{CLASSIC}"], CLASSIC),
        ([f"{RULE}\n{TWO}", "--ignore-unread"], TWO),
    ):
        done = loshu("sudoku", "convert", *arguments, "--to", "line")
        assert (done.returncode, done.stdout, RULE in done.stderr) == (0, line + "\n", True)


def test_a_book_says_so(tmp_path):
    for puzzle, status in ((CLASSIC, 0), (TWO, 2)):
        (path := tmp_path / "in.txt").write_text(f"{RULE}\n{puzzle}")
        done = loshu("book", path, "-o", tmp_path / "out.pdf")
        assert (done.returncode, RULE in done.stderr) == (status, True)


@pytest.mark.parametrize(
    "command",
    [
        f"sudoku explain {CLASSIC} --verify",
        f"sudoku minimise {CLASSIC}",
        f"sudoku transform {CLASSIC} --seed 1",
        f"sudoku canonical {CLASSIC}",
        "sudoku generate --seed 1",
        "nonogram generate --seed 1 --size 5",
        "nonogram explain ##/.# --verify",
        "nonogram from-image #./.#",
        "latin transform 12/21 --conjugate all",
        "latin build 3",
        "latin generate",
        "magic generate",
        "magic build 3 --steps",
        "magic transform 816/357/492 --complement",
    ],
)
def test_our_own_results_are_read_whole(command):
    family = {"sudoku": sudoku, "nonogram": nonogram, "latin": latin, "magic": magic}[
        command.split()[0]
    ]
    assert family.parse(loshu(*command.split(), "--json").stdout).unread == ()


def test_a_verdict_names_the_rules_that_it_rests_on():
    assert "rests_on" not in sudoku.check(sudoku.parse(CLASSIC)).to_json()
    (jigsaw,) = sudoku.read(EXAMPLES / "jigsaw.json", diagonal=True)
    assert sudoku.solve(jigsaw).rests_on == ("regions", "diagonals")
    assert "the jigsaw regions and both diagonals" in str(sudoku.count(jigsaw))
    assert magic.check("8 1 6 / 3 5 7 / 4 9 2", sum=15).rests_on == ("sum",)
    assert nonogram.solve(nonogram.parse("2x2:1/1/1/1,A")).rests_on == ("givens",)


def test_binding_candidates_give_the_clues_own_verdict_too():
    cells = [mark.replace(".", "27") for mark in TWO]
    cells[16] = "17"
    report = sudoku.check(sudoku.parse("\n".join(map(" ".join, square(cells)))))
    assert (report.verdict, report.clues_alone, "allowed" in report.rests_on) == (
        "unique",
        "multiple",
        True,
    )
    assert "without the candidates, have multiple solutions" in str(report)


GREY, THICK = PatternFill("solid", fgColor="D9D9D9"), Side("thick")


def saved(tmp_path, rows, style):
    book = openpyxl.Workbook()
    for r, row in enumerate(rows):
        for c, value in enumerate(row):
            for name, look in style(r, c, value).items():
                setattr(book.active.cell(r + 1, c + 1), name, look)
            book.active.cell(r + 1, c + 1).value = value
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize(
    ("style", "named"),
    [
        (lambda r, c, value: {"fill": GREY} if (r // 3 + c // 3) % 2 else {}, None),
        (lambda r, c, value: {"fill": GREY} if value else {}, None),
        (lambda r, c, value: {"border": Border(left=THICK)} if c % 3 == 0 else {}, None),
        (lambda r, c, value: {"fill": GREY} if c in (r, 8 - r) else {}, "shading of r1c1, r1c9"),
        (lambda r, c, value: {"fill": GREY} if r % 4 and c % 4 else {}, "shading of r2c2"),
        (lambda r, c, value: {"border": Border(left=THICK)} if c == 3 + (r > 4) else {}, "borders"),
        (lambda r, c, value: {"comment": Comment("odd", "Ann")} if r == c == 0 else {}, "comments"),
    ],
)
def test_how_a_workbooks_cells_look(tmp_path, style, named):
    (puzzle,) = sudoku.read(saved(tmp_path, sudoku.parse(CLASSIC).givens, style))
    assert sudoku.solve(puzzle).solution == sudoku.parse(SOLVED).givens
    assert named in puzzle.unread[0] if named else not puzzle.unread


def test_column_numbers_above_a_grid_with_an_empty_last_row(tmp_path):
    rows = [range(1, 10), *sudoku.parse(CLASSIC).givens[:8]]
    (puzzle,) = sudoku.read(saved(tmp_path, rows, lambda *cell: {}))
    assert sudoku.solve(puzzle).verdict == "unknown"
    assert "numbers the columns" in puzzle.unread[0]


@pytest.mark.parametrize(
    "ink", ["000000", Color(theme=1), Color(theme=4, tint=0.4), Color(indexed=8)]
)
def test_a_painted_picture(tmp_path, ink):
    fills = [PatternFill("solid", fgColor=colour) for colour in (Color(theme=0), ink, "FF0000")]
    for picture in (((1, 0, 0), (1, 1, 0)), ((1, 2), (0, 1))):
        blank = [[None] * len(row) for row in picture]
        path = saved(tmp_path, blank, lambda r, c, value, p=picture: {"fill": fills[p[r][c]]})
        (puzzle,) = nonogram.read(path)
        assert puzzle.solution == picture
    assert puzzle.palette[2] == "#ff0000"


def test_a_nonograms_sheet(tmp_path):
    rows = [[None, 1, 1], [1, None, None], [1, None, None], [], ["No two cells may touch."]]
    (puzzle,) = nonogram.read(
        saved(tmp_path, rows, lambda r, c, v: {"fill": GREY} if r == c == 1 else {})
    )
    assert puzzle.unread == ("line 5, 'No two cells may touch.'", "the shading of B2")


def test_a_note_in_a_long_table_is_seen():
    rows = [f"{TWO},{'anti-knight' * (number == 3000)}" for number in range(4000)]
    done = loshu("sudoku", "solve", "--json", stdin="\n".join(["puzzle,notes", *rows, ""]))
    assert [record["index"] for record in objects(done) if "unread" in record] == [3001]


@pytest.mark.parametrize(
    "style",
    [
        lambda r, c, value: {"fill": GREY} if (r // 3 + c // 2) % 2 else {},
        lambda r, c, value: {
            "border": Border(top=None if r % 3 else THICK, left=None if c % 2 else THICK)
        },
    ],
)
def test_a_workbook_shows_its_boxes(tmp_path, style):
    rows = [[r + 1 if r == c else None for c in range(6)] for r in range(6)]
    (puzzle,) = sudoku.read(saved(tmp_path, rows, style))
    assert (puzzle.rules, puzzle.unread) == ((sudoku.Boxes(3, 2),), ())


def test_what_stands_beside_a_sheets_grid(tmp_path):
    grid, plain = sudoku.parse(SOLVED).givens, lambda *cell: {}
    for rows in ([["SUDOKU"], *grid], [[*grid[0], None, "EASY"], *grid[1:]]):
        assert next(sudoku.read(saved(tmp_path, rows, plain))).givens == grid
    with pytest.raises(UnreadableError, match="12 columns across, not 9"):
        next(sudoku.read(saved(tmp_path, [[*grid[0], None, None, 7], *grid[1:]], plain)))


@pytest.mark.parametrize("paper", [None, GREY])
def test_a_title_above_a_painted_picture(tmp_path, paper):
    picture, ink = ((1, 0, 1), (1, 1, 1), (0, 1, 0)), PatternFill("solid", fgColor="000000")

    def style(r, c, value):
        fill = ink if not r or picture[r - 1][c] else paper
        return {"fill": fill} if fill else {}

    (puzzle,) = nonogram.read(saved(tmp_path, [["Heart"], *[[None] * 3] * 3], style))
    assert (puzzle.solution, puzzle.credits.title, puzzle.unread) == (picture, "Heart", ())


WEBPBN = "<puzzle><solution><image>|X.||.X|</image></solution></puzzle>"
EXTRA = "<rules>The corners are filled</rules>"


@pytest.mark.parametrize("place", range(3))
def test_an_unknown_element_counts_against_every_puzzle_of_its_set(place, tmp_path):
    parts = [WEBPBN, WEBPBN]
    parts.insert(place, EXTRA)
    (path := tmp_path / "set.xml").write_text(f"<puzzleset>{''.join(parts)}</puzzleset>")
    results = list(map(nonogram.solve, nonogram.read(path)))
    assert [result.verdict_as_read for result in results] == ["multiple"] * 2
    assert all("'rules'" in result.unread[0] for result in results)


def test_a_set_that_is_cut_short_keeps_its_whole_puzzles(tmp_path):
    (path := tmp_path / "set.xml").write_text(f"<puzzleset>{WEBPBN}\n<puzzle>")
    puzzles = nonogram.read(path)
    assert next(puzzles).size == 2
    with pytest.raises(UnreadableError, match="line 2: broken XML"):
        next(puzzles)
