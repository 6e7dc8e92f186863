"""What Windows and macOS do differently, as far as it can be staged here."""

import contextlib
import io
import shlex
import subprocess
import sys

import interface
import pytest
from support import COMMAND, EXAMPLES, loshu, objects

from loshu.cli import app

FOUR = "1..4.4.221.3...1"
SPAWNING = """
import multiprocessing, os
from loshu import games, latin, nonogram, sudoku

vars(os).pop("fork", None)

def work(puzzle):
    made = list(nonogram.generate(40, size=10, seed=1, jobs=2))
    return sudoku.explain(puzzle), made, latin.census(6, jobs=2), games.solve(games.Nim(1, 2))

if __name__ == "__main__":
    puzzles = [made.puzzle for made in sudoku.generate(2, seed=1, grade="hard")]
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        print(pool.map(work, puzzles) == list(map(work, puzzles)))
"""


def test_jobs_and_results_need_no_fork(tmp_path):
    (script := tmp_path / "script.py").write_text(SPAWNING)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("True\n", "")


def on_cp1252(*words):
    console = io.TextIOWrapper(data := io.BytesIO(), "cp1252", write_through=True)
    with contextlib.redirect_stdout(console), contextlib.suppress(SystemExit):
        app.run(list(words))
    return data.getvalue().decode("cp1252")


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_every_command_survives_a_cp1252_console(lang, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    for line in interface.COMMANDS:
        text = on_cp1252(*shlex.split(line), "--lang", lang)
        # A question mark is what is left of a character that the console lacks.
        assert "?" not in text or "explain" in line or "hint" in line, line
        assert text or line.endswith(" 123"), line


def test_every_help_has_an_example_and_survives_it_too():
    headings = {heading for heading, _words in interface.flags()}
    for name in [each.removeprefix("flags of ") for each in headings if each.startswith("flags")]:
        text = " ".join(on_cp1252(*name.split()[1:], "--help").split())
        assert "Usage" in text
        assert f"verbs of {name}" in headings or f"Example: {name}" in text, name


@pytest.mark.parametrize(
    "pattern", ["*.sdm", "top*", "top?.sdm", "*.s*", "[x]/*", "[x]/*.*", "[x]/t?p?.sd?", "*/*"]
)
def test_wildcards_that_no_shell_expanded(pattern, tmp_path):
    for folder in (tmp_path, tmp_path / "[x]"):
        folder.mkdir(exist_ok=True)
        (folder / "top2.sdm").write_text("11" + "." * 14)
        (folder / "top1.sdm").write_text(FOUR)
    for command in ("solve", "sudoku solve"):
        answers = objects(loshu(*command.split(), pattern, "--json", cwd=tmp_path))
        assert [answer["verdict"] for answer in answers] == ["unique", "none"]


def test_a_wildcard_protects_its_files_and_serves_every_list_of_files(tmp_path):
    (tmp_path / "a.sdm").write_text(FOUR)
    done = loshu("sudoku", "solve", "*.sdm", "-o", "a.sdm", cwd=tmp_path)
    assert "also an input" in done.stderr
    assert loshu("book", "*.sdm", "-o", "b.pdf", cwd=tmp_path).returncode == 0
    done = loshu("sudoku", "generate", "--exclude", "*.sdk", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "loshu: *.sdk: no file matches this pattern\n")


def test_a_pattern_with_no_match_is_no_picture(tmp_path):
    done = loshu("nonogram", "solve", "cat*", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "loshu: cat*: no file matches this pattern\n")


def test_a_link_without_its_scheme_is_no_pattern():
    done = loshu("sudoku", "convert", "pzv.jp/p.html?sudoku/4/4/1k2h3k4", "--to", "line")
    assert done.stdout == "1.....2..3.....4\n"


@pytest.mark.parametrize("blank", "*?")
def test_a_puzzles_blanks_are_no_wildcards(blank, tmp_path):
    for text in (FOUR, "1..4/.4.2/21.3/...1"):
        done = loshu("sudoku", "solve", text.replace(".", blank), "--json", cwd=tmp_path)
        assert objects(done)[0]["verdict"] == "unique"
    (tmp_path / "sixteen-long.txt").write_text(FOUR)
    assert (
        objects(loshu("sudoku", "count", blank * 16, "--json", cwd=tmp_path))[0]["count"] == "288"
    )


@pytest.mark.parametrize("text", ["." * 16, "..../" * 3 + "....", ". . . ./" * 3 + ". . . ."])
def test_an_empty_grid_is_no_folder(text):
    assert objects(loshu("sudoku", "count", text, "--json"))[0]["count"] == "288"


def test_piped_output_is_utf8_by_default(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")  # which Windows ignores
    done = subprocess.run([*COMMAND, "sudoku", "solve", FOUR, "Ω.txt"], capture_output=True)
    assert "Ω.txt" in done.stderr.decode()
    done = subprocess.run([*COMMAND, "sudoku", "show", FOUR], capture_output=True)
    assert "┌" in done.stdout.decode()
