"""What people paste reads as the clean puzzle does."""

import csv
import json
import pprint

import numpy as np
import pytest
from sudoku_oracle import CLASSIC, SOLVED

import loshu
from loshu import latin, nonogram, sudoku
from loshu.families import family_named

ROWS = [CLASSIC[start : start + 9] for start in range(0, 81, 9)]
TABLE = [[int(mark.replace(".", "0")) for mark in row] for row in ROWS]


def rows(form, joint=", ", blank="0", between=",\n"):
    return between.join(form % joint.join(row).replace(".", blank) for row in ROWS)


def boxed(rule, blank=".", joint=" ", bar=" | ", edge=""):
    groups = (
        [joint.join(row[at : at + 3]).replace(".", blank) for at in (0, 3, 6)] for row in ROWS
    )
    lines = [edge + bar.join(row) + edge[::-1] for row in groups]
    return "\n".join([*lines[:3], rule, *lines[3:6], rule, *lines[6:]])


GRID = boxed("------+-------+------")
STATISTICS = "Time: 0.2 milliseconds\nNumber of Box/Line Intersections: 0\nDifficulty: Easy"
CLEAN = {
    "C": "static const int grid[9][9] = {\n" + rows("{%s}") + "\n};",
    "C, flat": "int g[81] = {\n" + rows("%s") + "\n};",
    "C#": "int[,] board = new int[,] {\n" + rows("{ %s }") + "};",
    "Java": "int[][] b = new int[][] {\n" + rows("new int[] {%s}") + "};",
    "Go": "grid := [9][9]int{\n" + rows("\t{%s}") + ",\n}",
    "Rust": "let grid: [[u8; 9]; 9] = [\n" + rows("[%s]") + ",\n];",
    "Rust's vectors": "let b = vec![\n" + rows("vec![%s]") + "];",
    "Kotlin": "val board = arrayOf(\n" + rows("intArrayOf(%s)") + "\n)",
    "MATLAB": "A = [" + rows("%s", " ", between=";\n") + "];",
    "Lisp": "'(" + rows("(%s)", " ", between="\n") + ")",
    "Prolog": "[" + rows("[%s]", ",", "_") + "].",
    "Ruby": "[" + rows("[%s]", blank="nil") + "]",
    "R": "m <- matrix(c(\n" + rows("%s") + "), nrow=9, byrow=TRUE)",
    "MiniZinc": "start = [|\n" + rows("%s", blank="_", between="|\n") + "|];",
    "characters": str([list(row) for row in ROWS]),
    "strings": "grid = [\n" + "".join(f'  "{row}",\n' for row in ROWS) + "]",
    "joined strings": "String s =\n" + " +\n".join(f'  "{row}"' for row in ROWS) + ";",
    "comments": "board = [\n" + "".join(f"  {row},  # a row\n" for row in TABLE) + "]",
    "a row a line": "\n".join(map(str, TABLE)),
    "a value a line": json.dumps(TABLE, indent=2),
    "NumPy": str(np.array(TABLE)),
    "NumPy's floats": repr(np.where(TABLE, TABLE, np.nan)),
    "NumPy's bytes": repr(np.array(TABLE, np.uint8)),
    "NumPy, flat": str(np.ravel(TABLE)),
    "LaTeX": "\\begin{array}{|c|}\\hline\n"
    + rows("%s \\\\", " & ", "\\cdot", "\n")
    + "\\end{array}",
    "spaces in boxes": boxed("+-------+-------+-------+", " ", edge="| "),
    "spaces, packed": boxed("---+---+---", " ", "", "|"),
    "spaces, bands apart": boxed("", " ", "", "|", "|"),
    "quoted twice": "> > " + GRID.replace("\n", "\n> > "),
    "tags": f'[quote="ann"][code]{GRID.replace("6", "[b]6[/b]")}[/code][/quote]',
    "HTML": f"<pre>{GRID}</pre>",
    "indented by tabs": "\t" + boxed("\t-----------", joint="", bar="|").replace("\n", "\n\t"),
    "labels": "  1 2 3 4 5 6 7 8 9\n"
    + "\n".join(map(" ".join, zip("ABCDEFGHJ", map(" ".join, ROWS), strict=True))),
    "with its line": f"{GRID}\n\n{CLASSIC}",
    "after its line": f"{CLASSIC}\n{GRID}",
    "statistics": f"{CLASSIC}\n{STATISTICS}\n1 puzzle generated in 0.02 seconds.",
    "statistics in CSV": f"Puzzle,Naked Pairs\n{CLASSIC},0,\n1 puzzle generated in 2 seconds.",
    "a stock sentence": f"Normal sudoku rules apply.\n{GRID}\nED=7.2/1.2/1.2",
    "a title in capitals": "CHALLENGE\n" + rows("%s", "", between="\n"),
    "a bold title": f"**Puzzle**\n{GRID}",
    "a size and a level": f"9x9 easy\n{GRID}",
    "a long string": 'p = """' + rows("%s", "", between="\n") + '"""',
    "a template": "const p = `\n" + rows("%s", "", between="\n") + "`;",
    "NumPy, reshaped": f"np.array({np.ravel(TABLE).tolist()}).reshape(9, 9)",
    "NumPy's scalars": str([list(row) for row in np.array(TABLE)]),
    "entities": "&gt; " + GRID.replace("\n", "\n&gt;&nbsp;"),
    "an address": f"https://sudoku.coach/en/play/{CLASSIC.replace('.', '0')}",
    "a link in tags": f"[url=https://www.sudokuwiki.org/sudoku.htm?bd={CLASSIC}][/url]",
    "a link in Markdown": f"[link](https://www.sudokuwiki.org/sudoku.htm?bd={CLASSIC})",
    "a title": f"Rainy Day\n{GRID}",
    "HoDoKu": ":0000:x:" + CLASSIC.replace("4.1", "4+21", 1) + ":317 618::",
    "puzz.link": "https://puzz.link/p?sudoku/9/9/9854g1m3j1g6o5k4g2h9h3g9h634i6h1m3g6h52i8i1",
    "Solo": "3x3:9_8_5_4a1g3d1a6i5e4a2b9b3a9b6_3_4c6b1g3a6b5_2c8c1",
}


