import csv
import io
import pickle
from collections import defaultdict
from itertools import product

import nonogram_oracle as oracle
import pytest
from support import loshu, objects

from loshu import IllegalError, LimitError, nonogram
from loshu.core.deadline import Deadline
from loshu.nonogram.maths import enumeration


def by_lines(rows, columns):
    """Whether line logic settles every cell, from the lists of each line's placements."""
    n = len(rows)
    lines = [[(r, c) for c in range(n)] for r in range(n)]
    lines += [[(r, c) for r in range(n)] for c in range(n)]
    may, before = {cell: {0, 1} for cell in product(range(n), repeat=2)}, None
    while may != before:
        before = dict(may)
        for cells, clue in zip(lines, rows + columns, strict=True):
            ways = oracle.placements(clue, [may[cell] for cell in cells])
            may.update(zip(cells, map(set, zip(*ways, strict=True)), strict=True))
    return all(len(values) == 1 for values in may.values())


def tallies(pictures, size):
    groups = defaultdict(int)
    for picture in pictures:
        groups[tuple(map(tuple, oracle.clues_of(picture)))] += 1
    table = [[0] * 4 for _ in range(size * size + 1)]
    for (rows, columns), sharing in groups.items():
        filled = sum(length for clue in rows for length, _ in clue)
        for at, n in enumerate((sharing, 1, sharing == 1, by_lines(rows, columns))):
            table[filled][at] += n
    return list(map(tuple, table))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_census_is_the_oracles(size):
    pictures = product(product((0, 1), repeat=size), repeat=size)
    assert list(nonogram.census(size).by_filled) == tallies(pictures, size)


def test_a_shard_where_line_logic_can_stall_is_the_oracles():
    lines = list(product((0, 1), repeat=4))
    start = enumeration.starts(4)[0]  # its first row is blank
    expected = tallies(product(lines[:1], lines, lines, lines), 4)
    assert list(zip(*enumeration.tally(start, Deadline()), strict=True)) == expected
    assert any(unique > solved for _, _, unique, solved in expected)


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.long
def test_the_census_is_the_published_one(corpus, size):
    lines = (corpus / "nonogram" / "census.tsv").read_text(encoding="utf-8").splitlines()
    rows = [tuple(map(int, line.split("\t"))) for line in lines[1:]]
    assert list(nonogram.census(size).by_filled) == [row[2:] for row in rows if row[0] == size]


def test_the_census_is_a_value_whatever_the_jobs():
    census = nonogram.census(4, jobs=1)
    assert census == nonogram.census(4, jobs=3) == pickle.loads(pickle.dumps(census))
    assert (census.count, census.unique, census.line_solvable) == (65_536, 52_362, 51_234)
    assert "52,362" in census.to_svg()


@pytest.mark.parametrize(
    ("size", "error"),
    [(0, IllegalError), (2.5, IllegalError), ("3", IllegalError), (6, LimitError)],
)
def test_a_bad_size_is_refused(size, error):
    with pytest.raises(error):
        nonogram.census(size)


def test_the_command():
    (record,) = objects(loshu("nonogram", "census", 3, "--json"))
    totals = [record[key] for key in ("count", "distinct", "unique", "line_solvable")]
    assert totals == ["512", "445", "384", "384"]
    rows = csv.DictReader(io.StringIO(loshu("nonogram", "census", 3, "--to", "csv").stdout))
    assert [row["unique"] for row in rows] == [row["unique"] for row in record["by_filled"]]


def test_out_of_time_is_unknown():
    done = loshu("nonogram", "census", 5, "--timeout", 0, "--json")
    assert (done.returncode, objects(done)[0]["unique"]) == (3, None)
