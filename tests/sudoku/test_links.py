from urllib.parse import quote

import pytest

import loshu
from loshu import sudoku
from loshu.grid.formats import lzstring

# Our own puzzles, packed by another implementation of LZString.
JIGSAW = (
    "N4IgzglgXgpiBcAWANCALhNAbO8QHksBDgAkGRyEwXg3AiHZFQEMBXNACwHsAnBEAQQDs+dEABMI9AOZs+9LAGoEaD"
    "oxipxHCMIQBtLaABuM5QgCMqiHpiD4i5QF9kwe44e2Ausl1OQHGOIhSEACYvAywjeGCXd11vX38rAAYnZKiPZ3SvAG"
    "NLNBgOAAVLTIgsAFl6DgBrMG0AZmREVzd3dBY8gFs2dphcrngtJqA==="
)
KILLER = (
    "N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSTiBdZQiu86285qms9uy6kAQwDsALhADWfCGgAWAhAIwBXGKmEQANi"
    "pgYAxjzRx4hEJphqw+EACUAjAGFLIbgDceKhQhB2ilIkA="
)
ENDLESS = "IY18ZXTt/DFOS1b0c17Pd/wYUcSaWeRZVdTbXfQ408y62+x519z73/wMFDhI0WPETJU6TNlyZQA="

SITE = "https://www.f-puzzles.com/?load="


@pytest.mark.parametrize(
    "data", [JIGSAW, JIGSAW.replace("+", " "), quote(JIGSAW, safe="") + "&a=1"]
)
def test_a_link_keeps_its_rules_and_the_players_work(data):
    puzzle = sudoku.parse(SITE + data)
    assert (puzzle.credits.title, puzzle.credits.author) == ("Olá ✓ 🐢", "Ann")
    assert puzzle.rules == (
        sudoku.Regions(["AABB", "ACBB", "ACDD", "CCDD"]),
        sudoku.Diagonals("anti"),
    )
    assert (puzzle.givens[0][0], puzzle.givens[1][2], puzzle.entries[1][2]) == (1, None, 2)
    assert puzzle.candidates[3][3] == (3, 4)


def test_a_link_keeps_its_variant_rules():
    cage = loshu.rules.Cage(["r1c1"], 1)
    assert sudoku.parse(SITE + KILLER).rules[1:] == (cage, loshu.rules.AntiKnight())


def test_unpacking_has_a_limit(monkeypatch):
    assert lzstring.unpack(ENDLESS)[0] == "a" * 3000
    monkeypatch.setattr(lzstring, "MAX_LINK_CHARACTERS", 2999)
    with pytest.raises(loshu.LimitError):
        lzstring.unpack(ENDLESS)
