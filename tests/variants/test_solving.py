"""Every way to solve, count, model and check a variant, against brute force."""

import csv
import json
from itertools import product
from random import Random

import pytest
import variants_oracle as oracle

from loshu import LimitError, _native, latin, rules, sudoku
from loshu.core.deadline import Deadline
from loshu.engines.sat import Formula
from loshu.grid import diagram

KERNELS = [*_native.sudoku_kernels(), "none"]  # the last leaves only the search that learns


def library(record):
    return sudoku if record["family"] == "sudoku" else latin


def puzzles(type, count):
    chance = Random(type)
    for _ in range(count):
        record = oracle.random_puzzle(type, chance)
        yield record, oracle.solutions(record)


def search(kernel, board, limit, keep=True):
    return _native.grid_search(
        kernel, board.geometry.solver, board.masks(), limit, keep, Deadline()
    )


def models(dimacs, cells, size):
    """The grids of a formula's solutions."""
    formula, lines = Formula(), [line.split() for line in dimacs.splitlines()]
    formula.variables = next(int(words[2]) for words in lines if words[0] == "p")
    for words in lines:
        if words[0] not in "cp":
            formula.add(list(map(int, words[:-1])))
    for true in formula.solutions(cells * size, 10**6, Deadline()):
        yield bytes((variable - 1) % size + 1 for variable in true)


@pytest.mark.parametrize("type", oracle.TYPES)
def test_every_method_agrees_with_brute_force(type):
    for number, (record, expected) in enumerate(puzzles(type, 10)):
        family, flat = library(record), sorted(bytes(sum(grid, ())) for grid in expected)
        for method in ("auto", "sat", "ip")[: 2 + (number < 3)]:
            found = family.solve(record, method=method).solutions
            assert len(found) == min(len(expected), 2), (method, record)
            assert set(found) <= expected, (method, record)
        assert family.count(record).count == len(expected), record
        board = family.parse(json.dumps(record)).board
        cells = len(board.givens)
        for kernel in KERNELS:
            data = search(kernel, board, 10**6)[2]
            assert sorted(data[at : at + cells] for at in range(0, len(data), cells)) == flat, (
                record
            )
        assert sorted(models(family.model(record, "dimacs"), cells, board.size)) == flat, record


