"""What every family gets from being a Family, and that a new one is a package and a table line."""

import io
import json
import os
import pickle
import subprocess
import textwrap
import threading
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pypdf
import pytest
from fastapi.testclient import TestClient
from support import COMMAND, EXAMPLES, loshu, objects

from loshu import (
    IllegalError,
    LoshuError,
    OutOfTime,
    UnsupportedError,
    book,
    families,
    latin,
    magic,
    nonogram,
    sudoku,
)
from loshu.cli import app
from loshu.io.source import Source
from loshu.verbs import sequence
from loshu.web import server

LINES = (EXAMPLES / "collection.sdm").read_text().split()
FOUR = [[1, 2, 0, 4], [0, 4, 0, 0], [0, 0, 4, 0], [4, 0, 0, 1]]
SAMPLES = {
    sudoku: ("12.4\n.4..\n..4.\n4..1", FOUR),
    nonogram: ("##.\n.##", [[1, 1, 0], [0, 1, 1]]),
    latin: ("1 2 3 / . 3 . / 3 . .", [[1, 2, 3], [0, 3, 0], [3, 0, 0]]),
    magic: ("8 . 6 / . 5 . / 4 . .", [[8, None, 6], [None, 5, None], [4, None, None]]),
}


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setitem(families.MODULES, "toy", "toy.family")


def printed(*words):
    with redirect_stdout(io.TextIOWrapper(data := io.BytesIO(), "utf-8")) as text:
        with suppress(SystemExit):
            app.run(list(words))
        text.flush()
        return data.getvalue().decode()


def test_a_new_family_gets_its_commands(toy):
    puzzle = "zigzag 1 . 2 4"
    assert json.loads(printed("toy", "solve", puzzle, "--json"))["solutions"] == [[[1, 3, 2, 4]]]
    assert "Unique" in printed("check", puzzle)
    assert printed("toy", "count", "zigzag . . . . .") == "Exactly 16 solutions.\n"
    assert printed("toy", "show", puzzle, "--to", "svg").startswith("<svg")
    made = printed("toy", "generate", "--length", "6", "--count", "3", "--seed", "1").splitlines()
    assert [len(line.split()) for line in made] == [7, 7, 7]
    assert "How many cells the row has." in printed("toy", "generate", "--help")


def test_a_new_family_gets_its_routes(toy):
    client = TestClient(server.application("localhost", 30), base_url="http://localhost")
    made = client.post("/api/toy/generate", json={"length": 4, "seed": 1}).json()
    assert len(made["puzzle"][0]) == 4
    assert client.post("/api/toy/check", json={"puzzle": made}).json()["verdict"] == "unique"
    assert client.post("/api/toy/export", json={"puzzle": made, "to": "pdf"}).status_code == 200
    assert client.post("/api/toy/generate", json={"length": 8}).status_code == 422


def test_a_new_family_gets_its_pages(toy, tmp_path):
    (tmp_path / "mine.zig").write_text("zigzag 1 . 2 4\n")
    sections = '[[section]]\nfamily = "toy"\ncount = 3\nlength = 6\n[[section]]\nfiles = "mine.zig"'
    (recipe := tmp_path / "book.toml").write_text(f"version = 1\nseed = 1\n{sections}")
    made = book.make(recipe)
    assert [len(puzzle["puzzle"][0]) for puzzle in made.puzzles] == [6, 6, 6, 4]
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(made.pdf)).pages)
    assert "Go up and down in turn." in text


def forms_of(library, folder):
    text, rows = SAMPLES[library]
    (path := folder / "puzzle.txt").write_text(text)
    puzzle, array = library.parse(text), np.array(rows, float if library is magic else int)
    return puzzle, [text, path, rows, array, pd.DataFrame(array), puzzle.to_json()]


@pytest.mark.parametrize("library", SAMPLES, ids=lambda library: library.__name__)
def test_every_verb_takes_a_puzzle_in_any_form(library, tmp_path):
    puzzle, forms = forms_of(library, tmp_path)
    names = "solve", "check", "count", "explain", "hint", "rate", "minimise", "canonical", "repair"
    for verb in (getattr(library, name) for name in names if name in library.__all__):
        wanted = verb(puzzle=puzzle).to_json()
        assert [verb(form).to_json() for form in forms] == [wanted] * len(forms)
        assert pickle.loads(pickle.dumps(verb)) is verb
    assert {library.puzzle_id(form) for form in forms} == {library.puzzle_id(puzzle)}
    assert {library.convert(form, "json") for form in forms} == {library.convert(puzzle, "json")}


