"""A plain Sudoku solver that shares nothing with Loshu, and seeded puzzles to try it on."""

import json
import random
from itertools import islice

CLASSIC = "9854.1.......3....1.6.........5.....4.2..9..3.9..634...6..1.......3.6..52...8...1"
SOLVED = "985421736724638519136957842673542198412879653598163427367215984841396275259784361"
SECOND = "62.8..7...7.....2....4.2...4....9..286.....439..5....7...2.3....9.....1...6..1.35"
SEVENTEEN = "........4.......56..7..8......4.........6.9....1...82.....91....4...7...85......."
TWO = "2957438614318659..8761925433874592166123874955492167387635241899286713541549386.."
MISCOPIED = "62.8..7...7.....2....42....4....9..286.....439..5....7...23.....9.....1...6..1.35"
CLASHING = "9854.1..9....3....1.6.........5.....4.2..9..3.9..634...6..1.......3.6..52...8...1"
HIDDEN_TYPO = "9854.12......3....1.6.........5.....4.2..9..3.9..634...6..1.......3.6..52...8...1"
SPARSE_NONE = ".....21.....4..2............8.14.............14..8.............69....8...2...149."


def flat(grid):
    return [value or 0 for row in grid for value in row]


def digits(grid):
    return "".join(map(str, flat(grid)))


def square(cells):
    size = round(len(cells) ** 0.5)
    return [list(cells[start : start + size]) for start in range(0, len(cells), size)]


def units(size, box=None, diagonal=False, regions=None):
    keys = [lambda r, c: r, lambda r, c: c]
    if box:
        keys.append(lambda r, c: (r // box[0], c // box[1]))
    if regions:
        keys.append(lambda r, c: regions[r][c])
    groups = {}
    for kind, key in enumerate(keys):
        for cell in range(size * size):
            groups.setdefault((kind, key(*divmod(cell, size))), []).append(cell)
    diagonals = [[i * size + i for i in range(size)], [(i + 1) * (size - 1) for i in range(size)]]
    return list(groups.values()) + (diagonals if diagonal else [])


def is_solution(cells, grid, all_units):
    values = list(range(1, len(all_units[0]) + 1))
    return all(sorted(grid[cell] for cell in unit) == values for unit in all_units) and all(
        given in (0, value) for given, value in zip(cells, grid, strict=True)
    )


def solutions(cells, all_units, limit=None, rng=None):
    size = len(all_units[0])
    peers = [
        {peer for unit in all_units if cell in unit for peer in unit} - {cell}
        for cell in range(len(cells))
    ]
    grid = list(cells)
    if any(grid[cell] and grid[cell] == grid[p] for cell in range(len(grid)) for p in peers[cell]):
        return []

    def search(options):
        if not options:
            yield list(grid)
            return
        cell = min(options, key=lambda cell: len(options[cell]))
        values = sorted(options[cell])
        for value in rng.sample(values, len(values)) if rng else values:
            grid[cell] = value
            yield from search(
                {c: o - {value} if c in peers[cell] else o for c, o in options.items() if c != cell}
            )

    every = set(range(1, size + 1))
    empty = [cell for cell, value in enumerate(cells) if not value]
    return list(islice(search({c: every - {grid[p] for p in peers[c]} for c in empty}), limit))


def verdict(found):
    return ("none", "unique", "multiple")[min(len(found), 2)]


def random_cells(rng, all_units, clues, typo_chance=0.3):
    """Clues from a random grid. One may be mistyped, though so that it clashes with no other."""
    size = len(all_units[0])
    (grid,) = solutions([0] * size * size, all_units, 1, rng)
    kept = rng.sample(range(size * size), clues)
    cells = [grid[cell] if cell in kept else 0 for cell in range(size * size)]
    if kept and rng.random() < typo_chance:
        seen = {cells[peer] for unit in all_units if kept[0] in unit for peer in unit}
        cells[kept[0]] = rng.choice(sorted(set(range(1, size + 1)) - seen) or [1])
    return cells


def patterned(rng, rows, columns, share):
    """Clues from a shuffled regular grid, for sizes that plain search can't fill."""
    size = rows * columns

    def order(groups, members):
        shuffled = rng.sample(range(groups), groups)
        return [g * members + m for g in shuffled for m in rng.sample(range(members), members)]

    down, across = order(columns, rows), order(rows, columns)
    labels = rng.sample(range(1, size + 1), size)
    grid = [labels[(columns * (r % rows) + r // rows + c) % size] for r in down for c in across]
    return [value if rng.random() < share else 0 for value in grid]


def stalling(method):
    """A stored puzzle on which the method needs far longer than any test waits."""
    if method == "ip":
        return json.dumps({"puzzle": square(patterned(random.Random(4), 6, 6, share=0.3))})
    # Eighteen cells for seventeen values: neither search nor clause learning can count.
    allowed = square([list(range(1, 18))] * 18 + [None] * (36 * 36 - 18))
    rules = [{"type": "allowed", "grid": allowed}]
    return json.dumps({"puzzle": [[0] * 36] * 36, "rules": rules})
