"""Each rule against a plain oracle, and what a malformed one gets."""

import json
import math
import pickle
import shutil
import subprocess
import sys
from itertools import combinations, product
from random import Random

import pytest
import variants_oracle as oracle
from support import ROOT, loshu

from loshu import Cell, IllegalError, LimitError, LoshuError, _native, latin, rules, sudoku
from loshu.grid.constraints import AllDifferent, Automaton, Sum
from loshu.grid.rules.stored import kinds

BLANK = [[None] * 4] * 4


def test_the_oracle_knows_every_rule():
    assert {kind.type for kind in kinds()} == {
        *oracle.TYPES,
        "boxes",
        "regions",
        "diagonals",
        "allowed",
    }


def allows(constraint, grid, size):
    values = [grid[cell] for cell in constraint.cells]
    if isinstance(constraint, AllDifferent):
        return len(set(values)) == len(values)
    if isinstance(constraint, Sum):
        return (
            sum(w * v for w, v in zip(constraint.weights, values, strict=True)) == constraint.total
        )
    if not isinstance(constraint, Automaton):
        return tuple(values) in constraint.tuples
    state = 0
    for value in values:
        if (state := constraint.machine.moves[state * size + value - 1]) < 0:
            return False
    return bool(constraint.machine.accepting[state])


