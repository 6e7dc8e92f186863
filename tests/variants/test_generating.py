"""Generated variants are unique, have their grade, and look like published ones."""

import json

import pypdf
import pytest
import variants_oracle as oracle
from support import loshu, objects

from loshu import IllegalError, LimitError, UnsupportedError, latin, sudoku

TYPES = {
    "killer": {"cage"},
    "thermo": {"thermo"},
    "arrow": {"arrow"},
    "kropki": {"difference", "ratio"},
    "xv": {"xv"},
    "sandwich": {"sandwich"},
    "odd-even": {"odd", "even"},
    "windoku": {"extra-region"},
    "anti-knight": {"anti-knight"},
    "jigsaw": {"regions"},
    "killer,thermo": {"cage", "thermo"},
    "jigsaw+arrow": {"regions", "arrow"},
    "calcudoku": {"arithmetic"},
    "futoshiki": {"greater"},
    "skyscrapers": {"skyscraper"},
}


def library(variant):
    return latin if variant in ("calcudoku", "futoshiki", "skyscrapers") else sudoku


def is_connected(cells):
    reached = cells[:1]
    for r, c in reached:
        reached += [x for x in cells if abs(x[0] - r) + abs(x[1] - c) == 1 and x not in reached]
    return len(reached) == len(cells)


HARDER = [pytest.param(grade, marks=pytest.mark.long) for grade in ("hard", "expert")]


@pytest.mark.parametrize("variant", TYPES)
@pytest.mark.parametrize("grade", [None, "easy", "medium", *HARDER])
def test_a_variant_is_unique_and_has_its_grade(variant, grade):
    family = library(variant)
    (made,) = family.generate(variant=variant, grade=grade, seed=1)
    puzzle, record = made.puzzle, json.loads(json.dumps(made.to_json()))
    assert {rule.type for rule in puzzle.rules} - {"boxes", "unmarked"} == TYPES[variant]
    assert family.solve(puzzle, method="sat").solution == puzzle.solution
    assert made.id == family.puzzle_id(puzzle)
    assert made.grade == grade
    assert not grade or family.rate(puzzle).rating == made.rating
    grid = oracle.as_dict(puzzle.solution)
    assert all(
        oracle.obeys(r, grid, record["rules"]) for r in record["rules"] if r["type"] != "regions"
    )
    if cages := [
        list(map(oracle.at, r["cells"]))
        for r in record["rules"]
        if r["type"] in ("cage", "arithmetic")
    ]:
        assert not puzzle.board.clues()
        assert sorted(cell for cage in cages for cell in cage) == sorted(grid)
        assert all(2 <= len(cage) <= 5 and is_connected(cage) for cage in cages)
    if "jigsaw" in variant:
        labels = oracle.as_dict(record["rules"][0]["grid"])
        assert all(
            is_connected([cell for cell in labels if labels[cell] == n]) for n in range(1, 10)
        )
    else:
        assert family.solve(puzzle.givens).verdict == "multiple", "it does not need its variant"


@pytest.mark.parametrize(
    ("variant", "size"), [("killer", 6), ("jigsaw", 7), ("thermo", 12), ("calcudoku", 9)]
)
def test_other_sizes(variant, size):
    (made,) = library(variant).generate(variant=variant, size=size, seed=1)
    assert library(variant).solve(made.puzzle).solution == made.puzzle.solution
    assert made.puzzle.size == size


def test_a_seed_gives_the_same_puzzles_with_any_jobs_and_kernel(monkeypatch):
    def ids(**options):
        return [made.id for made in sudoku.generate(2, variant="killer", size=6, seed=7, **options)]

    pinned = ["e5394c2c86b575176bf73db9", "74ee1b50a9ce3c02f4615c64"]
    assert ids() == ids(jobs=2) == pinned
    monkeypatch.setenv("LOSHU_KERNEL", "portable")
    assert ids() == pinned
    first = next(sudoku.generate(variant="killer", size=6, seed=7)).puzzle
    assert ids(exclude=[first])[0] == ids()[1]


