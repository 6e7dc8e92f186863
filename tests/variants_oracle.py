"""The variant rules in plain terms, on a stored puzzle's JSON, and random rules to try them on.

It shares no code with Loshu. A grid is a dict from (row, column), counted from 1, to a value.
"""

import math
from functools import cache
from itertools import groupby, pairwise, product


def at(name):
    return tuple(map(int, name[1:].split("c")))


def named(cells):
    return [f"r{r}c{c}" for r, c in cells]


def as_dict(rows):
    return {(r, c): v for r, row in enumerate(rows, 1) for c, v in enumerate(row, 1)}


def as_rows(grid):
    side = range(1, math.isqrt(len(grid)) + 1)
    return tuple(tuple(grid[r, c] for c in side) for r in side)


def apart(grid, *distances):
    """The pairs of cells whose rows and columns differ by one of these."""
    moves = {(r * s, c * t) for r, c in distances for s, t in product((1, -1), repeat=2)}
    pairs = ((a, (a[0] + r, a[1] + c)) for a in grid for r, c in moves)
    return [(a, b) for a, b in pairs if b in grid]


def box_of(cell, rules):
    (boxes,) = [rule for rule in rules if rule["type"] == "boxes"]
    return (cell[0] - 1) // boxes["rows"], (cell[1] - 1) // boxes["columns"]


def obeys(rule, grid, rules):
    """Whether a full Latin square obeys one of a puzzle's rules."""
    n, cells = math.isqrt(len(grid)), list(map(at, rule.get("cells", ())))
    v = [grid[cell] for cell in cells]
    match rule["type"]:
        case "boxes":
            return len({(box_of(cell, rules), value) for cell, value in grid.items()}) == n * n
        case "cage":
            return len(set(v)) == len(v) and rule.get("sum", sum(v)) == sum(v)
        case "total" | "xv":
            return sum(v) == rule["sum"]
        case "arithmetic":
            results = {"+": sum(v), "*": math.prod(v), "-": max(v) - min(v), "/": max(v) / min(v)}
            return results[rule["operator"]] == rule["target"]
        case "extra-region":
            return len(set(v)) == n
        case "arrow":
            return sum(v) == int("".join(str(grid[at(name)]) for name in rule["bulb"]))
        case "thermo":
            return v == sorted(v) and (rule.get("slow") or len(set(v)) == len(v))
        case "whisper":
            return min(abs(a - b) for a, b in pairwise(v)) >= rule["difference"]
        case "renban":
            return sorted(v) == list(range(min(v), min(v) + len(v)))
        case "palindrome":
            return v == v[::-1]
        case "between":
            return all(min(v[0], v[-1]) < inner < max(v[0], v[-1]) for inner in v[1:-1])
        case "zipper":
            sums = {v[i] if 2 * i + 1 == len(v) else v[i] + v[-1 - i] for i in range(len(v))}
            return len(sums) == 1
        case "region-sum":
            runs = groupby(cells, lambda cell: box_of(cell, rules))
            return len({sum(grid[cell] for cell in run) for _box, run in runs}) == 1
        case "entropic" | "modular":
            low = {4: 1, 5: 2, 6: 2, 9: 3, 16: 5}[n]
            kinds = [x % 3 if rule["type"] == "modular" else (x > low) + (x > n - low) for x in v]
            return all(len(set(kinds[i : i + 3])) == 3 for i in range(len(v) - 2))
        case "difference":
            return abs(v[0] - v[1]) == rule["value"]
        case "ratio":
            return rule["value"] in (v[0] / v[1], v[1] / v[0])
        case "unmarked":
            marks = ("xv",) if rule["not"] == "xv" else ("difference", "ratio")
            marked = [set(map(at, other["cells"])) for other in rules if other["type"] in marks]
            pairs = [
                (grid[a], grid[b]) for a, b in apart(grid, (0, 1), (1, 0)) if {a, b} not in marked
            ]
            banned = {"xv": lambda a, b: a + b in (5, 10), "ratio": lambda a, b: a == 2 * b}
            return not any(
                banned.get(rule["not"], lambda a, b: a == b + 1)(*pair) for pair in pairs
            )
        case "greater":
            return v[0] > v[1]
        case "odd" | "even":
            return {x % 2 for x in v} == {rule["type"] == "odd"}
        case "minimum" | "maximum":
            walls = [
                (a, b) for a, b in apart(grid, (0, 1), (1, 0)) if a in cells and b not in cells
            ]
            return all((grid[a] < grid[b]) == (rule["type"] == "minimum") for a, b in walls)
        case "clone":
            return v == [grid[at(name)] for name in rule["copy"]]
        case "quadruple":
            return all(v.count(x) >= rule["values"].count(x) for x in rule["values"])
        case "sandwich":
            first, last = sorted([v.index(1), v.index(n)])
            return sum(v[first + 1 : last]) == rule["sum"]
        case "x-sum":
            return sum(v[: v[0]]) == rule["sum"]
        case "skyscraper":
            return len({max(v[: i + 1]) for i in range(n)}) == rule["count"]
        case "index" if rule["of"] == "column":
            return all(grid[r, grid[r, c]] == c for r, c in cells)
        case "index":
            return all(grid[grid[r, c], c] == r for r, c in cells)
        case "anti-knight":
            return all(grid[a] != grid[b] for a, b in apart(grid, (1, 2), (2, 1)))
        case "anti-king":
            return all(grid[a] != grid[b] for a, b in apart(grid, (1, 1)))
        case "non-consecutive":
            return all(grid[a] != grid[b] + 1 for a, b in apart(grid, (0, 1), (1, 0)))
        case "disjoint-groups":
            (boxes,) = [other for other in rules if other["type"] == "boxes"]
            places = {(r % boxes["rows"], c % boxes["columns"], x) for (r, c), x in grid.items()}
            return len(places) == n * n
        case "table":
            return v in rule["tuples"]
    raise AssertionError(rule)


