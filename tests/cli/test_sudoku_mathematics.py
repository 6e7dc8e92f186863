import json

import pytest
from sudoku_oracle import CLASHING, CLASSIC, SEVENTEEN, SOLVED, digits
from support import EXAMPLES, loshu, objects

from loshu import sudoku

SMALL = "1234341221434321"
PUZZLES = [CLASSIC, SOLVED, SEVENTEEN, CLASHING, "1" + "." * 80, "." * 81]


def test_plain_lines_get_the_same_answers_as_single_puzzles(tmp_path):
    text = "\n".join([*PUZZLES, SMALL, CLASSIC])
    answers = [sudoku.canonical(sudoku.parse(line)) for line in text.split()]
    wanted = [{"index": index} | each.to_json() for index, each in enumerate(answers, 1)]
    wanted = json.loads(json.dumps(wanted))
    assert objects(loshu("sudoku", "canonical", "-", "--json", stdin=text)) == wanted
    loshu("sudoku", "canonical", "-", "-o", tmp_path / "all.json", stdin=text)
    assert json.loads((tmp_path / "all.json").read_text()) == wanted
    lines = [f"{digits(each.grid).replace('0', '.')} {each.id}" for each in answers]
    assert loshu("sudoku", "canonical", "-", stdin=text).stdout.splitlines() == lines


def test_a_transformed_puzzle_can_be_read_again_and_is_equivalent(tmp_path):
    path = tmp_path / "image.jsonl"
    loshu("sudoku", "transform", CLASSIC, "--seed", 7, "-o", path)
    image = json.loads(path.read_text())
    assert digits(image["grid"]) != CLASSIC.replace(".", "0")
    (found,) = objects(loshu("sudoku", "equivalent", CLASSIC, path, "--json"))
    assert (found["equivalent"], found["symmetry"]) == (True, image["symmetry"])


def test_the_listed_grids_have_no_puzzle_of_three_clues():
    grids = loshu("sudoku", "census", 4, "--list").stdout
    for clues, counts in [(3, ["0", "0"]), (4, ["12", "128"])]:
        assert (
            loshu("sudoku", "search", "-", "--clues", clues, stdin=grids).stdout.split() == counts
        )


def test_an_empty_search_still_replaces_its_file(tmp_path):
    path = tmp_path / "found.sdm"
    loshu("sudoku", "search", SMALL, "--clues", 4, "-o", path)
    assert len(list(sudoku.read(path))) == 12
    loshu("sudoku", "search", SMALL, "--clues", 3, "-o", path)
    assert path.read_text().startswith("# The grid has no 3-clue puzzle")


def test_each_set_gets_a_picture(tmp_path):
    (found,) = objects(loshu("sudoku", "unavoidable", SOLVED, "--size", 6, "--json"))
    assert {len(each["cells"]) for each in found["sets"]} == {4, 6}
    loshu("sudoku", "unavoidable", SOLVED, "--size", 6, "--each", "-o", tmp_path / "{index}.svg")
    assert len(list(tmp_path.iterdir())) == len(found["sets"])


@pytest.mark.parametrize(
    "arguments", [["search", SOLVED, "--clues", 18], ["census", 9], ["minimum", 6]]
)
def test_out_of_time(arguments):
    done = loshu("sudoku", *arguments, "--timeout", 0)
    assert (done.returncode, "Unknown" in done.stdout) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["canonical", EXAMPLES / "jigsaw.json"],
            "jigsaw.json, line 1: this works only with plain",
        ),
        (["transform", CLASSIC, "--diagonal"], "a diagonal rule"),
        (
            ["equivalent", CLASSIC, EXAMPLES / "diagonal.json"],
            "in the second puzzle, this works only",
        ),
        (["unavoidable", CLASSIC], "a full grid is needed, and r1c5 is empty"),
        (["unavoidable", "1234341221434312"], "column 3 has '1' twice"),
        (["unavoidable", SOLVED, "--size", 50], "up to 20 cells"),
        (["unavoidable", SOLVED, "--cells", "r1c1,r10c1"], "r10c1 is outside"),
        (["unavoidable", SOLVED, "--cells", "a1"], "'a1' is not a cell"),
        (["search", EXAMPLES / "hexadoku.txt", "--clues", 60], "up to 9x9"),
        (["search", SMALL, "--clues", 17], "no room for 17 clues"),
        (["minimum", 9], "orders 4 and 6"),
    ],
)
def test_bad_input(arguments, cause):
    done = loshu("sudoku", *arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_least_form_is_read_as_a_puzzle():
    least = loshu("sudoku", "canonical", "1..4.4...1.....1", "--json").stdout
    assert objects(loshu("sudoku", "canonical", "-", "--json", stdin=least))[0]["id"] in least