def patterned(size, box, chance):
    """A Sudoku grid whose rows are shifts of each other. Some obey an anti-knight rule and such."""
    rows, columns = box
    step = chance.choice([each for each in range(1, size) if math.gcd(each, size) == 1])
    labels = chance.choice([list(range(size)), chance.sample(range(size), size)])
    order = chance.choice([list(range(size)), [1, 0, *range(2, size)]])
    return {
        (r + 1, c + 1): labels[(r % rows * columns + r // rows + column) * step % size] + 1
        for r in range(size)
        for c, column in enumerate(order)
    }


@pytest.mark.parametrize("type", oracle.TYPES)
def test_constraints_and_holds_agree_with_the_oracle(type):
    chance, seen = Random(type), set()
    for size, box in [(4, (2, 2)), (6, (2, 3)), (9, (3, 3))] * 12 + [(16, (4, 4))] * 2:
        boxes = {"type": "boxes", "rows": box[0], "columns": box[1]}
        planted = patterned(size, box, chance)
        stated = [boxes, oracle.obeyed_rule(type, planted, [boxes], chance, 200 if size < 9 else 5)]
        if type == "unmarked":
            pairs = [(a, b) for a, b in oracle.apart(planted, (0, 1), (1, 0)) if a < b]
            marks = [
                ("difference", "value", 1),
                ("ratio", "value", 2),
                ("xv", "sum", 5),
                ("xv", "sum", 10),
            ]
            dots = ({"type": t, "cells": oracle.named(p), k: v} for p in pairs for t, k, v in marks)
            stated += [dot for dot in dots if oracle.obeys(dot, planted, [])]
        for grid in (planted, patterned(size, box, chance)):
            puzzle = sudoku.Puzzle.from_json({"puzzle": oracle.as_rows(grid), "rules": stated})
            rule, geometry, flat = puzzle.rules[1], puzzle.board.geometry, puzzle.board.givens
            seen.add(expected := oracle.obeys(stated[1], grid, stated))
            filled = {Cell(r - 1, c - 1): value for (r, c), value in grid.items()}
            assert rule.holds(filled, geometry.frame) == expected, stated[1]
            own = [
                *rule.constraints(geometry.frame),
                *(AllDifferent(u.cells) for u in rule.units(geometry.frame)),
            ]
            assert all(allows(each, flat, size) for each in own) == expected, stated[1]
            is_valid = all(oracle.obeys(each, grid, stated) for each in stated)
            assert sudoku.solve(puzzle).verdict == ("unique" if is_valid else "none")
            part = {cell: value for cell, value in filled.items() if chance.random() < 0.7}
            assert rule.holds(part, geometry.frame) or not expected, (
                "a part of a solution breaks it"
            )
    assert seen == {True, False}


@pytest.mark.parametrize("type", oracle.TYPES)
def test_a_rule_is_stored_and_pickled_whole(type):
    record = oracle.random_puzzle(type, Random(type))
    puzzle = latin.Puzzle.from_json(record | {"family": "latin"})
    assert latin.solve(puzzle).verdict != "unknown"  # which leaves a native solver in its cache
    assert (
        latin.parse(latin.convert(puzzle, "json")) == puzzle == pickle.loads(pickle.dumps(puzzle))
    )
    stored = json.loads(latin.convert(puzzle, "json"))["rules"]
    assert [
        rule for rule in record["rules"] if rule not in stored and rule["type"] != "table"
    ] == []


CELLS = ["r1c1", "r1c2"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (
            {"type": "cage", "cells": ["r1c1", "r5c1"], "sum": 3},
            "'cage' at r1c1 has r5c1, which is off the 4x4",
        ),
        ({"type": "cage", "cells": ["r0c1"]}, "has r0c1, which is off"),
        (
            {"type": "cage", "cells": ["a1"]},
            "rule 2, `cells` of the rule 'cage' has 'a1', which is not a cell",
        ),
        ({"type": "cage", "cells": [[1, 1]]}, "which is not a cell"),
        ({"type": "cage", "cells": 7}, "must be a list of cells"),
        ({"type": "cage", "cells": []}, "has 0 cells, and needs 1 or more"),
        ({"type": "cage", "cells": ["r1c1", "r1c1"]}, "lists r1c1 twice"),
        (
            {"type": "cage", "cells": CELLS, "sum": "nine"},
            "`sum` of the rule 'cage' must be a whole number",
        ),
        ({"type": "cage", "cells": CELLS, "sum": 3.5}, "must be a whole number"),
        ({"type": "cage", "cells": CELLS, "sum": True}, "must be a whole number"),
        ({"type": "cage", "cells": CELLS, "total": 3}, "has no field 'total'"),
        ({"type": "total", "cells": CELLS}, "the rule 'total' needs `sum`"),
        ({"type": "killer", "cells": CELLS}, "the rule 'killer' is not supported"),
        ({"type": "termo", "cells": CELLS}, "is it thermo"),
        ({"type": "predicate"}, "is not supported"),
        ({"type": "rule"}, "is not supported"),
        ({"type": "thermo", "cells": CELLS, "slow": "yes"}, "must be true or false"),
        ({"type": "arithmetic", "cells": CELLS, "operator": "^", "target": 2}, "must be one of"),
        (
            {"type": "arithmetic", "cells": [*CELLS, "r2c2"], "operator": "-", "target": 2},
            "needs two cells",
        ),
        ({"type": "greater", "cells": [*CELLS, "r2c2"]}, "has 3 cells, and needs 2"),
        ({"type": "xv", "cells": CELLS, "sum": 7}, "not 5 or 10"),
        (
            {"type": "sandwich", "cells": CELLS, "sum": 0},
            "needs all the cells of one row or column",
        ),
        ({"type": "extra-region", "cells": CELLS}, "needs 4 cells, not 2"),
        ({"type": "clone", "cells": CELLS, "copy": ["r3c3"]}, "1 in its `copy`"),
        ({"type": "arrow", "cells": CELLS, "bulb": []}, "needs a `bulb`"),
        ({"type": "table", "cells": CELLS, "tuples": [[1, 5]]}, "not 2 values from 1 to 4"),
        ({"type": "table", "cells": CELLS, "tuples": [[1]]}, "not 2 values"),
        ({"type": "table", "cells": CELLS, "tuples": [1, 2]}, "must be a list"),
        ({"type": "unmarked", "not": "dots"}, "must be one of difference, ratio, xv"),
        ({"type": "region-sum", "cells": CELLS}, "needs one set of boxes or of regions"),
        ({"type": "disjoint-groups"}, "needs one set of rectangular boxes"),
    ],
)
def test_a_malformed_rule_is_named(rule, cause):
    with pytest.raises(LoshuError) as raised:
        latin.parse(json.dumps({"puzzle": BLANK, "rules": [{"type": "anti-king"}, rule]}))
    assert cause in str(raised.value)


ROW = ["r1c1", "r1c2", "r1c3", "r1c4"]


@pytest.mark.parametrize(
    "rule",
    [
        *({"type": "cage", "cells": CELLS, "sum": total} for total in (2, 8, 0, -3, 10**30)),
        {"type": "cage", "cells": [*ROW, "r2c2"]},
        {"type": "thermo", "cells": [*ROW, "r2c4"]},
        *(
            {"type": "arithmetic", "cells": ROW[:3], "operator": "*", "target": t}
            for t in (0, 7, 10**30)
        ),
        *({"type": "sandwich", "cells": ROW, "sum": total} for total in (-1, 4, 10**30)),
        {"type": "x-sum", "cells": ROW, "sum": 10**30},
        {"type": "skyscraper", "cells": ROW, "count": 5},
        {"type": "palindrome", "cells": CELLS},
        {"type": "table", "cells": CELLS, "tuples": []},
    ],
    ids=str,
)
def test_an_impossible_rule_is_the_conflict(rule):
    others = [
        {"type": "odd", "cells": ["r4c4"]},
        {"type": "cage", "cells": ["r3c1", "r3c2"], "sum": 5},
    ]
    record = {"puzzle": [*BLANK[:3], [1, None, None, None]], "rules": [*others, rule]}
    assert {sudoku.solve(record, method=method).verdict for method in ("auto", "sat", "ip")} == {
        "none"
    }
    report = json.loads(json.dumps(sudoku.check(record).to_json()))
    assert (report["conflict"], report["conflict_rules"]) == ([], [rule])
    explanation = sudoku.explain(record)
    assert "So the puzzle has no solution." in list(explanation.ending())
    assert sudoku.verify(explanation).ok


def test_limits_are_refused():
    with pytest.raises(LimitError, match="up to size 25"):
        sudoku.Puzzle([[0] * 36] * 36, [rules.AntiKnight()])
    with pytest.raises(LimitError, match="over 5,000 rules"):
        latin.Puzzle(BLANK, (rules.Total(CELLS, total) for total in range(10**9)))
    with pytest.raises(LimitError, match="split it into parts"):
        sudoku.Puzzle([[0] * 9] * 9, [rules.Predicate([f"r1c{c}" for c in range(1, 9)], max)])
    with pytest.raises(IllegalError, match="is not a rule"):
        latin.Puzzle(BLANK, ["cage"])


def test_a_users_own_rule_works_in_every_verb_and_is_stored_as_a_table():
    text = "The three corners make a <b>prime</b>."
    prime = rules.Predicate(["r1c1", "r1c4", "r4c1"], lambda *v: sum(v) in (5, 7, 11), text)
    puzzle = sudoku.Puzzle(
        [[None, 2, None, None], [None] * 4, [None, None, 1, None], [None, None, None, 3]], [prime]
    )
    record = json.loads(sudoku.convert(puzzle, "json"))
    assert (record["rules"][1]["type"], record["rules"][1]["text"]) == ("table", text)
    expected = oracle.solutions(record)
    assert 0 < len(expected) == sudoku.count(puzzle).count < sudoku.count(puzzle.givens).count
    for method in ("auto", "search", "sat", "ip"):
        assert set(sudoku.solve(puzzle, method=method).solutions) <= expected
    assert sudoku.verify(sudoku.explain(puzzle)).ok
    assert "tabl_1" in sudoku.model(puzzle)
    assert "&lt;b&gt;prime" in puzzle.to_svg()


def test_ids_know_rules_but_not_their_order_nor_a_turn_of_the_grid():
    def id_of(*stated):
        return sudoku.puzzle_id(sudoku.Puzzle(BLANK, stated))

    cage, thermo = rules.Cage(CELLS, 3), rules.Thermo(["r2c1", "r3c1"])
    turned = rules.Thermo(["r1c3", "r1c2"]), rules.Cage(["r2c4", "r1c4"], 3)
    assert id_of(cage, thermo) == id_of(*turned) == "1c30527af4d8b89169e6fa9a"
    different = [(), (cage,), (rules.Cage(CELLS, 4),), (rules.Total(CELLS, 3),), (cage, thermo)]
    different += [
        (cage, rules.Thermo(["r3c1", "r2c1"])),
        (rules.AntiKnight(),),
        (rules.AntiKing(),),
    ]
    different += [(rules.Index([cell], "column"),) for cell in ("r1c1", "r1c4")]
    assert all(id_of(*a) != id_of(*b) for a, b in combinations(different, 2))
    one, two = ([[value, 0, 0, 0], *BLANK[1:]] for value in (1, 2))
    for rule, is_same in ((cage, False), (rules.AntiKnight(), True)):
        assert (
            len({sudoku.puzzle_id(sudoku.Puzzle(g, [rule])) for g in (one, two)}) == 1
        ) == is_same


@pytest.mark.parametrize(
    "verb", ["canonical", "transform --seed 1", "convert --to line", "automorphisms"]
)
def test_a_verb_that_cannot_apply_says_so(verb):
    done = loshu("sudoku", *verb.split(), ROOT / "examples" / "killer.json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "'cage'" in done.stderr


NEW_RULE = """
from dataclasses import dataclass

from loshu.grid import markings
from loshu.grid.constraints import Table
from loshu.grid.rules.rule import CellsRule


@dataclass(frozen=True)
class LowCells(CellsRule):
    type = "low-cells"

    top: int

    def constraints(self, frame):
        for cell in frame.at(self.cells):
            yield Table.where((cell,), frame.size, int.__ge__, self.top)

    def holds(self, grid, frame):
        return all(grid.get(cell, 0) <= self.top for cell in self.cells)

    def phrase(self):
        return "the low cells"

    def sentence(self, frame):
        return f"A grey cell is at most {self.top}."

    def drawing(self, frame):
        return map(markings.Patch, self.cells)
"""


def test_a_new_rule_is_one_file_and_one_line(tmp_path):
    package = shutil.copytree(ROOT / "src" / "loshu", tmp_path / "loshu")
    shutil.copy(_native.__file__, package)
    (package / "grid" / "rules" / "low_cells.py").write_text(NEW_RULE)
    with (package / "grid" / "rules" / "__init__.pyi").open("a") as table:
        table.write("from .low_cells import LowCells as LowCells\n")
    low = {"type": "low-cells", "cells": ["r1c1", "r2c3", "r3c4", "r4c2"], "top": 1}
    record = {
        "puzzle": [[None, 2, 3, None], [3, None, None, None], *BLANK[:1], [2, None, None, None]],
        "rules": [low],
    }
    script = f"""
import sys
sys.path[:0] = [{str(tmp_path)!r}]
sys.path += {sys.path!r}
from loshu import sudoku
record = {record!r}
print(*(sudoku.solve(record, method=method).verdict for method in ("auto", "sat", "ip")))
print(sudoku.verify(steps := sudoku.explain(record)).ok, steps.solved, sudoku.rate(record).grade)
read_back = sudoku.parse(sudoku.convert(record, "json"))
print(sudoku.check(record).redundant_rules, "at most 1" in read_back.to_svg())
"""
    done = subprocess.run([sys.executable, "-S", "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["unique unique unique", "True True easy", "() True"], (
        done.stderr
    )


def test_ids_tell_the_units_that_cut_a_line_and_ignore_how_marks_are_grouped():
    def blocks(height, width):
        corners = product(range(0, 6, height), range(0, 6, width))
        cells = list(product(range(1, height + 1), range(1, width + 1)))
        return [rules.ExtraRegion([f"r{r + a}c{c + b}" for a, b in cells]) for r, c in corners]

    def id_of(*own):
        return sudoku.puzzle_id(sudoku.Puzzle([[0] * 6] * 6, own))

    line = rules.RegionSum(["r1c1", "r1c2", "r1c3"])
    wide, tall = rules.Boxes(2, 3), rules.Boxes(3, 2)
    assert id_of(wide, *blocks(3, 2), line) != id_of(tall, *blocks(2, 3), line)
    assert id_of(rules.Odd(["r1c1", "r2c5"])) == id_of(rules.Odd(["r2c5"]), rules.Odd(["r1c1"]))


def test_symbols_that_a_rule_counts_are_stated_or_refused():
    cage = rules.Cage(["r1c1", "r1c2"], 3)
    assert "W = 1, O = 2, R = 3 and D = 4" in str(sudoku.Puzzle(BLANK, [cage], symbols="WORD"))
    with pytest.raises(IllegalError, match="'cage' counts from 1 to 4, so the symbol '0'"):
        sudoku.Puzzle(BLANK, [cage], symbols="0123")
    with pytest.raises(IllegalError, match="killer counts from 1 to 4"):
        sudoku.generate(variant="killer", size=4, symbols="0-3")
    assert "count" not in sudoku.Puzzle(BLANK, [rules.AntiKing()], symbols="0123").to_svg()
