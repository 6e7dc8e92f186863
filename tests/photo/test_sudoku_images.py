"""Sudoku from photographs and screenshots."""

import csv
import io
import json
import random
import subprocess
import sys

import numpy as np
import pytest
import screens
from PIL import Image, ImageChops, ImageDraw
from support import ROOT, loshu, objects

from loshu import LimitError, LoshuError, draw, latin, sudoku
from loshu.core.cell import Cell
from loshu.photo.readings import likeliest_first

PHOTO = ROOT / "examples" / "photo.jpg"


def made(seed, size=9, **options):
    return next(sudoku.generate(size=size, seed=seed, **options)).puzzle


def blanks(puzzle):
    answer = sudoku.solve(puzzle).solution
    places = np.ndindex(puzzle.size, puzzle.size)
    return [(r, c, answer[r][c]) for r, c in places if not puzzle.givens[r][c]]


def changed(puzzle, row, column, value):
    rows = [list(each) for each in puzzle.givens]
    rows[row][column] = value
    return sudoku.Puzzle(rows)


def drawn(puzzle):
    """Loshu's own picture, which has no margin to speak of."""
    return Image.open(io.BytesIO(draw.picture(puzzle.figure(), "png"))).convert("RGB")


@pytest.mark.parametrize("seed", range(12))
def test_a_screenshot_is_read_exactly(seed):
    puzzle = made(seed, 9 if seed % 4 else 6)
    found = sudoku.from_image(screens.sudoku(puzzle, seed))
    assert (found.givens, found.rules, found.entries) == (puzzle.givens, puzzle.rules, None)


@pytest.mark.parametrize("turns", range(4))
def test_a_photograph_is_read_at_any_quarter_turn(turns):
    puzzle = made(turns)
    photo = screens.photographed(screens.sudoku(puzzle, turns, is_plain=True), random.Random(turns))
    found = sudoku.from_image(screens.saved(photo.rotate(90 * turns, expand=True), "JPEG"))
    assert found.givens == puzzle.givens


@pytest.mark.parametrize("box", ["2x3", "3x2"])
def test_the_heavy_lines_give_the_boxes(box):
    puzzle = made(1, 6, box=box)
    assert sudoku.from_image(drawn(puzzle)).rules == puzzle.rules


@pytest.mark.parametrize("seed", range(6))
def test_a_players_digits_are_entries(seed):
    puzzle = made(seed)
    entries = random.Random(seed).sample(blanks(puzzle), 1 + 9 * seed)
    found = sudoku.from_image(screens.sudoku(puzzle, seed, entries=entries))
    assert found.givens == puzzle.givens
    assert all(
        found.entries[r][c] == n and str(Cell(r, c)) in found.doubtful for r, c, n in entries
    )


def test_entries_may_differ_in_weight_alone():
    puzzle = made(2)
    entries = blanks(puzzle)[::3]
    image = screens.sudoku(puzzle, 1, fonts=["notosbo"], is_plain=True)
    thin = screens.sudoku(puzzle, 1, fonts=["notos"], entries=entries, is_plain=True)
    bare = screens.sudoku(puzzle, 1, fonts=["notos"], is_plain=True)
    image.paste("black", mask=ImageChops.difference(thin, bare).convert("L"))
    assert sudoku.from_image(image).givens == puzzle.givens


@pytest.mark.parametrize(
    ("variant", "sign"),
    [("jigsaw", "heavy lines"), *((v, "markings") for v in ("anti-knight", "windoku", "sandwich"))],
)
def test_a_variant_gets_no_verdict_as_a_plain_sudoku(variant, sign):
    result = sudoku.solve(sudoku.from_image(drawn(made(2, variant=variant, grade="easy"))))
    assert (result.verdict, sign in result.unread[0]) == ("unknown", True)


