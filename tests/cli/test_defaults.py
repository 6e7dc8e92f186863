"""With no options, a command can be repeated, drops nothing unsaid, and gives sound advice."""

import csv
import random
import re
import signal
import subprocess
import sys

import pytest
from sudoku_oracle import CLASSIC
from support import COMMAND, loshu, objects

from loshu import latin, magic, nonogram, sudoku
from loshu.core.deadline import watching


@pytest.mark.parametrize(
    "command",
    [
        "sudoku generate --count 3",
        "sudoku generate --size 6",
        "nonogram generate --size 6",
        "latin generate",
        "magic generate",
        "latin build 6 --random",
        "magic build 4 --random",
        "magic build 5 --random",
        f"sudoku transform {CLASSIC} --random",
        "latin transform 123/231/312 --random",
        "magic transform 816/357/492 --random",
        "magic census 4 --estimate --samples 200",
        "nonogram experiment --size 4 --density 0.5 --samples 5",
    ],
)
def test_a_random_result_states_its_seed(command):
    first = loshu(*command.split(), "--json")
    (seed,) = re.findall(r"--seed (\d+)", first.stderr)
    assert {record["seed"] for record in objects(first)} == {int(seed)}
    again = loshu(*command.split(), "--json", "--seed", seed)
    assert (again.stdout, again.stderr) == (first.stdout, "")


def test_only_what_is_random_has_a_seed(tmp_path):
    play = "game", "play", "nim", 1
    assert "--seed" in loshu(*play, "--opponent", "fallible").stderr
    assert "--seed" not in loshu(*play).stderr + loshu("sudoku", "generate", "--clues", 3).stderr
    resumed = "sudoku", "generate", "--resume", tmp_path / "journal"
    assert loshu(*resumed).stderr == loshu(*resumed).stderr != ""
    made = next(latin.generate())
    assert next(latin.generate(seed=made.seed)) == made


@pytest.mark.parametrize("family", ["sudoku", "nonogram"])
def test_convert_keeps_what_is_known_of_a_puzzle_or_says_so(family):
    text = loshu(family, "generate", "--grade", "easy", "--seed", 1, "--json")
    assert objects(loshu(family, "convert", "--json", stdin=text.stdout)) == objects(text)
    to = "line" if family == "sudoku" else "non"
    assert (
        "id, rating, seed, grade" in loshu(family, "convert", "--to", to, stdin=text.stdout).stderr
    )


def test_a_grade_becomes_the_level():
    text = loshu("sudoku", "generate", "--grade", "easy", "--seed", 1, "--json").stdout
    done = loshu("sudoku", "convert", "--to", "csv", stdin=text)
    assert next(csv.DictReader(done.stdout.splitlines()))["level"] == "easy"
    assert done.stderr.endswith("no room for: id, rating, seed\n")
    assert ",easy," in sudoku.convert(sudoku.parse(text), "csv")
    table = f"puzzle,difficulty,clues\n{CLASSIC},hard,30"
    assert "no room for: clues" in loshu("sudoku", "convert", "--to", "csv", stdin=table).stderr
    (both,) = objects(
        loshu("sudoku", "convert", "--json", stdin=f"puzzle,rating,grade\n{CLASSIC},3.4,hard")
    )
    assert (both["grade"], both["rating"]) == ("hard", "3.4")
    # Under other rules it is another puzzle, with another id and rating.
    other = loshu("sudoku", "convert", "--diagonal", "--json", stdin=text)
    assert "id" not in objects(other)[0]
    assert "id, rating" in other.stderr


@pytest.mark.parametrize(("family", "size"), [(sudoku, 9), (sudoku, 6), (latin, 5), (magic, 4)])
def test_a_full_grid_excludes_its_puzzles(family, size):
    first, second = family.generate(2, size=size, seed=1)
    grid = family.solve(first.puzzle).solution
    turned = family.Puzzle(list(zip(*grid[::-1], strict=True)) if size != 6 else grid[::-1])
    assert next(family.generate(size=size, seed=1, exclude=[turned])) == second


@pytest.mark.parametrize(
    ("wish", "exist"),
    [("sudoku --size 4", 36), ("latin --size 2", 1), ("magic --size 3 --minimal", 24)],
)
@pytest.mark.long
def test_a_request_for_more_than_exist(wish, exist):
    family, *options = wish.split()
    done = loshu(family, "generate", *options, "--count", 60, "--seed", 1, "--json")
    assert (done.returncode, len(done.stdout.splitlines())) == (2, exist)
    assert f"only {exist} different" in done.stderr
    assert "--timeout" not in done.stderr


def test_a_long_exclusion_is_no_shortage():
    earlier = [made.puzzle for made in sudoku.generate(6000, seed=1)]
    assert len(list(sudoku.generate(2, seed=1, exclude=earlier))) == 2


def test_only_puzzles_are_sent_to_book(tmp_path):
    pdf = "-o", tmp_path / "a.pdf"
    assert "loshu book" in loshu("sudoku", "show", CLASSIC, CLASSIC, *pdf).stderr
    for done in (
        loshu("game", "solve", "-", *pdf, stdin="nim 1 2\nnim 3\n"),
        loshu("sudoku", "check", CLASSIC, CLASSIC, *pdf),
    ):
        assert ("{index}" in done.stderr, "book" in done.stderr) == (True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_a_stop_in_the_middle_of_a_commit_waits_for_it(tmp_path):
    script = """
import os, pathlib, shutil, signal
from loshu.core.files import SafeFile

copy = shutil.copyfileobj
shutil.copyfileobj = lambda *files: (os.kill(os.getpid(), signal.SIGTERM), copy(*files))
SafeFile(pathlib.Path("a.txt")).write_whole(b"whole")
"""
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGTERM
    )
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.txt", "whole")]


@pytest.mark.parametrize(
    ("verb", "text"),
    [
        (sudoku.check, "." * 16),
        (latin.check, ". . / . ."),
        (magic.check, ". . . / . 5 . / . . ."),
        (nonogram.check, "#./.#"),
    ],
)
def test_the_verdict_comes_before_its_reasons(verb, text):
    family, news = sys.modules[".".join(verb.__module__.split(".")[:2])], []
    with watching(news=news.append):
        report = verb(family.parse(text))
    assert news == [report.verdict.sentence()]


# At 100 a side, the count reaches its greatest depth about as soon as its first line is due.
@pytest.mark.parametrize(
    ("verb", "side", "words"), [("check", 100, "Multiple: "), ("count", 50, "At least ")]
)
def test_a_hard_draft_is_answered_while_the_work_goes_on(verb, side, words):
    chance = random.Random(1)
    rows = ("".join(".#"[chance.random() < 0.2] for _ in range(side)) for _ in range(side))
    command = [*COMMAND, "nonogram", verb, "/".join(rows), "--timeout", "120"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        line, is_working = process.stderr.readline(), process.poll() is None
        process.kill()
    assert (line.startswith(words), is_working) == (True, True)