@pytest.mark.parametrize("name", CLEAN)
def test_a_sudoku(name):
    puzzle = sudoku.parse(CLEAN[name])
    assert (puzzle.givens, puzzle.rules, puzzle.unread) == (
        sudoku.parse(CLASSIC).givens,
        (sudoku.Boxes(3, 3),),
        (),
    )


def test_a_hodoku_position_has_the_players_work():
    puzzle = sudoku.parse(CLEAN["HoDoKu"])
    assert (puzzle.givens[0][4], puzzle.entries[0][4]) == (None, 2)
    assert puzzle.candidates[0][6:8] == ((6, 7), (3, 7))


def test_solos_boxes_and_diagonals():
    puzzle = sudoku.parse("3x2x:1zi")
    assert puzzle.rules == (sudoku.Boxes(3, 2), sudoku.Diagonals())
    killer = sudoku.parse("2x2k:p,_a________babaaa,7_3a5a8_6a3b8d")
    assert [rule.sum for rule in killer.rules[1:]] == [7, 3, 5, 8, 6, 3, 8]
    with pytest.raises(loshu.UnreadableError, match="15 cells, and needs 16"):
        sudoku.parse("2x2:1n")


@pytest.mark.parametrize(
    ("version", "clue", "entry", "marked"),
    [
        (1, "{}|-|0|", "2|-|1|", "0|3,7,|1|"),
        (2, "{}|0||0|", "2|0||1|", "0|68||1|"),
        (4, "{}|0|0|0|", "2|0|0|1|", "0|68|1|1|"),
    ],
)
def test_opensudokus_own_export(version, clue, entry, marked):
    empty = entry.replace("2", "0")
    cells = [empty if mark == "." else clue.format(mark) for mark in CLASSIC]
    cells[4], cells[6] = entry, marked
    game = f'<game created="1" state="0" time="9" data="version: {version}&#10;{"".join(cells)}"/>'
    puzzle = sudoku.parse(
        f'<opensudoku version="2"><folder name="Mine" created="1">{game}</folder></opensudoku>'
    )
    assert (puzzle.givens, puzzle.unread) == (sudoku.parse(CLASSIC).givens, ())
    assert (puzzle.credits.title, puzzle.entries[0][4], puzzle.candidates[0][6]) == (
        "Mine",
        2,
        (3, 7),
    )


def fpuzzles(cell=(), **keys):
    grid = [[{"value": v, "given": True} if v else {} for v in row] for row in TABLE]
    grid[0][4] = dict(cell)
    return sudoku.parse(json.dumps({"size": 9, "grid": grid} | keys))


def test_the_details_of_fpuzzles():
    solution = sudoku.parse(SOLVED).givens
    assert fpuzzles(cage=[{"value": f"solution: {SOLVED}"}]).solution == solution
    assert fpuzzles(solution=[*SOLVED[:80], "."]).solution[8][7:] == (6, None)
    assert fpuzzles(solution=["."] * 81).solution is None
    assert fpuzzles({"cornerPencilMarks": [2, 7]}).corner_marks[0][4] == (2, 7)
    assert not fpuzzles({"c": "#FFFFFF"}, ruleset="Standard Sudoku rules apply!").unread
    assert fpuzzles({"cArray": ["#A8A8A8"]}).unread == ("the shading of r1c5",)
    assert "not apply" in fpuzzles(ruleset="Normal sudoku rules do not apply.").unread[0]
    assert "'line'" in fpuzzles(line=[{"lines": [["R1C1", "R2C2"]]}]).unread[0]


PICTURE = ["#.###.", ".##...", "#.###.", ".###.#", ".###.#"]
BITS = [[int(mark == "#") for mark in row] for row in PICTURE]
ACROSS, DOWN = [[1, 3], [2], [1, 3], [3, 1], [3, 1]], [[1, 1], [1, 2], [5], [1, 3], [1, 1], [2]]


def drawn(ink, blank, joint=""):
    return "\n".join(joint.join(ink if bit else blank for bit in row) for row in BITS)