def test_the_forms_that_one_family_has():
    wanted = sudoku.solve(FOUR).solution
    assert sudoku.solve(np.ravel(FOUR)).solution == wanted
    assert sudoku.solve(["12.4", ".4..", "..4.", "4..1"]).solution == wanted
    assert sudoku.check(FOUR, answer=np.array(wanted)).answer.right
    assert nonogram.solve(([[2], [2]], [[1], [2], [1]])).verdict == "multiple"
    assert len(sudoku.solve_many(EXAMPLES / "collection.sdm").verdicts) == len(LINES)
    assert nonogram.from_image(np.array([[1, 1], [0, 1]])).puzzle.solution == ((1, 1), (0, 1))
    assert sudoku.convert(EXAMPLES / "collection.sdm", "line").split() == LINES
    with pytest.raises(ValueError, match="pass a Path"):
        sudoku.solve("examples/six.txt")
    with pytest.raises(UnsupportedError, match=r"use loshu\.nonogram"):
        sudoku.solve(nonogram.parse("##/.#"))


@pytest.mark.parametrize("library", SAMPLES, ids=lambda library: library.__name__)
def test_solve_many_gives_columns(library, tmp_path):
    puzzle, forms = forms_of(library, tmp_path)
    result, frame = library.solve(puzzle), pd.DataFrame(many := library.solve_many(iter(forms)))
    line = result.solution and puzzle.in_line(result.solution)
    assert frame.to_dict("records") == [{"verdict": result.verdict, "solution": line}] * len(forms)
    verdicts, solutions = pickle.loads(pickle.dumps(many))
    assert (verdicts[0], solutions[0]) == (result.verdict, result.solutions[0])


def test_classic_puzzles_in_bulk():
    lines = [*LINES, "." * 81, "11" + "." * 79]
    results, ratings = list(map(sudoku.solve, lines)), list(map(sudoku.rate, lines))
    array = np.array([[int(mark) for mark in line.replace(".", "0")] for line in lines])
    for form in (
        lines,
        pd.Series(lines),
        array,
        pd.DataFrame(array),
        list(map(sudoku.parse, lines)),
    ):
        frame = pd.DataFrame(many := sudoku.solve_many(form))
        assert list(frame.verdict) == [result.verdict for result in results]
        assert frame.solution[0] == "".join(map(str, many.solutions[0]))
        assert list(frame.solution.isna()) == [not result.solution for result in results]
        assert sudoku.rate_many(form)["rating"] == [rating.rating for rating in ratings]
    assert pd.DataFrame(sudoku.solve_many([])).empty
    with pytest.raises(IllegalError, match=r"in puzzles\[1\]"):
        sudoku.solve_many([FOUR, [[1, 2], [2, 1]]])


def test_a_file_can_be_excluded_by_its_path(tmp_path):
    first, second, third = (made.puzzle for made in latin.generate(3, seed=1))
    (path := tmp_path / "used.jsonl").write_text(latin.convert([first, second], "json"))
    assert next(latin.generate(seed=1, exclude=[path])).puzzle == third


def test_rate_many_gives_columns():
    for library, puzzles in ((sudoku, [FOUR, LINES[0]]), (nonogram, ["##/.#", "#./.#"])):
        frame = pd.DataFrame(library.rate_many(puzzles))
        assert list(frame) == ["verdict", "rating", "grade", "techniques"]
        assert list(frame.techniques) == [library.rate(puzzle).techniques for puzzle in puzzles]


