import runpy

import nonogram_oracle as oracle
import pytest
from support import ROOT

from loshu import nonogram


@pytest.fixture(scope="module")
def main():
    return runpy.run_path(str(ROOT / "scripts" / "find_extreme_nonograms.py"))["main"]


def test_the_search_finds_an_extreme_picture_that_its_seed_repeats(main, capsys):
    assert main(["--seed", "1", "--steps", "2000"]) == 0
    printed = capsys.readouterr().out
    puzzle = nonogram.parse(printed.splitlines()[-1].split('"')[1])
    assert puzzle.width * puzzle.height < 11 * 11
    assert oracle.solutions(puzzle.rows, puzzle.columns) == [puzzle.solution]
    assert nonogram.rate(puzzle).grade == "extreme"
    main(["--seed", "1", "--steps", "2000"])
    assert capsys.readouterr().out == printed


def test_the_stored_pictures_pass(main, capsys):
    assert main(["--check"]) == 0
    assert capsys.readouterr().out.count("unique and extreme") == 7


@pytest.mark.parametrize("pattern", ["#./.#", "##/#."], ids=["ambiguous", "easy"])
def test_another_picture_fails_the_check(main, capsys, monkeypatch, pattern):
    monkeypatch.setitem(main.__globals__, "PATTERNS", [pattern])
    assert main(["--check"]) == 1
    assert "FAILS" in capsys.readouterr().out