def test_the_other_options_apply():
    (made,) = sudoku.generate(
        variant="thermo", symmetry="half-turn", clues="18-22", diagonal=True, seed=1
    )
    report = sudoku.check(made.puzzle)
    assert (report.verdict, report.rests_on) == ("unique", ("boxes", "diagonals", "thermo"))
    assert "half-turn" in report.symmetry
    assert 18 <= len(made.puzzle.board.clues()) <= 22
    (made,) = latin.generate(variant="futoshiki", minimal=True, seed=1)
    report = latin.check(made.puzzle)
    assert report.redundant == report.redundant_rules == ()
    (made,) = sudoku.generate(variant="killer", technique="innies-outies", seed=1)
    assert "innies-outies" in sudoku.rate(made.puzzle).techniques
    (made,) = latin.generate(size=7, grade="hard", seed=1)
    assert (made.puzzle.rules, latin.rate(made.puzzle).grade) == ((), "hard")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"variant": "killr"}, UnsupportedError, "is it killer"),
        ({"variant": "killer,calcudoku"}, IllegalError, "choose one"),
        ({"variant": "windoku", "size": 6}, IllegalError, "size 4, 9 or 16"),
        ({"variant": "jigsaw", "box": "3x3"}, IllegalError, "makes its own regions"),
        ({"variant": "xv", "size": 25}, LimitError, "up to size 16"),
        ({"variant": "xv", "pattern": "x" * 81}, IllegalError, "pattern"),
        ({"technique": "rule-of-45"}, IllegalError, "only a variant"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, error, cause):
    with pytest.raises(error, match=cause):
        list(sudoku.generate(seed=1, **options))


def test_the_command_never_prints_a_variant_as_a_bare_line():
    options = (
        "sudoku",
        "generate",
        "--variant",
        "thermo",
        "--variant",
        "xv",
        "--count",
        2,
        "--seed",
        1,
    )
    assert loshu(*options).stdout.count("Along a thermometer") == 2
    assert loshu(*options, "--to", "line").returncode == 2
    assert {rule["type"] for rule in objects(loshu(*options, "--json"))[0]["rules"]} == {
        "boxes",
        "thermo",
        "xv",
    }


def test_a_recipe_takes_variants_and_the_book_explains_them(tmp_path):
    recipe = tmp_path / "book.toml"
    recipe.write_text(
        'version = 1\ntitle = "Cages"\nseed = 1\n'
        '[[section]]\nfamily = "sudoku"\nvariant = "killer"\ngrade = "easy"\ncount = 2\n'
        '[[section]]\nfamily = "latin"\nvariant = ["futoshiki", "skyscrapers"]\ncount = 1\n'
    )
    assert loshu("book", recipe, "-o", tmp_path / "book.pdf").returncode == 0
    text = " ".join(
        " ".join(page.extract_text().split())
        for page in pypdf.PdfReader(tmp_path / "book.pdf").pages
    )
    for words in ("Killer Sudoku: easy", "The numbers in a cage differ", "hides lower ones"):
        assert words in text


@pytest.mark.parametrize("symmetry", [None, "half-turn"])
def test_a_minimal_variant_needs_every_given_and_every_line(symmetry):
    for made in sudoku.generate(
        3, variant="thermo", size=6, minimal=True, symmetry=symmetry, seed=1
    ):
        report = sudoku.check(made.puzzle)
        assert (report.redundant, report.redundant_rules) == ((), ())


def test_an_ungraded_variant_is_at_most_hard():
    *_, last = sudoku.generate(5, variant="anti-knight", seed=5)
    assert sudoku.rate(last.puzzle).rating <= 4.4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variant": "thermo", "technique": "rule-of-45"}, "thermo never needs rule-of-45"),
        ({"variant": "windoku", "technique": "bounds"}, "windoku never needs bounds"),
        ({"variant": "killer", "minimal": True, "clues": 5}, "can't be minimal"),
    ],
)
def test_a_request_that_no_variant_meets_is_refused(options, cause):
    with pytest.raises(IllegalError, match=cause):
        sudoku.generate(**options)