@pytest.mark.parametrize(
    ("arguments", "family"),
    [
        ([EXAMPLES / "classic.txt"], "sudoku"),
        ([EXAMPLES / "jigsaw.json"], "sudoku"),
        ([EXAMPLES / "turtle.non"], "nonogram"),
        ([EXAMPLES / "stars.txt"], "nonogram"),
        ([EXAMPLES / "turtle-mistyped.txt"], "nonogram"),
        (["1 2 3 / . 3 . / 3 . ."], "latin"),
        (["1 2 3 4 / 2 3 4 1 / 3 4 1 2 / 4 1 2 ."], "latin"),
        (["aab./aabb/.abb/..bb"], "nonogram"),
        (["A B . / . . A / . . ."], "latin"),
        (["8 . 6 / . 5 . / 4 . ."], "magic"),
        (["8 . . / . 5 . / . 9 ."], "magic"),
        (["1 . . / . 2 . / . . .", "--sum", "6"], "magic"),
    ],
)
@pytest.mark.parametrize("verb", ["solve", "check"])
def test_a_command_finds_the_family(verb, arguments, family):
    found, named = (loshu(*words, *arguments, "--json") for words in ([verb], [family, verb]))
    assert (objects(found), found.returncode) == (objects(named), named.returncode)
    assert f"family {family}" in found.stderr


@pytest.mark.parametrize("size", [4, 6, 8, 9])
def test_a_latin_square_is_not_judged_by_boxes(size):
    for seed in range(12):
        text = latin.convert(
            [made.puzzle for made in latin.generate(1, size=size, seed=seed)], "line"
        )
        reopen = partial(Source.from_text, text)
        if sudoku.solve(text).solution:
            assert families.family_of(reopen, must_be_typical=True).name == "sudoku"
        else:
            with suppress(LoshuError):  # which asks for the family
                assert families.family_of(reopen, must_be_typical=True).name == "latin"


def test_boxes_that_may_not_be_meant(tmp_path):
    fits, breaks = "1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 .", "1 2 3 4 / 2 3 4 1 / 3 4 1 2 / 4 1 2 ."
    slip = ".1...3.8..3.4...92.6..925.3.9426.378.8..4..6..71839....58..47....6315.29129......"
    for text in (f"{fits}\n" * 8 + breaks, slip):
        done = loshu("check", stdin=text)
        assert (done.returncode, done.stdout) == (2, "")
        assert "no solution as a Sudoku, but one as a Latin square; name its" in done.stderr
    assert loshu("book", slip, "-o", tmp_path / "a.pdf").returncode == 2
    others = ["11" + "." * 79], [".1...3....4.4.3.2..5........326....."], [slip, "--box", "3x3"]
    for arguments in others:
        assert objects(loshu("solve", *arguments, "--json"))[0]["verdict"] == "none"


def test_a_pipe_has_a_family_too_and_a_doubt_is_refused():
    assert len(objects(loshu("solve", "--json", stdin="\n".join(LINES)))) == len(LINES)
    done = loshu("solve", "1 . . / . 2 . / . . .")
    assert done.returncode == 2
    assert "as latin or as magic" in done.stderr


