import csv
import random
from array import array

import games_oracle as oracle
import numpy as np
import pytest

import loshu
from loshu import games
from loshu.core.deadline import Deadline
from loshu.games.heap_rule import GRUNDY, HeapRule
from loshu.games.heap_values import heaps_to_prove, proved_period, values_of

RNG = random.Random(1)
CODES = ["grundy", "0.6", "0.354", "0.0", "4.0", "0.007"] + [
    f"{RNG.choice('004')}.{RNG.randrange(8**4):0{RNG.randint(1, 4)}o}" for _ in range(40)
]


@pytest.mark.parametrize("code", CODES)
def test_the_kernel_and_its_periods_against_the_definition(code):
    assert list(games.sequence(code, 500).values) == oracle.heap_values(code, 500)


def by_every_split(rule, count):
    values = np.zeros(count, np.intp)
    for heap in range(1, count):
        seen = np.zeros(4096, bool)
        seen[0] = heap in rule.leaving_none
        seen[[values[heap - take] for take in rule.leaving_one if take < heap]] = True
        for rest in (heap - take for take in rule.leaving_two if take < heap):
            most = (rest - rule.unequal) // 2
            seen[values[1 : most + 1] ^ values[rest - most : rest][::-1]] = True
        values[heap] = seen.argmin()
    return values.tolist()


@pytest.mark.parametrize(
    "code", ["grundy", "0.6", "0.354", "0.376", "0.104", "0.106", "0.127", "0.644", "0.04", "4.045"]
)
def test_long_sequences_in_uneven_stages_against_every_split(code):
    """They are long enough for the kernel to vouch for whole blocks of heaps."""
    rule, rng = GRUNDY if code == "grundy" else HeapRule.octal(code), random.Random(code)
    values_of.cache_clear()
    known = values_of(rule)
    for heap in (*sorted(rng.sample(range(12_000), 5)), 12_000):
        known.reach(heap, Deadline())
    assert list(known.run(0, 12_000)) == by_every_split(rule, 12_000)


@pytest.mark.parametrize(("code", "rest"), [("0.77", 10**30), ("0.16", 10**30), ("0.6", 3001)])
def test_splits_of_a_value_are_those_that_trying_each_finds(code, rest):
    known, most = values_of(HeapRule.octal(code)), min(rest // 2, 70_000)
    known.reach(rest, Deadline())
    sums = [known[part] ^ known[rest - part] for part in range(1, most + 1)]
    for value in (0, 1, 3, 256, 1 << 16):
        wanted = [part for part, total in enumerate(sums, 1) if total == value]
        assert list(known.splits(rest, most, value, Deadline())) == wanted


def test_a_period_needs_the_guy_smith_bound_whatever_was_asked_before():
    for heaps, period in ((167, None), (168, 12), (10**5, 12), (167, None)):
        assert games.sequence("0.77", heaps).period == period


def test_the_least_period_is_found_in_any_values():
    rng, rule = random.Random(2), HeapRule.octal("0.7")
    for _ in range(500):
        start, cycle = (
            [rng.choice([0, 1, 256, 257]) for _ in range(rng.randint(1, 5))] for _ in "ab"
        )
        values = (start[1:] + cycle * 30)[: rng.randrange(30)]
        proved = [
            (p, n)
            for p in range(1, 15)
            for n in range(15)
            if 2 * max(n, 1) + 2 * p + 1 <= len(values) and values[n:-p] == values[n + p :]
        ]
        assert proved_period(array("H", values), rule) == min(proved, default=None)


def test_huge_heaps_come_from_the_period():
    assert games.Kayles(10**50 + 12).value() == games.Kayles(100 + 12).value()
    solution = games.solve(games.Kayles(10**50))
    assert not solution.all_moves
    assert games.Subtraction([1, 2], 3 * 10**40).outcome() == "loss"
    with pytest.raises(loshu.LimitError, match="no period is proved"):
        games.Grundy(10**50).value()


def test_a_timeout_keeps_the_values_so_far():
    sequence = games.sequence("0.6", 10**7, timeout=0.05)
    assert sequence.timed_out
    assert list(sequence.values[:50]) == oracle.heap_values("0.6", 50)


def table(corpus, name):
    with (corpus / "games" / f"{name}.tsv").open() as file:
        return [list(row) for row in csv.reader(file, delimiter="\t")][1:]


def numbers(text):
    return [int(word) for word in text.split(",")]


@pytest.mark.long
def test_the_published_checksums_and_periods(corpus):
    periods = {code: numbers(f"{p},{n}") for code, p, n, *_ in table(corpus, "octal_periods")}
    for code, heaps, *figures, start, _, _ in table(corpus, "octal_checksums"):
        sequence = games.sequence(code, int(heaps))
        values, largest = sequence.values, max(sequence.values)
        found = [sum(values), values[-1], largest, values.index(largest), values.count(0)]
        assert (found, list(values[:40])) == (list(map(int, figures)), numbers(start)), code
        assert [sequence.period, sequence.preperiod] == periods.get(code, [None, None]), code
        if sequence.period:
            rule = HeapRule.octal(code)
            assert sequence.proof == heaps_to_prove(values_of(rule).period, rule)
    values_of.cache_clear()


def test_the_other_published_tables(corpus):
    for n, values, *_ in table(corpus, "fibonacci_nim_grundy"):
        heaps = games.Fibonacci([int(n)] * (int(n) + 1), max_take=range(int(n) + 1)).heaps()
        assert list(heaps) == numbers(values)
    for a, values, *_ in table(corpus, "wythoff_grundy"):
        assert [games.Wythoff(int(a), b).value() for b in range(32)] == numbers(values)
    rows = {name: numbers(values) for name, _, values, *_ in table(corpus, "game_sequences")}
    rows["fibonacci"] = rows["fibonacci_nim_start"]
    for name in ("turning_turtles", "mock_turtles", "ruler", "fibonacci"):
        assert list(games.sequence(name, len(rows[name]) + 1).values[1:]) == rows[name]
    free = games.Fibonacci(range(2000), max_take=2000).heaps()
    firsts = rows["fibonacci_nim_first_n"]
    assert [free.index(value) for value in range(len(firsts))] == firsts