def in_line(clues, inside, between):
    return between.join(inside.join(map(str, clue)) for clue in clues)


@pytest.mark.parametrize(
    "text",
    [
        *(
            drawn(*marks)
            for marks in ["●○", "XO", "🟥⬜", "◼◻", "★☆", "@~", "+-", "BW", "%.", "+ "]
        ),
        drawn("●", "○", " "),
        "\t" + drawn("#", ".").replace("\n", "\n\t"),
        "> " + drawn("#", ".").replace("\n", "\n> "),
        str(np.array(BITS)),
        repr(np.array(BITS, bool)),
        "picture = " + pprint.pformat(BITS),
        f"const rowClues = {ACROSS};\nconst colClues = {DOWN};",
        f"rows = {pprint.pformat(ACROSS, width=9)}\n\ncolumns = {pprint.pformat(DOWN, width=9)}",
        str({"rows": ACROSS, "columns": DOWN}),
        f"{ACROSS}\n{DOWN}",
        *(
            f"rows: {in_line(ACROSS, *marks)}\ncolumns: {in_line(DOWN, *marks)}"
            for marks in [(",", " "), (" ", ","), (" ", ", "), (" ", "  "), (",", "; ")]
        ),
        f"{in_line(ACROSS, ',', ' ')}\n\n{in_line(DOWN, ',', ' ')}",
        'width 6\nheight 5\ngoal "' + drawn("1", "0") + '"',
    ],
)
def test_a_nonogram(text):
    puzzle = nonogram.parse(text)
    assert (nonogram.Puzzle(puzzle.rows, puzzle.columns), puzzle.unread) == (
        nonogram.Puzzle(ACROSS, DOWN),
        (),
    )


def test_what_a_nonogram_leaves_in_doubt():
    assert "which mark is the ink" in nonogram.parse(drawn("🐱", "🐶")).unread[0]
    with pytest.raises(loshu.UnreadableError, match="commas or spaces"):
        nonogram.parse("rows: 1,3 2 9\ncolumns: 1,1 1,2")
    with pytest.raises(loshu.UnreadableError, match="nest too deeply"):
        nonogram.parse("rows = [[[1, 1], [1, 2]], [[1, 1]]]\ncols = [[[2, 1]], [[1, 2]]]")


def test_a_saved_picture_is_the_players_work():
    puzzle = nonogram.parse('width 2\nheight 2\nrows\n2\n1\ncolumns\n1\n2\nsaved "1?\n0?"')
    assert puzzle.entries == ((1, None), (0, None))


@pytest.mark.parametrize("blank", [r"\cdot", r"\square", r"\phantom{0}", r"\_", "~", "o", "◻"])
def test_a_blank_in_latex(blank):
    text = r"$\begin{pmatrix} 1 & . & . \\ . & \mathbf{2} & . \\ . & . & . \end{pmatrix}$"
    assert latin.solve(text.replace(".", blank)).solution == ((1, 3, 2), (3, 2, 1), (2, 1, 3))


@pytest.mark.parametrize(
    "text", ["1 2 3 4\n2 3 4 1\n3 4 1 2", "ABCD\nBCDA\nCDAB", "[[0,1,2,3],[1,2,3,0],[2,3,0,1]]"]
)
def test_a_latin_rectangle_is_completed(text):
    assert latin.solve(text).solution[3] == (4, 1, 2, 3)


def test_the_corpus_of_inputs(corpus):
    with (corpus / "inputs" / "expected.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert len(cases) > 20
    for case in cases:
        verbs = family_named(case["family"]).library
        (puzzle,) = verbs.read(corpus / "inputs" / case["file"])
        result = verbs.solve(puzzle)
        if result.solution:
            assert "/".join("".join(map(str, row)) for row in result.solution) == case["solution"]
        else:
            assert "no verdict" in case["what must happen"], case
            assert (result.verdict, bool(result.unread)) == ("unknown", True)


@pytest.mark.parametrize(
    "text",
    [
        "rows = [[1,1],[3],[1]]\ncols = [2,2,2]",
        "rows = [[1,1],3,1]\ncols = [[2],[2],[2]]",
        "rows: 1 1, 3,\n 1\ncolumns: 2, 2,\n 2",
        "rows := [][]int{{1,1},{3},{1}}\ncols := [][]int{{2},{2},{2}}",
        "CAT\n#.#\n###\n.#.",
        "TFT\nTTT\nFTF",
        "    # #\n    ###\n     #",
    ],
)
def test_one_small_picture(text):
    puzzle, wanted = nonogram.parse(text), nonogram.parse("#.#/###/.#.")
    assert (puzzle.rows, puzzle.columns, puzzle.unread) == (wanted.rows, wanted.columns, ())


def test_clues_in_another_order_are_refused():
    with pytest.raises(loshu.UnreadableError, match="top to bottom"):
        nonogram.parse("rows (bottom to top):\n1\n2\ncolumns:\n2\n1")


def test_two_named_arrays(tmp_path):
    (path := tmp_path / "two.py").write_text(f"a = {TABLE}\nb = {TABLE}\n")
    assert [puzzle.unread for puzzle in sudoku.read(path)] == [(), ()]
