import csv
import io
import math
import pickle
import random
from collections import Counter
from itertools import count, product

import nonogram_oracle as oracle
import pytest
from support import loshu, objects

from loshu import IllegalError, LimitError, nonogram
from loshu.core.deadline import Deadline, OutOfTime
from loshu.draw import line_charts, terminal
from loshu.nonogram import search
from loshu.nonogram.maths import intervals, isolated
from loshu.nonogram.maths.sampling import Setting, examine

SHAPES = ["?..?.#....#.?..?", "?..?..#..#..?..?"]


def flat(picture):
    return bytes(cell for row in picture for cell in row)


def windows(picture):
    def fits(r, c, shape):
        cells = (picture[r + y][c + x] for y in range(4) for x in range(4))
        return all(mark in ("?", ".#"[cell]) for mark, cell in zip(shape, cells, strict=True))

    corners = product(range(len(picture) - 3), range(len(picture[0]) - 3))
    return [(r, c) for r, c in corners if any(fits(r, c, shape) for shape in SHAPES)]


def binomial(n, k, p):
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def test_isolated_components_are_the_oracles():
    rng, seen = random.Random(1), 0
    for _ in range(300):
        picture = oracle.random_picture(rng, rng.randint(1, 14), rng.randint(1, 14), density=0.2)
        assert isolated.places(flat(picture), len(picture[0])) == windows(picture)
        seen += len(windows(picture))
    assert seen > 30


def test_a_windows_chance_is_that_of_its_pictures():
    hits = [p for p in map(bytes, product((0, 1), repeat=16)) if isolated.places(p, 4)]
    assert len(hits) / 2**16 == isolated.chance(0.5) == 2**-11
    assert sum(0.3 ** sum(p) * 0.7 ** (16 - sum(p)) for p in hits) == pytest.approx(
        isolated.expected(4, 4, 0.3)
    )


def test_two_components_count_as_two_only_if_both_switch():
    outcomes = Counter()
    for r, c, *ways in product(range(5), range(-4, 5), (0, 1), (0, 1)):
        corners = [(0, 4), (r, 4 + c)]
        picture = [[0] * 12 for _ in range(8)]
        for (y, x), way in zip(corners, ways, strict=True):
            picture[y + 1][x + 1 + way] = picture[y + 2][x + 2 - way] = 1
        if (r, c) > (0, 0) and set(corners) <= set(windows(picture)):
            clues = oracle.clues_of(picture)
            for (y, x), down, across in product(corners, (1, 2), (1, 2)):
                picture[y + down][x + across] ^= 1
            both_switch = oracle.clues_of(picture) == clues
            assert len(isolated.independent(corners)) == 1 + both_switch
            outcomes[both_switch] += 1
    assert outcomes[False]
    assert outcomes[True]


def test_a_sample_is_the_oracles():
    rng, kinds = random.Random(2), set()
    for _ in range(250):
        width, height = rng.randint(3, 6), rng.randint(3, 6)
        picture = oracle.random_picture(rng, width, height, density=rng.uniform(0.15, 0.5))
        solutions = len(oracle.solutions(*oracle.clues_of(picture)))
        counted, bounded = (
            examine(flat(picture), width, counting=counting, deadline=Deadline())
            for counting in (True, False)
        )
        assert (counted.bits, counted.exact) == (math.log2(solutions), True)
        assert bounded.independent <= bounded.bits <= counted.bits
        assert bounded.exact == (solutions == 1)
        assert counted.verdict == bounded.verdict == ("unique" if solutions == 1 else "multiple")
        report = nonogram.check(nonogram.Puzzle.from_picture(picture))
        assert counted.line_solvable == (report.needs == "line")
        kinds.add((counted.verdict, counted.line_solvable, counted.independent > 0))
    assert len(kinds) == 4


