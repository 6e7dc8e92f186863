"""Rating and generating in runs must give what one puzzle at a time gives."""

import json

import pytest
import sudoku_oracle as oracle
from support import loshu, objects

from loshu import sudoku
from loshu.core.deadline import Deadline
from loshu.core.stored import to_line
from loshu.grid.explaining import rating
from loshu.steps.rating import BANDS
from loshu.sudoku.explaining.rating import rate_pack
from loshu.sudoku.pack import Pack


@pytest.fixture(scope="module")
def puzzles():
    made = [each.puzzle for each in sudoku.generate(100, seed=3)]
    odd = [sudoku.parse(text) for text in (oracle.TWO, "11" + "." * 79)]
    return [*made[:50], *odd, sudoku.Puzzle(made[0].solution), *made[50:]]


def pack_of(puzzles):
    return Pack(bytearray(b"".join(puzzle.board.givens for puzzle in puzzles)))


def test_a_pack_is_rated_as_its_puzzles_are(puzzles):
    assert rate_pack(pack_of(puzzles), BANDS, None) == list(map(sudoku.rate, puzzles))


def test_a_timeout_is_for_each_puzzle_of_a_pack(puzzles):
    for puzzle, found in zip(puzzles, rate_pack(pack_of(puzzles), BANDS, 0), strict=True):
        right = sudoku.rate(puzzle)
        assert found.timed_out if (right.rating or 0) >= 6.5 else found == right


@pytest.mark.parametrize("ceiling", [1.5, 1.7, 2.5, 2.6, 4.4, 4.5, 6.5, 7.0])
def test_a_ceiling_gives_up_only_above_it(puzzles, ceiling):
    givens = [puzzle.board.givens for puzzle in puzzles[:50]]
    tallies = (rating.classic_tallies(givens, Deadline(), most) for most in (ceiling, 100))
    for found, right in zip(*tallies, strict=True):
        assert found == right or (found is None and rating.rating_of(right) > ceiling)


@pytest.mark.parametrize("ceiling", [6.6, 6.8, 7.0, 7.1, 7.2])
def test_a_firm_ceiling_stops_at_a_long_chain(puzzles, ceiling):
    givens = [puzzle.board.givens for puzzle in puzzles[:50]]
    tallies = rating.classic_tallies(givens, Deadline())
    below = [tally if rating.rating_of(tally) <= ceiling else None for tally in tallies]
    assert rating.classic_tallies(givens, Deadline(), ceiling, is_firm=True) == below


def test_a_plain_line_is_parsed_as_the_full_reader_does(puzzles):
    lines = [sudoku.convert(puzzle, "line").strip() for puzzle in puzzles]
    for text in [*lines, *(line.replace(".", "0") for line in lines), "." * 81, "9" + "0" * 80]:
        assert sudoku.parse(text).to_json() == sudoku.parse(text + "\n").to_json()


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_rates_lines_in_order(puzzles, tmp_path, jobs):
    lines = [sudoku.convert(puzzle, "line") for puzzle in puzzles]
    text = "".join([*lines[:70], "12345" * 16 + "\n", *lines[70:]])
    done = loshu("sudoku", "rate", "-", "--jobs", jobs, "-o", tmp_path / "all.json", stdin=text)
    records = json.loads((tmp_path / "all.json").read_text())
    assert [record.pop("index") for record in records] == list(range(1, len(puzzles) + 2))
    assert (done.returncode, records.pop(70)["line"]) == (2, 71)
    assert records == [json.loads(to_line(sudoku.rate(puzzle).to_json())) for puzzle in puzzles]


@pytest.mark.parametrize("wishes", [{"count": 600}, {"count": 40, "grade": "hard"}])
def test_the_command_writes_the_puzzles_of_the_library(wishes, tmp_path):
    made = list(sudoku.generate(seed=2, jobs=1, **wishes))
    command = ["sudoku", "generate", "--seed", 2, *(f"--{k}={v}" for k, v in wishes.items())]
    assert loshu(*command).stdout == "".join(sudoku.convert(m.puzzle, "line") for m in made)
    done = loshu(*command, "--json", "--jobs", 2)
    records = ({"index": index} | each.to_json() for index, each in enumerate(made, 1))
    assert done.stdout.splitlines() == list(map(to_line, records))
    loshu(*command, "-o", tmp_path / "all.json")
    assert json.loads((tmp_path / "all.json").read_text()) == objects(done)