def test_a_pictures_diagonals_withhold_the_verdict_until_they_are_given(tmp_path):
    loshu("sudoku", "show", PHOTO.with_name("diagonal.json"), "-o", path := tmp_path / "d.png")
    done = loshu("sudoku", "solve", path, "--json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (2, "unknown")
    (result,) = objects(loshu("sudoku", "solve", path, "--json", "--diagonal"))
    assert (result["verdict"], result.get("unread")) == ("unique", None)


def test_a_latin_square_is_not_called_a_sudoku_with_no_solution():
    result = sudoku.solve(sudoku.from_image(drawn(next(latin.generate(size=6, seed=1)).puzzle)))
    assert (result.verdict, "boxes" in result.unread[0]) == ("unknown", True)


@pytest.mark.long
def test_a_book_takes_no_doubtful_puzzle(tmp_path):
    puzzle, path = made(2), tmp_path / "played.png"
    screens.sudoku(puzzle, 1, entries=blanks(puzzle)[:5]).save(path)
    assert "doubtful in the image" in loshu("book", path, "-o", tmp_path / "a.pdf").stderr
    assert not (tmp_path / "a.pdf").exists()


def test_handwriting_in_black_is_no_clue():
    puzzle, chance = made(3), random.Random(1)
    pen, cell = ImageDraw.Draw(image := drawn(puzzle)), image.width / 9.3
    strokes = {
        1: [(0.35, 0.45), (0.58, 0.22), (0.5, 0.8)],
        4: [(0.45, 0.2), (0.28, 0.58), (0.75, 0.55), (0.6, 0.56), (0.65, 0.35), (0.55, 0.82)],
        7: [(0.27, 0.28), (0.72, 0.22), (0.45, 0.82), (0.57, 0.53), (0.35, 0.55), (0.75, 0.5)],
    }
    written = [each for each in blanks(puzzle) if each[2] in strokes]
    for r, c, n in written:
        line = [(c + x + 0.15 + chance.gauss(0, 0.02), r + y + 0.15) for x, y in strokes[n]]
        pen.line([(x * cell, y * cell) for x, y in line], "black", round(cell / 24), "curve")
    found = sudoku.from_image(image)
    assert found.givens == puzzle.givens
    assert {str(Cell(r, c)) for r, c, _n in written} <= {*found.doubtful}


def test_a_clear_misprint_stays_as_printed():
    puzzle = made(5)
    row, column, _right = blanks(puzzle)[0]
    clash = next(filter(None, puzzle.givens[row]))
    found = sudoku.from_image(drawn(misprint := changed(puzzle, row, column, clash)))
    assert (found.givens, found.doubtful) == (misprint.givens, ())
    assert sudoku.solve(found).verdict == "none"


def test_a_verdict_on_a_doubtful_reading_is_unknown_and_names_the_cells(tmp_path):
    image = drawn(made(5))  # every clue is needed, and the top row's are cut off
    image.crop((0, image.height // 10, *image.size)).save(path := tmp_path / "cut.png")
    (record,) = objects(loshu("sudoku", "from-image", path, "--json"))
    assert {f"r1c{n}" for n in range(1, 10)} <= {*record["doubtful"]}
    for given in (path, json.dumps(record)):
        (result,) = objects(loshu("sudoku", "solve", given, "--json"))
        assert (result["verdict"], result["verdict_as_read"]) == ("unknown", "multiple")
        assert result["doubtful"] == record["doubtful"]
    assert "r1c9" in loshu("sudoku", "check", path).stderr
    assert "r1c9" in loshu("sudoku", "from-image", path, "--to", "line").stderr
    assert loshu("sudoku", "solve", path, "--ignore-unread").stdout.count("Multiple")


@pytest.mark.long
def test_the_rules_choose_between_close_readings():
    puzzle = made(5)
    row, column = next((r, c) for r, c in np.ndindex(9, 9) if puzzle.givens[r][c] == 8)
    wrong = drawn(changed(puzzle, row, column, 3))
    assert sudoku.solve(changed(puzzle, row, column, 3)).verdict == "none"
    readings = [sudoku.from_image(Image.blend(wrong, drawn(puzzle), n / 20)) for n in range(13)]
    mended = next(each for each in readings if each.givens == puzzle.givens)
    assert (readings[0].givens[row][column], mended.doubtful) == (3, (str(Cell(row, column)),))


def test_readings_come_once_each_and_cheapest_first():
    places = [[(0, "a"), (1.0, "b"), (2.5, "c")], [(0, "x")], [(0, "p"), (2.0, "q"), (6.5, "r")]]
    every = [
        (a + b + c, [x, y, z]) for a, x in places[0] for b, y in places[1] for c, z in places[2]
    ]
    assert list(likeliest_first(places)) == sorted(each for each in every if each[0] <= 7)


@pytest.mark.parametrize("verb", ["solve", "check", "hint", "rate", "explain", "count", "show"])
def test_an_image_is_input_to_any_verb(verb):
    line = sudoku.convert(sudoku.from_image(PHOTO), "line").strip()
    assert loshu("sudoku", verb, PHOTO).stdout == loshu("sudoku", verb, line).stdout != ""


@pytest.mark.long
def test_the_family_of_an_image_is_found():
    for name in ("photo.jpg", "scan.png"):
        assert objects(loshu("solve", PHOTO.with_name(name), "--json"))[0]["verdict"] == "unique"


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (lambda: Image.new("RGB", (640, 480), "white"), "no grid"),
        (lambda: Image.new("RGB", (1, 1)), "no grid"),
        (lambda: Image.new("RGB", (5000, 2)), "no grid"),
        (lambda: Image.effect_noise((500, 500), 60), "no grid"),
        (lambda: drawn(sudoku.Puzzle([[0] * 9] * 9)), "no printed digits"),
        (lambda: drawn(made(1, 12)), "about 12x12"),
        (lambda: drawn(made(1, 8)), "about 8x8"),
        (lambda: PHOTO.read_bytes()[:3000], "damaged"),
    ],
)
def test_a_picture_with_no_sudoku_is_a_clear_error(image, cause):
    with pytest.raises(LoshuError, match=cause):
        sudoku.from_image(image())


def test_other_files_are_named(tmp_path):
    (path := tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    assert "save the picture as JPEG" in loshu("sudoku", "solve", path).stderr
    assert "not an image" in loshu("sudoku", "from-image", PHOTO.with_name("six.txt")).stderr
    with pytest.raises(LimitError, match="pixels"):
        sudoku.from_image(screens.saved(Image.new("1", (9000, 9000))))


def test_without_opencv_the_message_says_what_to_install():
    code = "import sys; sys.modules['cv2'] = None; from loshu.cli import main; main()"
    command = [sys.executable, "-c", code, "sudoku", "solve", PHOTO]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "extra `photo`" in done.stderr) == (2, True)


def test_the_networks_are_small():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "src").rglob("*.npz")) < 10**6


@pytest.mark.long
def test_the_corpus_of_photographs(corpus):
    exact = []
    with (corpus / "photos" / "expected.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            found = sudoku.from_image(corpus / "photos" / row["file"])
            wrong = np.argwhere(np.not_equal(found.givens, sudoku.parse(row["clues"]).givens))
            assert {str(Cell(*cell)) for cell in wrong} <= {*found.doubtful}, row["file"]
            exact.append(not len(wrong))
    assert np.mean(exact) >= 0.97
