"""Nonograms from screenshots and scans."""

import io
import random

import pytest
import screens
from PIL import Image, ImageDraw
from support import ROOT, loshu, objects

from loshu import LimitError, LoshuError, draw, nonogram
from loshu.nonogram.scans import layout
from loshu.photo import lattices


def made(seed, size=15):
    puzzle = next(nonogram.generate(size=size, theme="abstract", seed=seed)).puzzle
    return puzzle.changed(solution=nonogram.solve(puzzle).solution)


def drawn(puzzle):
    return Image.open(io.BytesIO(draw.picture(puzzle.figure(), "png"))).convert("RGB")


def clues(puzzle):
    return puzzle.rows, puzzle.columns


@pytest.mark.parametrize("seed", range(12))
def test_a_screenshot_or_a_scan_is_read_exactly(seed):
    puzzle, is_scan = made(seed, [5, (20, 10), 15, (10, 15)][seed % 4]), seed % 3 == 0
    image = screens.nonogram(puzzle, seed, is_plain=is_scan)
    found = nonogram.scan(screens.scanned(image, random.Random(seed)) if is_scan else image)
    assert clues(found) == clues(puzzle)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.long
def test_a_page_may_lie_any_way(turns):
    puzzle = made(turns, (12, 10))
    assert clues(nonogram.scan(drawn(puzzle).rotate(90 * turns, expand=True))) == clues(puzzle)


def test_a_grid_over_the_limit_is_refused_before_any_other_is_sought(monkeypatch):
    monkeypatch.setattr(layout, "MAX_SCANNED_SIDE", 10)
    find = lattices.find

    def first_only(*arguments, **keys):
        yield next(find(*arguments, **keys))
        pytest.fail("the search went on")

    monkeypatch.setattr(lattices, "find", first_only)
    with pytest.raises(LimitError, match="10 cells a side"):
        nonogram.scan(drawn(made(1)))


def test_a_clear_misprint_stays_as_printed():
    puzzle = made(2)
    misprint = nonogram.Puzzle(
        [[puzzle.rows[0][0].length % 9 + 1, *puzzle.rows[0][1:]], *puzzle.rows[1:]], puzzle.columns
    )
    found = nonogram.scan(drawn(misprint))
    assert (clues(found), found.doubtful) == (clues(misprint), ())
    assert nonogram.solve(found).verdict == "none"


@pytest.mark.long
def test_the_totals_choose_between_close_readings():
    right = nonogram.parse("\n".join(["########..", "#########.", *["##########"] * 3]))
    wrong = nonogram.Puzzle([[3], *right.rows[1:]], right.columns)
    readings = [nonogram.scan(Image.blend(drawn(wrong), drawn(right), n / 16)) for n in range(11)]
    mended = next(each for each in readings if clues(each) == clues(right))
    assert (clues(readings[0]), mended.doubtful) == (clues(wrong), ("r1",))


def test_a_blot_is_doubtful(tmp_path):
    puzzle = nonogram.parse("\n".join(["##########"] * 5))
    pen, cell = ImageDraw.Draw(image := drawn(puzzle)), image.width / 11.5
    pen.ellipse((0.3 * cell, 3.4 * cell, 1.15 * cell, 4.1 * cell), "black")
    image.save(path := tmp_path / "blot.png")
    (result,) = objects(loshu("nonogram", "solve", path, "--json"))
    assert (result["verdict"] == "none", "r3" in result["doubtful"]) == (False, True)


def test_a_board_that_is_cut_off_gets_no_verdict():
    image = drawn(made(1))
    found = nonogram.scan(image.crop((0, 0, image.width * 0.8, image.height)))
    assert (nonogram.solve(found).verdict, "r1" in found.doubtful) == ("unknown", True)


def test_the_command_gives_the_stored_puzzle():
    (record,) = objects(loshu("nonogram", "scan", ROOT / "examples" / "scan.png", "--json"))
    assert (record["doubtful"], nonogram.solve(record).verdict) == ([], "unique")


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (lambda: ROOT / "examples" / "kite.png", "from-image"),
        (lambda: ROOT / "examples" / "photo.jpg", "no clues"),
        (lambda: drawn(next(nonogram.read(ROOT / "examples" / "tulip.xml"))), "colours"),
    ],
)
@pytest.mark.long
def test_what_is_not_a_black_and_white_nonogram_is_refused(image, cause):
    with pytest.raises(LoshuError, match=cause):
        nonogram.scan(image())


@pytest.mark.parametrize("given", [0, 1, None])
def test_given_cells_are_not_read_and_so_withhold_multiple(given):
    rows = [[0] * 10 for _row in range(10)]
    rows[0][0] = rows[1][1] = 1  # these two can swap
    for r in range(3, 10):
        rows[r][3 : r + 1] = [1] * (r - 2)
    givens = [[given] + [None] * 9] + [[None] * 10] * 9
    result = nonogram.solve(
        nonogram.scan(drawn(nonogram.Puzzle.from_picture(rows).changed(entries=givens)))
    )
    assert result.verdict == ("multiple" if given is None else "unknown")