@pytest.mark.parametrize("seed", range(12))
def test_the_two_searches_count_alike_on_larger_grids(seed):
    """These take thousands of conflicts, and so reach the lanes, restarts and forgetting."""
    chance, size = Random(seed), (6, 9)[seed % 2]
    (made,) = sudoku.generate(size=size, seed=seed)
    grid, stated = oracle.as_dict(made.puzzle.solution), [made.puzzle.rules[0].to_json()]
    local = [each for each in oracle.TYPES if each not in oracle.EVERYWHERE] + ["cage", "total"] * 9
    cells, board = chance.sample(sorted(grid), size * size // 8), None
    while not board or search(KERNELS[0], board, 3000, keep=False)[0] == 3000:
        rule = oracle.obeyed_rule(chance.choice(local), grid, stated, chance, 10)
        stated += [rule] * bool(oracle.obeys(rule, grid, stated))
        rows = oracle.as_rows(
            {cell: value if cell in cells else None for cell, value in grid.items()}
        )
        board = sudoku.Puzzle.from_json({"puzzle": rows, "rules": stated}).board
    results = [search(kernel, board, 3000) for kernel in KERNELS]
    assert len(set(results[:-1])) == 1, "the width of a vector changes what is found"
    first, last = (
        {d[at : at + size**2] for at in range(0, len(d), size**2)} for *_, d in results[-2:]
    )
    assert first == last
    assert len(first) == results[0][0] == results[-1][0]
    assert bytes(grid.values()) in first
    for solution in sorted(first)[:20]:
        found = dict(zip(grid, solution, strict=True))
        assert all(oracle.obeys(rule, found, stated) for rule in stated)


def without(record, cells=(), rule=None):
    grid = oracle.as_dict(record["puzzle"]) | dict.fromkeys(map(oracle.at, cells))
    return {
        "puzzle": oracle.as_rows(grid),
        "rules": [each for each in record["rules"] if each != rule],
    }


@pytest.mark.parametrize(
    "type", [each for each in oracle.TYPES if each not in ("unmarked", "table")]
)
def test_a_report_agrees_with_brute_force(type):
    for record, expected in puzzles(type, 8):
        if len(record["puzzle"]) > 4 or any(rule["type"] == "table" for rule in record["rules"]):
            continue
        report = json.loads(json.dumps(library(record).check(record).to_json()))
        clues = oracle.named(
            cell for cell, value in oracle.as_dict(record["puzzle"]).items() if value
        )
        stated = [rule for rule in record["rules"] if rule["type"] != "boxes"]
        if len(expected) > 1:
            true = [[sorted({grid[r][c] for grid in expected}) for c in range(4)] for r in range(4)]
            assert report["candidates"] == true
            assert report["open"] == [
                f"r{r + 1}c{c + 1}" for r, c in product(range(4), repeat=2) if true[r][c][1:]
            ]
        elif expected:
            spare = [
                rule for rule in stated if len(oracle.solutions(without(record, rule=rule))) == 1
            ]
            assert {str(rule) for rule in report["redundant_rules"]} == set(map(str, spare))
        else:
            kept = [rule for rule in record["rules"] if rule not in stated] + report[
                "conflict_rules"
            ]
            core = without(record | {"rules": kept}, {*clues} - {*report["conflict"]})
            assert not oracle.solutions(core)
            assert all(oracle.solutions(without(core, [cell])) for cell in report["conflict"])
            assert all(
                oracle.solutions(without(core, rule=rule)) for rule in report["conflict_rules"]
            )


def test_a_mistyped_cage_is_found_and_repaired():
    (made,) = sudoku.generate(variant="killer", seed=1)
    boxes, *cages = made.puzzle.rules
    wrong = rules.Cage(cages[5].cells, cages[5].sum + 1)
    report = sudoku.check(sudoku.Puzzle(made.puzzle.givens, [boxes, *cages[:5], wrong, *cages[6:]]))
    assert report.verdict == "none"
    assert wrong in report.conflict_rules
    assert (wrong, made.puzzle.solution) in report.rule_repairs
    assert f"Removing {wrong.name()} leaves one solution" in " ".join(report.sentences())


def test_a_dot_is_needed_where_every_dot_is_given():
    (made,) = sudoku.generate(variant="kropki", size=6, grade="easy", seed=1)
    assert made.puzzle.rules[-1].type == "unmarked"
    assert {rule.type for rule in sudoku.check(made.puzzle).redundant_rules} <= {"unmarked"}


def test_an_answer_that_breaks_only_a_rule_is_wrong():
    puzzle = latin.Puzzle([[0] * 3] * 3, [rules.Greater(["r1c1", "r1c2"])])
    marking = latin.check(puzzle, answer="1 2 3 / 2 3 1 / 3 1 2").answer
    assert (marking.right, list(map(str, marking.wrong))) == (False, ["r1c1", "r1c2"])


def test_out_of_time_is_unknown(corpus):
    text = (corpus / "variants" / "puzzles.jsonl").read_text().splitlines()[-1]
    assert {sudoku.solve(text, method=m, timeout=0.1).verdict for m in ("auto", "sat", "ip")} == {
        "unknown"
    }


@pytest.mark.parametrize("name", ["everyday", pytest.param("hard", marks=pytest.mark.long)])
def test_the_corpus(corpus, name):
    lines = (corpus / "variants" / "expected.tsv").read_text().splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    cases = zip(rows, sudoku.read(corpus / "variants" / "puzzles.jsonl"), strict=True)
    for row, puzzle in [(row, puzzle) for row, puzzle in cases if row["set"] == name]:
        result = sudoku.solve(puzzle)
        assert result.verdict == row["verdict"], row["title"]
        assert not result.solution or puzzle.in_line(result.solution) == row["solution"]


def on_a_large_grid(rule):
    return sudoku.parse(json.dumps({"puzzle": [[0] * 25] * 25, "rules": [rule]}))


CELLS = [f"r{row}c{column}" for row, column in product(range(1, 26), repeat=2)]


@pytest.mark.parametrize(
    "rule",
    [
        {"type": "arrow", "bulb": CELLS[:4], "cells": CELLS[4:]},
        {"type": "arithmetic", "operator": "*", "target": 720720**2, "cells": CELLS},
    ],
)
def test_a_rule_that_would_fill_the_memory_is_refused(rule):
    with pytest.raises(LimitError, match="at r1c1 has over 400,000 cases"):
        sudoku.solve(on_a_large_grid(rule))


def test_so_is_one_that_would_in_a_model(monkeypatch):
    monkeypatch.setattr(diagram, "MAX_ENCODED_CASES", 2000)
    puzzle = on_a_large_grid({"type": "total", "cells": CELLS[:50], "sum": 650})
    with pytest.raises(LimitError, match="over 2,000 cases"):
        sudoku.solve(puzzle, method="sat")
