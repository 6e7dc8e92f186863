from itertools import combinations, product
from random import Random

import pytest

from loshu.core.deadline import Deadline, OutOfTime
from loshu.engines.sat import Formula


def formula_of(variables, clauses):
    formula = Formula()
    formula.variables = variables
    for clause in clauses:
        formula.add(clause)
    return formula


def pigeons(holes):
    places = [range(pigeon * holes + 1, pigeon * holes + holes + 1) for pigeon in range(holes + 1)]
    apart = [(-a, -b) for hole in zip(*places, strict=True) for a, b in combinations(hole, 2)]
    return formula_of(holes * (holes + 1), [*places, *apart])


@pytest.mark.parametrize("seed", range(6))
def test_random_formulas_agree_with_a_truth_table(seed):
    """A clause may be empty, repeat a literal, or have a literal and its negation."""
    chance = Random(seed)
    for _ in range(40):
        size = chance.randint(1, 8)
        literals = [sign * v for v in range(1, size + 1) for sign in (1, -1)]
        lengths = chance.choices(range(7), [1, 5, 20, 99, 50, 20, 20], k=chance.randint(0, 30))
        clauses = [chance.choices(literals, k=length) for length in lengths]
        rows = product(*((v, -v) for v in range(1, size + 1)))
        expected = [list(row) for row in rows if all(set(c) & set(row) for c in clauses)]

        # With a second variable for each negation, no solution includes another.
        twins = [[sign * v, sign * (v + size)] for v in range(1, size + 1) for sign in (1, -1)]
        found = formula_of(2 * size, clauses + twins).solutions(2 * size, 999, Deadline())
        spelt = [[v if v in true else -v for v in range(1, size + 1)] for true in found]
        assert sorted(spelt) == sorted(expected)


def test_too_many_pigeons_have_no_solution():
    assert list(pigeons(7).solutions(1, 2, Deadline())) == []


@pytest.mark.parametrize("seconds", [0, 0.02])
def test_out_of_time_is_never_taken_for_no_solution(seconds):
    with pytest.raises(OutOfTime):
        list(pigeons(20).solutions(1, 2, Deadline(seconds)))