@cache
def latin_squares(n, rows=()):
    """All of order n that start with these rows."""
    if len(rows) == n:
        return [as_dict(rows)]
    free = [[v for v in range(1, n + 1) if all(row[c] != v for row in rows)] for c in range(n)]
    following = (row for row in product(*free) if len(set(row)) == n)
    return [grid for row in following for grid in latin_squares.__wrapped__(n, (*rows, row))]


def solutions(record):
    """Those of a stored puzzle of order 4, or of a larger one whose first rows are full."""
    clues, rules = as_dict(record["puzzle"]), record["rules"]
    full = tuple(map(tuple, next(run for _key, run in groupby(record["puzzle"], all))))
    return {
        as_rows(grid)
        for grid in latin_squares(
            len(record["puzzle"]), full if all(full[0]) and len(clues) > 16 else ()
        )
        if all(clue in (None, grid[cell]) for cell, clue in clues.items())
        and all(obeys(rule, grid, rules) for rule in rules)
    }


ON_PAIRS = ["difference", "ratio", "xv", "greater"]
OUTSIDE = ["sandwich", "x-sum", "skyscraper"]
EVERYWHERE = ["anti-knight", "anti-king", "non-consecutive", "disjoint-groups", "unmarked"]
LINES = [
    "thermo",
    "whisper",
    "palindrome",
    "between",
    "zipper",
    "region-sum",
    "entropic",
    "modular",
]
TYPES = [*ON_PAIRS, *OUTSIDE, *EVERYWHERE, *LINES, "renban", "arrow", "clone", "quadruple", "table"]
TYPES += [
    "cage",
    "total",
    "arithmetic",
    "extra-region",
    "odd",
    "even",
    "minimum",
    "maximum",
    "index",
]
NEED_BOXES = ["region-sum", "disjoint-groups"]


