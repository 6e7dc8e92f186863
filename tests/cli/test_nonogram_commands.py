from xml.etree import ElementTree

import pytest
from support import EXAMPLES, loshu, objects

CHECKERS = "rows: 1/1 columns: 1/1"


def nonogram(*arguments, **options):
    return loshu("nonogram", *arguments, **options)


def test_a_batch_gets_a_line_a_puzzle_and_goes_on_after_a_bad_one():
    done = nonogram("solve", "##/#.", "rows: 1/z columns: 1", CHECKERS, "2x2:1/1/1/1,aaa", "1x1:1/")
    verdicts = [line.split()[0] for line in done.stdout.splitlines()]
    assert verdicts == ["unique", "error", "multiple", "none", "none"]
    assert done.stdout.startswith("unique ##/#.\n")
    assert done.stderr.startswith("loshu: input 2, line 1: 'z' is not a run's length\n")
    assert done.returncode == 2


def test_json():
    unique, multiple, none = objects(
        nonogram(
            "check", EXAMPLES / "tulip.xml", CHECKERS, EXAMPLES / "turtle-mistyped.txt", "--json"
        )
    )
    assert (unique["needs"], unique["line_solvable"], len(unique["stalled"])) == (
        "probing",
        False,
        32,
    )
    assert (
        multiple["open"] == multiple["components"][0]["cells"] == ["r1c1", "r1c2", "r2c1", "r2c2"]
    )
    assert sorted(multiple["solutions"]) == [[[0, 1], [1, 0]], [[1, 0], [0, 1]]]
    assert "r7" in none["conflict"]
    assert {"line": "r7", "clue": [12], "verdict": "unique"} in none["typos"]


def test_exit_statuses():
    ones = "/".join("1" * 50)
    assert nonogram("check", EXAMPLES / "turtle.non").returncode == 0
    assert nonogram("check", CHECKERS).returncode == 1
    assert nonogram("count", f"rows: {ones} columns: {ones}", "--timeout", 0.2).returncode == 3


@pytest.mark.parametrize(
    ("answer", "status"), [(".#/#.", 0), ("[[0,1],[1,0]]", 0), ("##/..", 1), ("###/...", 2)]
)
def test_answers(answer, status):
    assert nonogram("check", "#./.#", "--answer", answer).returncode == status


def test_a_solved_picture_is_an_answer(tmp_path):
    for name in ("answer.xml", "answer.non", "answer.picture"):
        assert nonogram("solve", EXAMPLES / "tulip.xml", "-o", name, cwd=tmp_path).returncode == 0
        done = nonogram("check", EXAMPLES / "tulip.xml", "--answer", name, cwd=tmp_path)
        assert done.stdout.endswith("The answer is right.\n")


def test_colour_in_a_format_without_it_leaves_no_file(tmp_path):
    done = nonogram("convert", EXAMPLES / "tulip.xml", "-o", "t.nin", cwd=tmp_path)
    assert (done.returncode, "can't hold colour" in done.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_show_draws_every_clue():
    svg = ElementTree.fromstring(nonogram("show", CHECKERS, "--to", "svg").stdout)
    assert [text.text for text in svg.findall(".//{*}text")] == ["1"] * 4


def test_a_windows_console():
    assert "|#### |" in nonogram("solve", "##/#.", "--lang", "pt", encoding="cp1252").stdout
