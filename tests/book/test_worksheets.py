"""Worksheets for a class, and games on paper."""

import io
import json

import pytest
from pypdf import PdfReader
from support import EXAMPLES, loshu, objects

from loshu import LoshuError, book, games, nonogram, sudoku


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def sheet_of(*sections, versions=1, **keys):
    return book.worksheet(book.Recipe(sections=sections, seed=1, **keys), versions=versions)


@pytest.fixture
def six(tmp_path):
    grades = ["medium", "easy", "hard", "easy", "medium", "easy"]
    made = [next(sudoku.generate(grade=grade, seed=n)).puzzle for n, grade in enumerate(grades)]
    lines = ("".join(str(value or ".") for row in each.givens for value in row) for each in made)
    (tmp_path / "six.sdm").write_text("\n".join(lines))
    return tmp_path / "six.sdm", grades


def test_six_puzzles_fill_one_page_and_the_key_another(six, tmp_path):
    (said,) = objects(loshu("worksheet", six[0], "-o", tmp_path / "w.pdf", "--json"))
    sheet, key = texts((tmp_path / "w.pdf").read_bytes())
    assert "Name:" in sheet
    assert "every number once" in sheet
    assert key.startswith("Answers")
    assert sum(map(str.isdigit, key)) == 6 * 82 > 2 * sum(map(str.isdigit, sheet))
    assert [each["grade"] for each in said["puzzles"]] == six[1]


def test_each_version_has_other_puzzles_of_the_same_grades(six):
    made = sheet_of(book.Section(files=six[0], keep_order=True), versions=3)
    assert len({each["id"] for each in made.puzzles}) == 18
    assert [sudoku.rate(sudoku.parse(json.dumps(each))).grade for each in made.puzzles] == six[
        1
    ] * 3
    assert ["Name:" in page for page in texts(made.pdf)] == [True] * 3 + [False] * 3
    assert made.pdf == sheet_of(book.Section(files=six[0], keep_order=True), versions=3).pdf


def test_versions_of_games_keep_each_outcome():
    made = sheet_of(book.Section(family="game", game="northcott", count=6), versions=2)
    outcomes = [games.parse(each["position"]).outcome() for each in made.puzzles]
    assert outcomes[:6] == outcomes[6:]
    assert len({each["id"] for each in made.puzzles}) == 12
    assert texts(made.pdf)[2].count("White wins.") == outcomes[:6].count("win")


def test_large_puzzles_take_more_pages_and_every_family_has_its_rules():
    kinds = [{"family": "nonogram", "size": 25}, {"family": "magic"}, {"family": "latin"}]
    made = sheet_of(*(book.Section(count=2, **kind) for kind in kinds), lang="pt")
    pupils = [page for page in texts(made.pdf) if "Nome:" in page]
    assert len(pupils) > 1
    assert "diagonais" in " ".join(pupils)


def test_a_book_takes_positions_and_promises_no_single_solution(tmp_path):
    (tmp_path / "games.txt").write_text("nim 3 4 5\nkayles 7\nturtles UDUU\n")
    made = book.make(book.Recipe(sections=[book.Section(files=tmp_path / "games.txt")]))
    whole = " ".join(texts(made.pdf))
    assert "Take 2 from heap A, leaving 1." in whole
    assert "exactly one solution" not in whole


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"isbn": "9780306406157"}, "no cover"),
        ({"versions": 0}, "versions"),
        ({"versions": 10**6}, "limit"),
    ],
)
def test_what_a_worksheet_cannot_be_is_refused(keys, cause):
    with pytest.raises(LoshuError, match=cause):
        sheet_of(book.Section(files=EXAMPLES / "classic.txt"), **keys)


def test_a_puzzle_with_two_solutions_is_refused(tmp_path):
    (tmp_path / "open.txt").write_text("......2..3.....4")
    assert loshu("worksheet", "open.txt", cwd=tmp_path).returncode
    assert not list(tmp_path.glob("*.pdf"))


def hardest(library, record):
    steps = library.explain(library.parse(json.dumps(record))).steps
    return max((step.row for step in steps), key=lambda row: row.rating).rating


@pytest.mark.parametrize("technique", ["skyscraper", "two-string-kite", "x-wing", "claiming"])
def test_each_version_needs_the_same_hardest_technique(technique, tmp_path):
    (own,) = sudoku.generate(technique=technique, seed=1)
    (tmp_path / "own.json").write_text(json.dumps(own.to_json()))
    for record in sheet_of(book.Section(files=tmp_path / "own.json"), versions=4).puzzles:
        steps = sudoku.explain(sudoku.parse(json.dumps(record))).steps
        assert max(steps, key=lambda step: step.row.rating).technique == technique
        assert record["grade"] == own.grade


@pytest.mark.parametrize(
    ("library", "keys"),
    [
        (sudoku, {"family": "sudoku", "grade": "hard"}),
        (nonogram, {"family": "nonogram", "size": 8}),
    ],
)
def test_so_do_the_versions_of_a_generated_section(library, keys):
    section = book.Section(count=3, **keys)
    made = sheet_of(section, versions=3)
    needed = [hardest(library, record) for record in made.puzzles]
    assert needed == needed[:3] * 3
    assert made.puzzles[:3] == sheet_of(section).puzzles


@pytest.mark.parametrize("verb", ["book", "worksheet"])
@pytest.mark.parametrize(("keep", "said"), [("false", "changed: r"), ("true", "given: r")])
def test_the_repair_of_a_picture_is_reported(verb, keep, said, tmp_path):
    (tmp_path / "open.txt").write_text("#....\n.#...\n.....\n...##\n...##")
    (tmp_path / "fine.txt").write_text("#####\n#...#\n#...#\n#...#\n#####")
    keys = f'pictures = ["open.txt", "fine.txt"]\nkeep_picture = {keep}'
    (tmp_path / "r.toml").write_text(f"version = 2\n[[section]]\n{keys}")
    done = loshu(verb, "r.toml", "--json", cwd=tmp_path)
    (repair,) = json.loads(done.stdout)["repaired"]
    assert all(part in repair for part in ("open.txt", said))
    assert repair in " ".join(done.stderr.split())
