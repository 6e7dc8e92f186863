"""Explanations of variants are true, and the checker confirms them and nothing else."""

import copy
import csv
import json
from dataclasses import dataclass
from random import Random

import pytest
import variants_oracle as oracle
from support import EXAMPLES, loshu, objects

from loshu import latin, rules, sudoku
from loshu.grid.constraints import Sum
from loshu.grid.explaining import verifier
from loshu.grid.explaining.techniques import TECHNIQUES

KILLER = EXAMPLES / "killer.json"


def assert_true(steps, solutions):
    for step in steps:
        for grid in solutions:
            assert all(grid[r][c] == value for (r, c), value in step.place), step.text
            assert all(grid[r][c] != value for (r, c), value in step.remove), step.text


@pytest.mark.parametrize("type", oracle.TYPES)
def test_logic_goes_exactly_as_far_as_brute_force(type):
    chance = Random(type)
    for only in (None, None, None, None, "singles,nets,rule-chain,short-contradiction"):
        record = oracle.random_puzzle(type, chance)
        family, expected = (
            sudoku if record["family"] == "sudoku" else latin,
            oracle.solutions(record),
        )
        explanation = family.explain(record, only=only)
        assert_true(explanation, expected)
        assert family.verify(explanation).ok, record
        assert explanation.solved == (len(expected) == 1), record
        if not expected:
            assert explanation.clash(), record
        elif not only:
            columns = (zip(*rows, strict=True) for rows in zip(*expected, strict=True))
            true = tuple(tuple(v[0] if len({*v}) == 1 else None for v in row) for row in columns)
            assert explanation.grid == true, record


@pytest.fixture(scope="module")
def killer_steps():
    """Explanations that use, between them, every technique for variants."""
    made = [
        sudoku.generate(variant=name, minimal=True, size=size, seed=seed)
        for name, size, seed in CASES
    ]
    made.insert(0, sudoku.generate(variant="killer", grade="expert", seed=1))
    puzzles = [each.puzzle for stream in made for each in stream]
    puzzles += sudoku.read(EXAMPLES / "killer.json")
    return [(puzzle, sudoku.explain(puzzle)) for puzzle in puzzles]


CASES = [("killer", 9, 3), ("anti-knight", 9, 1), ("thermo,odd-even", 9, 1)]
CASES += [("kropki", 6, 1), ("sandwich", 6, 1), ("arrow", 9, 2)]


def test_every_technique_for_variants_is_used_true_and_drawn(killer_steps):
    first = {}
    for puzzle, explanation in killer_steps:
        assert explanation.solved
        assert_true(explanation, sudoku.solve(puzzle).solutions)
        assert sudoku.verify(explanation).ok
        first |= {step.technique: step for step in explanation}
    for row in TECHNIQUES:
        if "variants" in row.groups:
            if row.id not in first:  # an easier one always came first
                hints = ((each, sudoku.hint(each, only=row.id).steps) for each, _ in killer_steps)
                puzzle, steps = next((hint for hint in hints if hint[1]), (row.id, None))
                assert steps, puzzle
                assert_true(steps, sudoku.solve(puzzle).solutions)
                assert sudoku.verify(puzzle.to_json() | {"steps": [steps[0].to_json()]}).ok
                first[row.id] = steps[0]
            assert first[row.id].where
            assert first[row.id].to_svg().startswith("<svg")


def test_a_rule_step_needs_its_rule_and_allows_no_false_result(killer_steps):
    for _puzzle, explanation in killer_steps:
        record, tried = json.loads(json.dumps(explanation.to_json())), set()
        for number, step in enumerate(record["steps"][:60]):
            if step["technique"] in tried or step["premises"][-1]["type"] not in (
                "rule",
                "leftover",
            ):
                continue
            tried.add(step["technique"])
            r, c = oracle.at(cell := (step["remove"] or step["place"])[0]["cell"])
            false = {
                "remove": [{"cell": cell, "value": explanation.grid[r - 1][c - 1]}],
                "place": [],
            }
            for change in (false, {"premises": step["premises"][:-1]}):
                forged = record | {"steps": [*record["steps"][:number], step | change]}
                verification = sudoku.verify(forged)
                assert (verification.confirmed, verification.at_end) == (number, False)


def test_steps_do_not_hold_for_other_rules():
    record = json.loads(json.dumps(sudoku.explain(KILLER).to_json()))
    first = record["steps"][0]["premises"][0]["rules"][0]
    for change in ({"sum": 10}, {"cells": ["r9c9"]}):
        forged = copy.deepcopy(record)
        next(rule for rule in forged["rules"] if rule.get("cells") == first["cells"]).update(change)
        assert sudoku.verify(forged).confirmed == 0


