import ast
import copy
import inspect
import json
import random

import nonogram_oracle as oracle
import pytest
from support import EXAMPLES

import loshu
from loshu import nonogram
from loshu.nonogram.explaining import verifier


def record_of(puzzle):
    return json.loads(json.dumps(nonogram.explain(puzzle).to_json()))


@pytest.fixture(scope="module")
def staircase():
    return record_of(nonogram.Puzzle(*oracle.staircase(4)))


def test_a_forged_verdict_is_a_flaw():
    record = nonogram.explain(nonogram.Puzzle([[1], [1]], [[1], [1]])).to_json()
    assert nonogram.verify(record).ok
    assert "verdict" in nonogram.verify(record | {"verdict": "unique"}).flaw


def test_it_imports_no_technique():
    tree = ast.parse(inspect.getsource(verifier))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    own = {name.rpartition(".")[2] for name in modules if "nonogram" in name}
    assert own == {"puzzle", "solver"}


def test_its_automaton_against_every_placement():
    rng = random.Random(1)
    for _ in range(1500):
        colours, size = rng.randint(1, 3), rng.randint(1, 9)
        clue = oracle.clue_of(oracle.random_picture(rng, size + rng.randint(0, 2), 1, colours)[0])
        cells = [{c for c in range(colours + 1) if rng.random() < 0.85} for _ in range(size)]
        lines, fit = list(oracle.placements(clue, cells)), verifier._fit(clue, cells)
        assert (fit.values if fit else []) == [set(cell) for cell in zip(*lines, strict=True)]


def flip(item):
    item["value"] = 1 - item["value"]


def premise(step):
    return step["premises"][0]


def forget(line):
    line["known"] = [None] * len(line["known"])


def presume(line):
    line["known"][line["known"].index(None)] = 0


TAMPERINGS = [
    ("glue", lambda s: flip(s["place"][0]), "premises do not give"),
    ("glue", lambda s: s["place"].append(s["place"][0]), "already known"),
    ("glue", lambda s: s["place"].clear(), "nothing"),
    ("glue", lambda s: s["remove"].append(s["place"][0]), "premises do not give"),
    ("glue", lambda s: s["place"][0].update(cell="r99c1"), "no cell"),
    ("glue", lambda s: s["place"][0].update(value=2), "no value"),
    ("glue", lambda s: s["place"][0].update(value=True), "no value"),
    ("glue", lambda s: s["premises"].clear(), "premises do not give"),
    ("glue", lambda s: s.pop("premises"), "lacks the field"),
    ("glue", lambda s: s.update(premises=7), "documented form"),
    ("glue", lambda s: s.update(technique="overlap"), "clue alone"),
    ("glue", lambda s: s.update(technique="forcing"), "filled cells"),
    ("glue", lambda s: s.update(technique="contradiction"), "needs an assumption"),
    ("glue", lambda s: s.update(assumes_unique=True), "unique"),
    ("glue", lambda s: premise(s).update(line="c0"), "no line"),
    ("glue", lambda s: premise(s)["clue"].append(1), "misquotes"),
    ("glue", lambda s: premise(s)["known"].pop(), "documented form"),
    ("glue", lambda s: premise(s)["latest"].append(1), "latest starts"),
    ("glue", lambda s: forget(premise(s)), "latest starts"),
    ("glue", lambda s: presume(premise(s)), "not known"),
    ("contradiction", lambda s: flip(s["place"][0]), "premises do not give"),
    ("contradiction", lambda s: flip(premise(s)["assume"]), "in its part 1"),
    ("contradiction", lambda s: premise(s)["assume"].update(holds=False), "in its part 1"),
    ("contradiction", lambda s: premise(s)["assume"].update(holds="no"), "neither"),
    ("contradiction", lambda s: premise(s)["steps"].pop(), "not known"),
    ("contradiction", lambda s: flip(premise(s)["steps"][0]["place"][0]), "in its part 1"),
    ("contradiction", lambda s: forget(premise(s)["clash"]), "no clash"),
    ("contradiction", lambda s: s["place"].extend(premise(s)["steps"][0]["place"]), "do not give"),
    ("contradiction", lambda s: s.update(technique="glue"), "assumptions"),
]


@pytest.mark.parametrize(("technique", "tamper", "cause"), TAMPERINGS)
def test_a_tampered_step_is_rejected(staircase, technique, tamper, cause):
    record = copy.deepcopy(staircase)
    index = [step["technique"] for step in record["steps"]].index(technique)
    tamper(record["steps"][index])
    outcome = nonogram.verify(record)
    assert outcome.confirmed == index
    assert cause in outcome.flaw


@pytest.mark.parametrize(
    "tamper",
    [
        lambda r: r["steps"].pop(0),
        lambda r: r["steps"].pop(),
        lambda r: r["steps"].reverse(),
        lambda r: r["steps"].insert(1, r["steps"][0]),
        lambda r: r["rows"].reverse(),
        lambda r: r["grid"].reverse(),
        lambda r: r.update(verdict="multiple"),
        lambda r: r.update(solved=False),
        lambda r: r.update(open=["r1c1"]),
        lambda r: (r["steps"].clear(), r.pop("grid"), r.pop("open")),
    ],
)
def test_a_tampered_record_is_rejected(staircase, tamper):
    record = copy.deepcopy(staircase)
    assert nonogram.verify(record).ok
    tamper(record)
    assert not nonogram.verify(record).ok


def leaves(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(item) if isinstance(item, dict | list) else [(value, key)]


def test_no_change_gets_a_falsehood_through():
    (puzzle,) = nonogram.read(EXAMPLES / "tulip.xml")
    record, solution, rng = record_of(puzzle), nonogram.solve(puzzle).solution, random.Random(2)
    junk, rejected = [0, 1, 2, 3, -1, None, "r2c4", "c3", "", [], [0, 1], {}, 1.5, True], 0
    for _ in range(250):
        step = rng.choice(record["steps"])
        holder, key = rng.choice(list(leaves(step[rng.choice(["place", "premises"])] or step)))
        before, holder[key] = holder[key], rng.choice(junk)
        outcome = nonogram.verify(record)
        rejected += not outcome.ok
        for accepted in record["steps"][: outcome.confirmed]:
            for kind in ("place", "remove"):
                for item in accepted[kind]:
                    r, c = map(int, item["cell"][1:].split("c"))
                    assert (solution[r - 1][c - 1] == item["value"]) == (kind == "place")
        holder[key] = before
    assert rejected > 150


@pytest.mark.parametrize("record", [[], {"steps": []}, {"rows": [[1]], "columns": [[1]]}])
def test_what_is_no_explanation_is_an_error(record):
    with pytest.raises(loshu.UnreadableError):
        nonogram.verify(record)
