"""What a release promises: programs keep working, and what users stored keeps opening.

The files in released/ were written by a release. Add to them, and never change them.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import interface
import pytest
from support import RELEASED, holds, loshu, objects

from loshu import book
from loshu.families import family_named
from loshu.io import share


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def today():
    return interface.today()


def test_nothing_public_is_gone(today):
    assert not interface.lacking(interface.recorded(), today)


def test_all_that_the_manual_shows_is_recorded(today):
    new = interface.lacking(interface.shown(today, interface.manual()), interface.recorded())
    assert not new, "if this is meant to be public, run scripts/python tests/interface.py"


@pytest.mark.parametrize("record", lines_of(RELEASED / "puzzles.jsonl"))
def test_a_stored_puzzle_opens_whole(record):
    verbs = family_named(record["family"]).library
    puzzle = verbs.parse(json.dumps(record))
    if "id" in record:  # as `generate` wrote it
        assert verbs.puzzle_id(puzzle) == record["id"]
        assert holds(verbs.solve(puzzle).solution, record["solution"])
        record = {key: record[key] for key in ("version", "family", "puzzle")}
    assert holds(puzzle.to_json(), record)


@pytest.mark.parametrize("family", ["sudoku", "nonogram"])
def test_a_saved_explanation_is_still_verified(family):
    done = loshu(family, "explain", RELEASED / f"{family}-steps.json", "--verify", "--json")
    assert (done.returncode, objects(done)[0]["verified"]) == (0, True)


def test_a_recipe_makes_its_book():
    recipe = book.read_recipe(RELEASED / "recipe.toml")
    assert (recipe.title, recipe.lang, recipe.large_print) == ("A Sample", "pt", True)
    made = [(puzzle["id"], puzzle["section"]) for puzzle in book.make(recipe).puzzles]
    listed = lines_of(RELEASED / "recipe.puzzles.jsonl")
    assert made == [(puzzle["id"], puzzle["section"]) for puzzle in listed]


@pytest.mark.parametrize("family", ["sudoku", "nonogram", "latin", "magic"])
def test_a_link_is_read(family):
    link = json.loads((RELEASED / "workbench.json").read_bytes())["links"][family]
    (record,) = objects(loshu(family, "convert", link, "--json"))
    assert holds(record, json.loads(share.json_in(link)))
    assert any(holds(record, stored) for stored in lines_of(RELEASED / "puzzles.jsonl"))


@pytest.mark.parametrize(
    "job", lines_of(RELEASED / "journals" / "jobs.jsonl"), ids=lambda job: job["command"]
)
def test_a_journal_spares_all_the_work(job, tmp_path):
    def shards():
        with closing(sqlite3.connect(journal)) as db:
            return db.execute("SELECT count(*) FROM shard").fetchone()[0]

    journal = shutil.copy(RELEASED / "journals" / job["journal"], tmp_path)
    before = shards()
    done = loshu(*job["command"].split(), "--json", "--jobs", 1, "--resume", journal, cwd=RELEASED)
    assert holds(objects(done), job["output"]), done.stderr
    assert shards() == before > 0
