import json

from support import EXAMPLES, loshu, objects

TURTLE = EXAMPLES / "turtle.non"
SMALL = "rows: 2/1 columns: 1/2"


def test_saved_steps_are_checked_as_they_stand(tmp_path):
    path = tmp_path / "steps.jsonl"
    assert loshu("nonogram", "explain", TURTLE, "-o", path).returncode == 0
    good, bad = (json.loads(path.read_text(encoding="utf-8")) for _ in range(2))
    bad["steps"][3]["place"][0]["value"] ^= 1
    done = loshu(
        "nonogram", "explain", "--verify", "--json", "-", SMALL, stdin=json.dumps([good, bad])
    )
    assert [record["verified"] for record in objects(done)] == [True, False, True]
    assert (objects(done)[1]["flaw"]["step"], done.returncode) == (4, 1)


def test_walk_throughs_keep_a_title_as_text(tmp_path):
    puzzle = json.dumps({"title": "<b>A & B</b>", "rows": [[2], [1]], "columns": [[1], [2]]})
    for name in ("steps.html", "steps.pdf"):
        assert loshu("nonogram", "explain", puzzle, "-o", tmp_path / name).returncode == 0
    page = (tmp_path / "steps.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2 + page.count("<h2>Step ") == 5
    assert "<b>" not in page
    assert (tmp_path / "steps.pdf").read_bytes().startswith(b"%PDF")


def test_a_step_survives_a_narrow_console():
    done = loshu("nonogram", "explain", TURTLE, "--step", 4, encoding="cp1252")
    assert "Step 4: Overlap" in done.stdout
    assert "»" in done.stdout


def test_hint_takes_entries():
    (hint,) = objects(loshu("nonogram", "hint", SMALL, "--entries", "#./#.", "--json"))
    assert hint["mistakes"] == [{"cell": "r2c1", "kind": "entry", "value": 1}]
    done = loshu("nonogram", "hint", SMALL, "--entries", "#./#!")
    assert done.returncode == 2
    assert "--entries" in done.stderr
    assert "r2c2" in done.stderr
    assert "no picture" in loshu("nonogram", "hint", SMALL, "--entries", "-").stderr


def test_rating_a_batch():
    done = loshu("nonogram", "rate", SMALL, "rows: 1/1 columns: 1/1", "--bands", "0.5,2,3,4")
    assert done.stdout.splitlines() == ["1.0 medium completed-line,overlap", "multiple"]
    assert loshu("nonogram", "rate", TURTLE, "--timeout", 0).returncode == 3
