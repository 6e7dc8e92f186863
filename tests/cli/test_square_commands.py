import pytest
from support import loshu, objects

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
TEXT = "8 1 6 / 3 5 7 / 4 9 2"


def answer(*arguments, status=0, **settings):
    done = loshu(*arguments, "--json", **settings)
    assert done.returncode == status, done.stderr
    (record,) = objects(done)
    return record


def test_build():
    record = answer("magic", "build", 3, "--steps")
    assert (record["grid"], record["steps"][1]["place"]) == (LO_SHU, [{"cell": "r3c3", "value": 2}])
    assert "share a cell" in answer("magic", "build", 2, status=2)["error"]
    assert answer("latin", "build", 2)["grid"] == [[1, 2], [2, 1]]


@pytest.mark.parametrize("family", ["magic", "latin"])
@pytest.mark.parametrize("to", ["text", "grid", "line", "csv", "json"])
def test_what_is_built_reads_back(family, to):
    built = loshu(
        family,
        "build",
        10,
        "--seed",
        1,
        "--to",
        to,
        encoding="ascii" if family == "latin" else "utf-8",
    )
    grid = answer(family, "build", 10, "--seed", 1)["grid"]
    assert answer(family, "check", stdin=built.stdout)["solutions"] == [grid]


def test_check_and_its_status():
    assert answer("magic", "check", TEXT)["properties"] == ["normal", "magic", "associative"]
    assert answer("magic", "check", TEXT.replace("8", "9"), status=1)["missing"] == [8]
    assert answer("magic", "check", "5 . . / . . . / . . .", status=1)["conflict"] == ["r1c1"]
    assert answer("latin", "check", "1 1 / . .", status=1)["conflict"] == ["r1c1", "r1c2"]


def test_school_exercises():
    evens = answer(
        "magic", "solve", "16 . . / . . . / . 18 .", "--numbers", "2,4,6,8,10,12,14,16,18"
    )
    assert evens["solutions"] == [[[2 * n for n in row] for row in LO_SHU]]
    free = answer("magic", "solve", "-7 . . / . . . / . 40 .", "--sum", 30)
    assert free["solutions"] == [[[-7, -20, 57], [74, 10, -54], [-37, 40, 27]]]
    assert answer("magic", "count", ". . . / . 10 . / . . .", "--sum", 30)["infinite"]


def test_transform():
    assert answer("magic", "transform", TEXT, "--times", -1, "--plus", 5)["grid"][0] == [-3, 4, -1]
    assert loshu("magic", "transform", TEXT, "--plus", -9, "--to", "csv").stdout.startswith(
        "-1,-8,-3\n"
    )
    record = answer("latin", "transform", "B C A / A B C / C A B", "--reduced")
    assert (record["grid"][1], record["symbols"]) == ([2, 3, 1], ["A", "B", "C"])
    assert len(answer("latin", "transform", "1 2 / 2 1", "--conjugate", "all")["conjugates"]) == 6


@pytest.mark.long
def test_census(tmp_path):
    record = answer("magic", "census", 4, "--kind", "pandiagonal")
    assert (record["count"], record["distinct"]) == ("384", "48")
    assert answer("latin", "census", 5)["reduced"] == "56"
    assert answer("magic", "census", 5, "--timeout", 0, status=3)["count"] is None
    assert int(answer("magic", "census", 4, "--estimate", "--samples", 500)["standard_error"]) > 0
    assert loshu("magic", "census", 2, "--list").returncode == 0
    for name in ("all.txt", "all.csv"):
        loshu("magic", "census", 4, "--list", "-o", tmp_path / name)
        reports = objects(loshu("magic", "check", tmp_path / name, "--json"))
        assert ["normal" in report["properties"] for report in reports] == [True] * 880


@pytest.mark.parametrize("rule", [["--sum", "50"], ["--sum", "34"], ["--numbers", "0-15"]])
def test_a_magic_squares_rules_are_never_dropped(rule, tmp_path):
    making, path = ("magic", "generate", "--seed", 1, *rule), tmp_path / "m.csv"
    stored = loshu(*making, "--json").stdout
    for done in (loshu(*making, "-o", path), loshu("magic", "convert", "-o", path, stdin=stored)):
        assert (done.returncode, path.exists()) == (2, False)
        assert f"can't hold the rule '{rule[0][2:]}'; use json" in done.stderr
    assert loshu("magic", "solve", "-o", path, stdin=stored).returncode == 0


@pytest.mark.parametrize(
    ("clues", "rule", "status"),
    [
        ("8 . . / . . . / . 9 .", ["--numbers", "1-9", "--sum", "15"], 0),
        ("4 ½ 3 / 1½ . . / . . .", ["--sum", "any"], 0),
        ("8 . . / . . . / . 9 .", ["--sum", "any"], 2),
        ("8 . . / . . . / . 9 .", ["--kind", "semi-magic"], 2),
    ],
)
def test_only_rules_that_the_clues_imply_may_go(clues, rule, status):
    done = loshu("magic", "convert", clues, *rule, "--to", "line")
    assert (done.returncode, done.stdout.strip()) == (status, "" if status else clues)