def random_rule(type, grid, chance):
    """A rule whose numbers are taken from the grid, so that the grid often obeys it."""
    n, every = math.isqrt(len(grid)), sorted(grid)
    lengths = {"quadruple": 4, "extra-region": n, "odd": 2, "even": 2} | dict.fromkeys(ON_PAIRS, 2)
    length = lengths.get(type) or chance.randint(3 if type in ("entropic", "modular") else 2, 5)
    cells = [chance.choice(every)]
    while len(cells) < length:  # mostly a path, which on a line may come back to a cell
        near = [b for b in every if math.dist(cells[-1], b) < chance.choice([1.5, 1.5, 9])]
        if (cell := chance.choice(near)) not in cells or (type in LINES and chance.random() < 0.1):
            cells.append(cell)
    if type in OUTSIDE:
        line, side = chance.randint(1, n), chance.randrange(2)
        cells = [cell for cell in every if cell[side] == line][:: chance.choice([1, -1])]
    v, rule = [grid[cell] for cell in cells], {"type": type, "cells": named(cells)}
    if type in EVERYWHERE:
        return {"type": type} | ({"not": chance.choice(ON_PAIRS[:3])} if type == "unmarked" else {})
    if type == "arithmetic":
        results = {"+": sum(v), "*": math.prod(v), "-": max(v) - min(v), "/": max(v) // min(v)}
        sign = chance.choice("+*-/" if length == 2 else "+*")
        return rule | {"operator": sign, "target": results[sign]}
    if type in ("sandwich", "skyscraper"):
        key = "sum" if type == "sandwich" else "count"
        return next(rule | {key: x} for x in range(n * n) if obeys(rule | {key: x}, grid, []))
    tuples = [v, *([chance.randint(1, n) for _ in v] for _ in range(n ** min(length, 3) // 2))]
    fields = {
        "cage": {"sum": sum(v)} if chance.random() < 0.9 else {},
        "total": {"sum": sum(v)},
        "xv": {"sum": 10 if sum(v) == 10 else 5},
        "x-sum": {"sum": sum(v[: v[0]])},
        "arrow": {"bulb": named(chance.sample(every, 1 + (length > 3)))},
        "thermo": {"slow": True} if chance.random() < 0.4 else {},
        "whisper": {"difference": chance.randint(1, n // 2)},
        "difference": {"value": abs(v[0] - v[1])},
        "ratio": {"value": max(v) // min(v)},
        "clone": {"copy": named(chance.sample(every, length))},
        "quadruple": {
            "values": sorted(chance.sample(v, chance.randint(1, 2) * 2 - 1)) if length == 4 else []
        },
        "index": {"of": chance.choice(["row", "column"])},
        "table": {"tuples": tuples},
    }
    return rule | fields.get(type, {})


def obeyed_rule(type, grid, rules, chance, tries=60):
    """A rule that the grid obeys if one turns up, and otherwise any."""
    for _ in range(tries):
        if obeys(rule := random_rule(type, grid, chance), grid, [*rules, rule]):
            break
    return rule


def random_puzzle(type, chance):
    """A small stored puzzle with a rule of this type, and a few others. Most have a solution."""
    if type in NEED_BOXES or chance.random() < 0.4:
        family, n, top, rules = "sudoku", 4, (), [{"type": "boxes", "rows": 2, "columns": 2}]
    else:
        family, n, rules = "latin", chance.choice([4, 5]), []
        top = ((2, 4, 1, 3, 5), (5, 2, 3, 1, 4)) * (n == 5)
    grids = [g for g in latin_squares(n, top) if all(obeys(rule, g, rules) for rule in rules)]
    grid = chance.choice(grids)
    for _ in range(50 * (type in EVERYWHERE)):
        grid = (
            grid
            if obeys(obeyed_rule(type, grid, rules, chance, 3), grid, rules)
            else chance.choice(grids)
        )
    local = [each for each in TYPES if each not in EVERYWHERE + NEED_BOXES] + ["cage"] * 9
    for each in (type, *chance.choices(local, k=chance.randrange(4))):
        rules.append(obeyed_rule(each, grid, rules, chance))
    given = {*chance.sample(sorted(grid), chance.randrange(3)), *as_dict(top)}
    rows = as_rows({cell: value if cell in given else None for cell, value in grid.items()})
    return {"family": family, "puzzle": list(map(list, rows)), "rules": rules}