def test_the_checker_believes_holds_and_not_the_constraints(monkeypatch):
    @dataclass(frozen=True)
    class Wrong(rules.Total):
        def holds(self, grid, frame):
            return True

        def constraints(self, frame):
            yield Sum.of(frame.at(self.cells), self.sum)

    puzzle = latin.Puzzle([[0] * 3] * 3, [Wrong(["r1c1", "r1c2"], 3)])
    monkeypatch.setattr(latin.Puzzle, "from_json", lambda record: puzzle)
    flaw = verifier.verify(latin.Puzzle, latin.explain(puzzle), None).flaw
    assert flaw == "a constraint of the rule 'total' forbids what the rule allows"


def test_uniqueness_is_used_only_where_no_rule_could_break_the_swap():
    text = ".7..15..331.2.6785.25378..159..8..1.24..518..18.6.2...4518.76..76......8.3..6..7."
    plain = sudoku.parse(text)
    step, *_others = sudoku.hint(plain, only="uniqueness").steps
    corner = step.premises[0]["cells"][0]
    (r, c), solution = oracle.at(corner), sudoku.solve(plain).solution
    ruled = sudoku.Puzzle(plain.givens, [rules.Cage([corner], solution[r - 1][c - 1])])
    steps = sudoku.hint(ruled, only="uniqueness", all=True).steps
    assert all(corner not in each.premises[0]["cells"] for each in steps)
    for puzzle, flaw in ((plain, None), (ruled, "a swap could break a further rule")):
        verification = sudoku.verify(puzzle.to_json() | {"steps": [step.to_json()]})
        assert verification.ok if not flaw else flaw in verification.flaw


def test_a_windoku_is_explained_rated_and_modelled():
    (made,) = sudoku.generate(variant="windoku", grade="hard", seed=1)
    assert sudoku.verify(explanation := sudoku.explain(made.puzzle)).ok
    assert any("in extra region" in step.text for step in explanation)
    assert sudoku.rate(made.puzzle).grade == "hard"
    assert "ext4_9:" in sudoku.model(made.puzzle)


def test_the_rule_of_45_is_put_in_a_solvers_terms():
    cages = [rules.Cage(["r1c1", "r1c2"], 5), rules.Cage(["r2c1"], 2)]
    (step,) = sudoku.hint(sudoku.Puzzle([[0] * 4] * 4, cages), only="rule-of-45").steps
    assert step.text == (
        "The numbers in box 1 add up to 10. The cages at r1c1 and r2c1 make 5 + 2 = 7. "
        "The innie is r2c2. So r2c2 is 3."
    )


def test_a_hint_names_the_rule_that_an_entry_breaks():
    puzzle = latin.Puzzle([[0] * 3] * 3, [rules.Greater(["r1c1", "r1c2"])])
    hint = latin.hint(puzzle, entries="2 3 . / . . . / . . .")
    assert "r1c2 can't be 3: that breaks the sign r1c1 > r1c2." in hint.text


def test_the_latin_commands():
    made = loshu(
        "latin", "generate", "--variant", "calcudoku", "--grade", "medium", "--seed", 1, "--json"
    )
    (rated,) = objects(loshu("latin", "rate", "-", "--json", stdin=made.stdout))
    assert (rated["grade"], rated["rating"]) == ("medium", objects(made)[0]["rating"])
    explained = loshu("latin", "explain", "-", "--json", stdin=made.stdout)
    assert "Verified" in loshu("latin", "explain", "-", "--verify", stdin=explained.stdout).stdout
    assert (
        "Look at the cage" in loshu("latin", "hint", "-", "--strength", 1, stdin=made.stdout).stdout
    )


@pytest.mark.long
@pytest.mark.parametrize("part", range(4))
def test_the_everyday_puzzles_are_explained_to_the_end(corpus, part):
    """Every third of the many hard killers stands for the rest, which the benchmark explains."""
    lines = (corpus / "variants" / "expected.tsv").read_text().splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    cases = zip(rows, sudoku.read(corpus / "variants" / "puzzles.jsonl"), strict=True)
    unique = [p for row, p in cases if (row["set"], row["verdict"]) == ("everyday", "unique")]
    for puzzle in (unique[:48] + unique[48::3])[part::4]:
        explanation = sudoku.explain(puzzle)
        assert explanation.solved
        assert sudoku.verify(explanation).ok


def test_an_outside_clue_is_told_in_a_solver_s_terms():
    row = [f"r1c{column}" for column in range(1, 7)]
    givens = [[6, 0, 0, 0, 0, 0], *[[0] * 6] * 5]
    (step,) = latin.hint(latin.Puzzle(givens, [rules.Sandwich(row, 0)])).steps
    assert step.text == (
        "A sum of 0 puts the 1 beside the 6. Every way to fill the sandwich of 0 in row 1 has 1 in "
        "r1c2. So r1c2 is 1."
    )
    (step,) = latin.hint(latin.Puzzle([[0] * 6] * 6, [rules.Sandwich(row, 14)])).steps
    assert "takes 4 cells" in step.text
    assert "each of r1c1 and r1c6 is 1 or 6" in step.text