@pytest.mark.parametrize("side", [4, 7, 50, 203, 500])
@pytest.mark.parametrize("density", [0.05, 1 / 6, 0.5, 0.9])
def test_the_bound_is_above_the_exact_binomial_tail(side, density):
    bound, blocks = isolated.bound(side, side, density), (side // 4) ** 2
    fewer = range(math.ceil(bound.delta * side**2))
    tail = sum(binomial(blocks, k, isolated.chance(density)) for k in fewer)
    assert 0 < tail <= 2 ** (-bound.epsilon * side**2) <= bound.chance


def test_there_is_no_bound_without_a_component():
    assert isolated.bound(3, 500, 0.5) is isolated.bound(8, 8, 0) is isolated.bound(8, 8, 1) is None


@pytest.mark.parametrize("samples", [1, 7, 40])
def test_a_shares_interval_leaves_each_tail_its_due(samples):
    for hits in range(1, samples + 1):
        low, high = intervals.share(hits, samples).low, intervals.share(hits - 1, samples).high
        assert 0.0249 < sum(binomial(samples, k, low) for k in range(hits, samples + 1)) < 0.025001
        assert 0.0249 < sum(binomial(samples, k, high) for k in range(hits)) < 0.025001
    assert (intervals.share(0, samples).low, intervals.share(samples, samples).high) == (0, 1)


def test_a_means_interval():
    reach = 2.04523 * math.sqrt(77.5 / 30)  # Student's point for 29 degrees
    expected = pytest.approx((14.5, 14.5 - reach, 14.5 + reach), abs=1e-3)
    assert intervals.mean(Counter(range(30))) == expected
    assert intervals.mean(Counter(range(29))) == (14, None, None)
    assert intervals.mean(Counter({0: 991, 1: 9})) == (0.009, None, None)


def test_the_samples_agree_with_the_census_and_the_expectation():
    (small,) = nonogram.experiment([4], [0.5], samples=2000, seed=1, jobs=1).findings
    census = nonogram.census(4)
    assert small.unique.low < census.unique / census.count < small.unique.high
    assert small.line_solvable.low < census.line_solvable / census.count < small.line_solvable.high
    (large,) = nonogram.experiment([(60, 30)], [0.2], samples=60, seed=1).findings
    assert large.isolated.low < large.isolated_expected < large.isolated.high
    assert (large.counted, large.seen_fewer) == (0, 0)


def test_a_seed_fixes_each_finding():
    whole = nonogram.experiment([3, (5, 4)], [0.4, 0.6], samples=260, seed=7, jobs=1)
    part = nonogram.experiment([(5, 4)], [0.6], samples=260, seed=7, jobs=3)
    assert part.findings == whole.findings[-1:]
    assert pickle.loads(pickle.dumps(whole)) == whole
    assert Setting(4, 3, 0.5).picture(7, 0).hex() == "010101000100000101000001"
    fresh = nonogram.experiment([5], [0.5], samples=20)
    assert fresh == nonogram.experiment([5], [0.5], samples=20, seed=fresh.seed)


def test_samples_out_of_time_stay_in_the_figures(monkeypatch):
    def run():
        return nonogram.experiment([8], [0.4], samples=60, seed=3, jobs=1)

    def slow(board, limit, deadline, known):
        yield known
        next(stalled)
        raise OutOfTime

    (full,), stalled = run().findings, count()
    monkeypatch.setattr(search, "solutions", slow)
    monkeypatch.setattr(search, "tally", lambda *arguments: (1, False))
    (cut,) = (result := run()).findings
    assert 0 < cut.unknown == next(stalled) < cut.out_of_time == cut.samples - cut.counted
    assert cut.unique.low <= full.unique.low
    assert full.unique.high < cut.unique.high
    assert cut.line_solvable == full.line_solvable
    assert cut.k.value <= cut.log2_solutions.value < full.log2_solutions.value
    assert result.timed_out
    assert f"Samples out of time: {cut.out_of_time}," in str(result)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"sizes": []}, IllegalError),
        ({"sizes": 10}, IllegalError),
        ({"sizes": [(3, 0)]}, IllegalError),
        ({"sizes": [501]}, LimitError),
        ({"sizes": range(1, 500)}, LimitError),
        ({"densities": [math.nan]}, IllegalError),
        ({"samples": 0}, IllegalError),
        ({"samples": 10**7}, LimitError),
        ({"seed": "x"}, IllegalError),
        ({"timeout": -1}, IllegalError),
    ],
)
def test_bad_arguments_are_refused(arguments, error):
    with pytest.raises(error):
        nonogram.experiment(**arguments)


def test_series_differ_without_colour():
    figure = nonogram.experiment(range(1, 6), [0, 1], samples=1, seed=1).figure()
    assert figure.panels[0].legend == ("Density 0", "Density 1")
    assert "Share that is unique" in terminal.plain_text(terminal.render(figure))
    markers = [line_charts._marker(number, 0, 0) for number in range(12)]
    assert len({repr([part for part in m if "#" not in str(part)]) for m in markers}) == 12


def test_the_command(tmp_path):
    command = ["nonogram", "experiment", "--size=4,6x5", "--density=0.1:0.3:0.1", "--samples=5"]
    expected = nonogram.experiment([4, (6, 5)], [0.1, 0.2, 0.3], samples=5, seed=1)
    assert objects(loshu(*command, "--seed=1", "--json")) == [{"index": 1} | expected.to_json()]
    rows = csv.DictReader(io.StringIO(loshu(*command, "--seed=1", "--to=csv").stdout))
    assert [float(row["unique_high"]) for row in rows] == [f.unique.high for f in expected.findings]
    assert "?" not in loshu(*command, encoding="cp1252").stdout
    loshu(*command, "--seed=1", "-o", tmp_path / "plot.svg")
    assert (tmp_path / "plot.svg").read_text(encoding="utf-8") == expected.to_svg()


def test_the_command_out_of_time():
    options = "--size=30 --density=0.3 --count-up-to=30 --samples=3 --seed=1 --timeout=0 --json"
    done = loshu("nonogram", "experiment", *options.split())
    (finding,) = objects(done)[0]["findings"]
    assert (done.returncode, finding["samples"], finding["out_of_time"]) == (3, 3, 3)


@pytest.mark.parametrize("option", ["--size=5:1", "--density=0:1:0", "--density=0.1:0.9"])
def test_a_bad_list_names_its_option(option):
    done = loshu("nonogram", "experiment", option)
    assert done.returncode == 2
    assert option.partition("=")[0] in done.stderr
