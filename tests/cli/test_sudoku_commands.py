import json
import random
from xml.etree import ElementTree

import pytest
import sudoku_oracle as oracle
from sudoku_oracle import CLASHING, CLASSIC, SOLVED, SPARSE_NONE, TWO, digits
from support import EXAMPLES, loshu, objects

MIXED = "\n".join([CLASSIC, TWO, CLASHING, CLASSIC[1:], SPARSE_NONE, CLASSIC]) + "\n"


def sudoku(*arguments, **options):
    return loshu("sudoku", *arguments, **options)


def test_one_puzzle_is_drawn():
    done = sudoku("solve", CLASSIC.replace(".", "-")[::-1][1:] + "-", "--symbols", "1-9")
    assert "┌" in done.stdout
    done = sudoku("solve", EXAMPLES / "classic.txt")
    assert "│ 9 8 5 │ 4 2 1 │ 7 3 6 │" in done.stdout
    assert (done.returncode, done.stderr) == (0, "")


def test_a_batch_gets_a_line_a_puzzle_and_goes_on_after_a_bad_one():
    done = sudoku("solve", "-", stdin=MIXED)
    lines = [line.split() for line in done.stdout.splitlines()]
    assert [line[0] for line in lines] == ["unique", "multiple", "none", "error", "none", "unique"]
    assert lines[0][1] == SOLVED
    assert done.stderr.splitlines() == [
        "loshu: standard input, line 4: the puzzle has 80 cells, and 9x9 needs 81",
        "6 puzzles: 2 unique, 1 with several solutions, 2 with no solution, 1 unreadable.",
    ]
    assert done.returncode == 2


@pytest.mark.parametrize("output", ["out.txt", "out.jsonl", "out.json"])
def test_native_lines_equal_pythons(output, tmp_path):
    """Naming the symbols turns the native reader and writer off."""
    texts = []
    for options in (["--jobs", 1], ["--jobs", 3], ["--symbols", "1-9"]):
        sudoku("solve", "-o", output, *options, stdin=MIXED * 3, cwd=tmp_path)
        texts.append((tmp_path / output).read_text())
    assert texts[0] == texts[1] == texts[2]
    if output == "out.json":
        records = json.loads(texts[0])
        assert [record["index"] for record in records] == list(range(1, 19))
        assert digits(records[0]["solutions"][0]) == SOLVED
        assert (records[3]["line"], "error" in records[3]) == (4, True)


def test_order_holds_across_blocks():
    puzzles = random.Random(8).choices([CLASSIC, TWO, CLASHING], k=20_000)
    done = sudoku("solve", "--json", "--jobs", 4, stdin="\r\n".join(puzzles))
    verdicts = {CLASSIC: "unique", TWO: "multiple", CLASHING: "none"}
    expected = [(index, verdicts[puzzle]) for index, puzzle in enumerate(puzzles, 1)]
    assert [(record["index"], record["verdict"]) for record in objects(done)] == expected


def test_exit_statuses():
    hard = oracle.stalling("auto")
    assert sudoku("solve", CLASHING).returncode == 0
    assert sudoku("check", CLASSIC).returncode == 0
    assert sudoku("check", CLASSIC, TWO).returncode == 1
    assert sudoku("check", TWO, hard, "--timeout", 0.3).returncode == 3
    assert sudoku("check", TWO, hard, "missing.txt", "--timeout", 0.3).returncode == 2
    assert sudoku("count", "." * 81, "--limit", 10).returncode == 0
    assert sudoku("count", "." * 81, "--timeout", 0.1).returncode == 3


def test_check_and_count_in_json():
    multiple, none = objects(sudoku("check", TWO, CLASHING, "--json"))
    assert multiple["open"] == ["r2c8", "r2c9", "r9c8", "r9c9"]
    assert (none["conflict"], none["solutions"]) == (["r1c1", "r1c9"], [])
    (count,) = objects(sudoku("count", EXAMPLES / "miscopied.txt", "--json"))
    assert (count["count"], count["exact"]) == ("43", True)


def test_answers():
    assert sudoku("check", CLASSIC, "--answer", SOLVED).returncode == 0
    done = sudoku("check", CLASSIC, "--answer", SOLVED[:-2] + "16")
    assert (done.returncode, "Wrong: r9c8 and r9c9." in done.stdout) == (1, True)


def test_rules_as_options(tmp_path):
    (tmp_path / "map.txt").write_text("AABBB\nAAABB\nCCCDD\nCEEDD\nCEEED\n")
    options = ["--regions", "map.txt", "--symbols", "VWXYZ", "--diagonal", "--json"]
    (record,) = objects(sudoku("convert", "X" + "." * 24, *options, cwd=tmp_path))
    assert record["puzzle"][0][:2] == [3, None]
    assert [rule["type"] for rule in record["rules"]] == ["regions", "diagonals"]


def test_steps():
    done = sudoku("solve", EXAMPLES / "branching.txt", "--method", "ip", "--steps")
    assert "Branch on x[" in done.stdout
    assert done.stdout.endswith("Unique: the puzzle has exactly one solution.\n")


def test_a_file_a_puzzle(tmp_path):
    assert sudoku("show", CLASSIC, TWO, "-o", "p.svg", cwd=tmp_path).returncode == 2
    assert sudoku("show", CLASSIC, TWO, "-o", "p{index}.svg", cwd=tmp_path).returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["p1.svg", "p2.svg"]
    assert len(ElementTree.parse(tmp_path / "p2.svg").findall(".//{*}text")) == 77


def test_the_extension_gives_the_format(tmp_path):
    for verb, name, start in [
        ("model", "m.cnf", "c "),
        ("model", "m.mps", "* "),
        ("convert", "p.ss", "985|4.1|..."),
        ("solve", "s.sdm", SOLVED),
        ("solve", "s.csv", "puzzle,solution,verdict"),
    ]:
        assert sudoku(verb, CLASSIC, "-o", name, cwd=tmp_path).returncode == 0
        assert (tmp_path / name).read_text().startswith(start)


def test_convert_says_what_it_leaves_out():
    done = sudoku("convert", f"p1 {CLASSIC} {SOLVED}", "--to", "line")
    assert done.stdout == CLASSIC + "\n"
    assert done.stderr == "loshu: the line format has no room for: solution, title\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: can't read it"),
        ([EXAMPLES], "folder"),
        ([CLASSIC, "--box", "2x3"], "81 cells, and 6x6 needs 36"),
        ([CLASSIC, "--regions", "112"], "--regions: "),
        ([CLASSIC, "--method", "magic"], "unknown method 'magic'"),
        ([CLASSIC, "--from", "pdf"], "unknown format 'pdf'"),
        ([CLASSIC, "--timeout", "nan"], "timeout"),
        ([CLASSIC, "--lang", "xx"], "unknown language"),
        ([CLASSIC, "-o", "no/such/folder.txt"], "can't write it"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    done = sudoku("solve", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_windows_console_in_portuguese():
    done = sudoku("check", CLASHING, "--lang", "pt", encoding="cp1252")
    assert "+---------+" in done.stdout
    assert "r1c1 e r1c9 contêm ambas 9, na linha 1." in done.stdout


@pytest.mark.parametrize("format", ["grid", "ss"])
def test_a_solved_jigsaw_is_a_grid_without_bars(format):
    (record,) = objects(sudoku("solve", EXAMPLES / "jigsaw.json", "--json"))
    done = sudoku("solve", EXAMPLES / "jigsaw.json", "--to", format)
    assert "".join(done.stdout.split()) == digits(record["solutions"][0])
