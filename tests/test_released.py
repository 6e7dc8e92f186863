"""What a release promises: programs keep working, and what users stored keeps opening.

The files in released/1 were written by 0.1.0, and those in released/2 by 0.2.0.
Add to them, and never change them.
"""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing

import interface
import pytest
from support import RELEASED, holds, loshu, objects

from loshu import book
from loshu.families import family_named
from loshu.io import share


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def samples(pattern):
    """The files of every release."""
    paths = sorted(RELEASED.parent.glob(f"*/{pattern}"))
    assert paths
    return paths


def name_of(path):
    return f"{path.parent.name}/{path.name}"


@pytest.fixture(scope="module")
def today():
    return interface.today()


def test_nothing_public_is_gone(today):
    assert not interface.lacking(interface.recorded(), today)


def test_all_that_the_manual_shows_is_recorded(today):
    new = interface.lacking(interface.shown(today, interface.manual()), interface.recorded())
    assert not new, "if this is meant to be public, run scripts/python tests/interface.py"


@pytest.mark.parametrize("record", [r for path in samples("puzzles.jsonl") for r in lines_of(path)])
def test_a_stored_puzzle_opens_whole(record):
    verbs = family_named(record["family"]).library
    puzzle = verbs.parse(json.dumps(record))
    if "id" in record:  # as `generate` wrote it
        assert verbs.puzzle_id(puzzle) == record["id"]
        assert holds(verbs.solve(puzzle).solution, record["solution"])
        record = {key: record[key] for key in ("version", "family", "puzzle")}
    assert holds(puzzle.to_json(), record)


@pytest.mark.parametrize("path", samples("*-steps.json"), ids=name_of)
def test_a_saved_explanation_is_still_verified(path):
    done = loshu(path.name.split("-")[0], "explain", path, "--verify", "--json")
    assert (done.returncode, objects(done)[0]["verified"]) == (0, True)


@pytest.mark.parametrize("path", samples("games.*"), ids=name_of)
def test_a_game_keeps_its_convention(path):
    stored = lines_of(path.with_suffix(".jsonl"))
    for answer, record in zip(objects(loshu("game", "solve", path, "--json")), stored, strict=True):
        assert all(answer[key] == record[key] for key in ("position", "misere", "outcome"))


@pytest.mark.parametrize("path", samples("recipe.toml"), ids=name_of)
def test_a_recipe_makes_its_book(path):
    recipe, keys = book.read_recipe(path), tomllib.loads(path.read_text(encoding="utf-8"))
    assert (recipe.title, recipe.lang) == (keys["title"], keys["lang"])
    assert recipe.large_print == keys.get("large_print", False)
    made = [(puzzle["id"], puzzle["section"]) for puzzle in book.make(recipe).puzzles]
    listed = lines_of(path.with_name("recipe.puzzles.jsonl"))
    assert made == [(puzzle["id"], puzzle["section"]) for puzzle in listed]


@pytest.mark.parametrize("family", ["sudoku", "nonogram", "latin", "magic"])
def test_a_link_is_read(family):
    link = json.loads((RELEASED / "workbench.json").read_bytes())["links"][family]
    (record,) = objects(loshu(family, "convert", link, "--json"))
    assert holds(record, json.loads(share.json_in(link)))
    assert any(holds(record, stored) for stored in lines_of(RELEASED / "puzzles.jsonl"))


@pytest.mark.parametrize(
    ("folder", "job"),
    [
        pytest.param(path.parents[1], job, id=f"{path.parents[1].name}/{job['command']}")
        for path in samples("journals/jobs.jsonl")
        for job in lines_of(path)
    ],
)
def test_a_journal_spares_all_the_work(folder, job, tmp_path):
    def shards():
        with closing(sqlite3.connect(journal)) as db:
            return db.execute("SELECT count(*) FROM shard").fetchone()[0]

    journal = shutil.copy(folder / "journals" / job["journal"], tmp_path)
    before = shards()
    done = loshu(*job["command"].split(), "--json", "--jobs", 1, "--resume", journal, cwd=folder)
    assert holds(objects(done), job["output"]), done.stderr
    assert shards() == before > 0