@pytest.mark.parametrize(
    ("family", "argument", "owner"),
    [
        ("sudoku", EXAMPLES / "turtle.non", "nonogram"),
        ("sudoku", EXAMPLES / "tulip.xml", "nonogram"),
        ("sudoku", EXAMPLES / "stars.txt", "nonogram"),
        ("sudoku", "8 1 6 / 3 5 7 / 4 9 2", "magic"),
        ("nonogram", EXAMPLES / "collection.sdm", "sudoku"),
        ("nonogram", EXAMPLES / "classic.txt", "sudoku"),
        ("nonogram", EXAMPLES / "jigsaw.json", "sudoku"),
        ("magic", EXAMPLES / "collection.sdm", "sudoku"),
        ("magic", EXAMPLES / "classic.txt", "sudoku"),
        ("sudoku", "1 2 3 4 / 2 3 4 1 / 3 4 1 2 / 4 1 2 .", "latin"),
        ("latin", "8 1 6 / 3 5 7 / 4 9 2", "magic"),
    ],
)
def test_another_familys_input_gets_a_message(family, argument, owner):
    done = loshu(family, "check", argument)
    assert f"`loshu {owner} check`" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["1 2 3 4 / 3 4 1 2 / 2 1 4 3 / 4 3 2 5"], "as sudoku, r4c4"),
        ([EXAMPLES / "turtle.non", "--method", "auto"], "nonogram, which takes no --method"),
        ([EXAMPLES / "classic.txt", "--size", "9"], "sudoku, which takes no --size"),
    ],
)
def test_a_slip_does_not_make_it_another_family(arguments, cause):
    done = loshu("solve", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_foreign_extension_is_only_remarked_on(tmp_path):
    (path := tmp_path / "puzzle.sdk").write_text(sudoku.convert(LINES[0], "sdk"))
    done = loshu("latin", "solve", path)
    assert done.returncode == 0
    assert "`loshu sudoku solve`" in done.stderr
    piped = loshu("sudoku", "solve", stdin=(EXAMPLES / "turtle.non").read_text())
    assert "`loshu nonogram solve`" in piped.stderr


def test_redirected_input_is_not_overwritten(tmp_path):
    (path := tmp_path / "puzzles.txt").write_text(LINES[0])
    with path.open() as file:
        done = subprocess.run([*COMMAND, "solve", "-o", path], stdin=file, capture_output=True)
    assert (done.returncode, path.read_text()) == (2, LINES[0])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_named_pipe_is_opened_only_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "can't be read twice" in loshu("solve", pipe).stderr
    threading.Thread(target=pipe.write_text, args=["hello\n"], daemon=True).start()
    assert loshu("sudoku", "solve", pipe).returncode == 2


def test_convert_tells_one_puzzle_from_many():
    array = np.array([[int(mark) for mark in line.replace(".", "0")] for line in LINES])
    for one in (array[0], array[0].reshape(9, 9), textwrap.wrap(LINES[0], 9), list(LINES[0])):
        assert sudoku.convert(one, "line").split() == LINES[:1]
    for many in (array, LINES, iter(LINES), np.array(LINES, "S81"), pd.DataFrame(array)):
        assert sudoku.convert(many, "line").split() == LINES
    clues, pictures = ([[1], [2]], [[2], [1]]), [[[1, 0], [1, 1]], [[1, 1], [0, 1]]]
    assert nonogram.convert(clues, "json") == nonogram.convert(nonogram.Puzzle(*clues), "json")
    assert len(nonogram.convert(pictures, "json").splitlines()) == 2


def test_missing_values_and_other_families_squares():
    frame = pd.DataFrame(FOUR, dtype="Int64").replace(0, pd.NA)
    assert sudoku.solve(frame).solution == sudoku.solve({"puzzle": np.array(FOUR)}).solution
    assert magic.check(latin.transform(latin.build(3))).properties.names == ("semi-magic",)


def test_a_sections_options_are_its_attributes():
    section = book.Section(family="sudoku", count=2, grade="easy")
    assert (section.grade, section.size, replace(section, grade=None).grade) == ("easy", None, None)
    with pytest.raises(ValueError, match="a box is"):
        book.make(book.Recipe(sections=[replace(section, box=[2])]))


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("sudoku/generate", {"box": [2]}),
        ("sudoku/generate", {"box": "6x6"}),
        ("book", {"sections": [{"family": "sudoku", "count": 1, "box": "6x6"}]}),
        ("magic/solve", {"puzzle": {"puzzle": [[None] * 3] * 3}, "sum": 3 * 10**17}),
    ],
)
def test_options_do_not_get_round_the_workbenchs_limits(route, body):
    client = TestClient(server.application("localhost", 30), base_url="http://localhost")
    assert client.post(f"/api/{route}", json=body).status_code == 400


@pytest.mark.parametrize("library", SAMPLES, ids=lambda library: library.__name__)
def test_generate_never_falls_short_in_silence(library, monkeypatch):
    made = library.generate(10**9, seed=1, timeout=0)
    with pytest.warns(RuntimeWarning, match="time ran out with"):
        assert len(list(made)) == made.found
    assert made.timed_out
    assert len(list(whole := library.generate(2, seed=1))) == 2
    assert not whole.timed_out
    monkeypatch.setattr(sequence, "PATIENCE_SECONDS", 0)
    with pytest.raises(OutOfTime, match="time ran out with"):
        list(library.generate(10**9, seed=1))


def test_generate_raises_when_there_are_no_more():
    with pytest.raises(IllegalError, match="different puzzles of this kind"):
        list(latin.generate(1000, size=3, seed=1))
