"""Random arguments for each entry point of the kernels, which fuzz_kernels.py runs."""

from array import array
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, combinations, groupby
from random import Random
from types import SimpleNamespace
from typing import Any

from loshu import _native
from loshu.core.deadline import Deadline

Arguments = list[Any]
Box = tuple[int, int]

SOON = object()  # stands for a deadline, which must start with the call
ENDLESS = 2**64 - 1
EDGES = [0, 1, 2, -1, *(2**n + d for n in (6, 7, 8, 10, 15, 16, 31, 32, 63, 64) for d in (-1, 0))]
SMALL_BOXES = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3)]
LARGE_BOXES = [(3, 4), (4, 4), (5, 5), (6, 6), (2, 18), (18, 2)]


class Dice(Random):
    def pick(self, *options: Any) -> Any:
        return self.choice(options)

    def flip(self) -> bool:
        return self.random() < 0.5

    def limit(self) -> int:
        return self.choice([1, 2, 3, 1000, ENDLESS])

    def shuffled(self, items: Iterable[int]) -> list[int]:
        return sorted(items, key=lambda _: self.random())

    def spoilt(self, value: Any) -> Any:
        """The value with one thing wrong, at any depth."""
        if value is SOON:
            return value
        if self.random() < 0.03:
            return self.pick(None, "x", 0.5, float("nan"), [], b"", 2**200)
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            return self.pick(value - 1, value + 1, -value, self.choice(EDGES), self.choice(EDGES))
        if isinstance(value, SimpleNamespace):
            name = self.choice(list(vars(value)))
            return SimpleNamespace(**vars(value) | {name: self.spoilt(getattr(value, name))})
        if isinstance(value, list | tuple):
            return type(value)(self.spoilt_items(list(value), self.spoilt))
        if isinstance(value, bytes | bytearray):
            return type(value)(self.spoilt_items(list(value), self.word(8, signed=False)))
        if isinstance(value, array):
            word = self.word(8 * value.itemsize, signed=value.typecode.islower())
            if self.random() < 0.05:  # at an odd address
                shifted: Any = memoryview(bytearray(1) + value)[1:]
                return shifted.cast(value.typecode)
            return array(value.typecode, self.spoilt_items(list(value), word))
        return value

    def word(self, bits: int, signed: bool) -> Callable[[int], int]:
        least = -(1 << bits - 1) * signed
        return lambda old: (
            (self.pick(old - 1, old + 1, self.choice(EDGES)) - least) % 2**bits + least
        )

    def spoilt_items(self, items: list[Any], spoil: Callable[[Any], Any]) -> list[Any]:
        if not items:
            return [spoil(0)]
        if self.random() < 0.2:
            many = items * (2048 // len(items) + 2)
            return self.choice([[], items[:-1], items + items[:1], many, items[:1] * len(items)])
        for _ in range(self.pick(1, 1, 2, 9)):
            at = self.randrange(len(items))
            items[at] = self.pick(spoil(items[at]), spoil(items[at]), self.choice(items))
        return items


# Squares of units


def grid_of(d: Dice, box: Box) -> bytes:
    if box == (3, 3):
        return _native.sudoku_random_grids(d.getrandbits(64), 1)
    (rows, columns), size = box, box[0] * box[1]
    labels = d.shuffled(range(1, size + 1))
    shifts = [row % rows * columns + row // rows for row in range(size)]
    return bytes(labels[(shift + column) % size] for shift in shifts for column in range(size))


def puzzle_of(d: Dice, box: Box) -> bytes:
    """With one solution or many, and now and then with none."""
    share = d.pick(0, 0.1, 0.3, 0.35, 0.4, 0.5, 1)
    cells = bytearray(value * (d.random() < share) for value in grid_of(d, box))
    if box == (3, 3) and d.flip():  # a minimal one, which reaches the harder techniques
        cells, orbits = bytearray(grid_of(d, box)), [[cell] for cell in d.shuffled(range(81))]
        _native.sudoku_dig("portable", cells, bytes(1), bytes(range(81)), orbits, Deadline())
    if d.random() < 0.2:
        cells[d.randrange(len(cells))] = d.randint(1, box[0] * box[1])
    return bytes(cells)


@cache
def units_of(box: Box) -> list[list[int]]:
    """Boxes, rows and columns."""
    (rows, columns), size = box, box[0] * box[1]
    units: list[list[int]] = [[] for _ in range(3 * size)]
    for cell in range(size * size):
        row, column = divmod(cell, size)
        for unit in (row // rows * rows + column // columns, size + row, 2 * size + column):
            units[unit].append(cell)
    return units


def square(d: Dice, boxes: list[Box], pencilled: bool = False) -> Arguments:
    """A size, units and candidates. Pencil marks leave out what the givens settle."""
    box = d.choice(boxes)
    size, units, givens = box[0] * box[1], units_of(box), puzzle_of(d, box)
    masks = [1 << value - 1 if value else 2**size - 1 for value in givens]
    for unit in units * pencilled:
        taken = sum({1 << givens[cell] - 1 for cell in unit if givens[cell]})
        for cell in unit:
            masks[cell] &= ~taken
    return [size, array("H", chain(*units)), array("Q", masks)]


def any_square(d: Dice) -> Arguments:
    return square(d, [*SMALL_BOXES * 2, *LARGE_BOXES, (1, 1), (1, 5), (8, 8)])


def problem(d: Dice) -> Arguments:
    """A size, units and areas, with a few constraints of each kind."""
    size, units, _masks = any_square(d)
    count = d.randrange(5) * (size <= 25)

    def cells() -> list[int]:
        return d.sample(range(size * size), min(d.pick(1, 2, 3, 5, 9, 20), size * size))

    def machine() -> tuple["array[int]", bytes]:
        states = d.pick(1, 2, 9)
        return array("i", d.choices(range(-1, states), k=states * size)), d.randbytes(states)

    sums = []
    for each in (cells() for _ in range(count)):
        weights = d.choices(d.pick([1], [1], [1, -1], [1, 2, -10, -100]), k=len(each))
        sums.append((len(sums), each, weights, sum(w * d.randint(1, size) for w in weights)))
    words = [(9, cells(), d.randrange(count)) for _ in range(count)]
    areas = array("i", [*range(size), -1, 0, -1, *[size, size + 1][:size], -1])
    differents = [cells()[:size] for _ in range(count)]
    return [size, units, areas, differents, sums, [machine() for _ in range(count)], words]


def solver(d: Dice) -> Arguments:
    """A solver, and candidates for it."""
    size, *rest = problem(d)
    full, share = 2**size - 1, d.pick(0, 0.1, 0.5)
    masks = [d.getrandbits(size) or full if d.random() < share else full for _ in range(size**2)]
    return [_native.GridSolver(size, *rest), array("Q", masks)]


def grid_refute(d: Dice) -> Arguments:
    built, masks = solver(d)
    return [built, masks, d.flip(), d.pick(None, array("Q", [0] * len(masks))), SOON]


def latin_shuffle(d: Dice) -> Arguments:
    size = d.pick(1, 2, 3, 4, 9, 40)
    cells = array("H", [value - 1 for value in grid_of(d, (1, size))])
    return [size, cells, d.limit(), d.getrandbits(64), SOON]


def latin_peel(d: Dice) -> Arguments:
    size = d.randint(1, 9)
    shifts = d.sample(range(size), d.randint(0, min(size, 6)))
    graph = [sum(1 << (column + shift) % size for shift in shifts) for column in range(size)]
    return [size, [(graph + [0] * (9 - size), d.limit())] * d.randrange(3), SOON]


def sat_solutions(d: Dice) -> Arguments:
    variables, numbers = d.pick(1, 3, 20, 150), array("i")
    for _ in range(variables * d.pick(0, 2, 4, 9)):
        length = d.pick(3, 3, 3, 4, 5, 9) if d.random() < 0.99 else d.randrange(3)
        numbers.extend([*(d.randint(1, variables) * d.pick(1, -1) for _ in range(length)), 0])
    return [variables, numbers, d.randint(1, variables), d.limit(), SOON]


def sudoku_chains(d: Dice) -> Arguments:
    shape = d.pick(0, 1, 2, 3, 4, 4, 4)
    level = d.pick(0, 1, 2, 3, 4, 5, 200) * (shape == 4)
    position = square(d, [*SMALL_BOXES * 3, (1, 1), (4, 4), (6, 6)], pencilled=True)
    return [*position, shape, d.flip(), d.flip(), level, d.flip(), d.limit(), SOON]


def ladder(d: Dice, puzzles: int) -> Arguments:
    box = d.pick(*SMALL_BOXES, (3, 3), (3, 3), (1, 1))
    size = box[0] * box[1]
    givens = b"".join(puzzle_of(d, box) for _ in range(puzzles))
    return [size, array("H", chain(*units_of(box))), sorted([0, 2, 3] * size), givens]


def sudoku_climb(d: Dice) -> Arguments:
    size, *rest = ladder(d, 1)
    return [size, *rest, array("Q", [ENDLESS] * size**2), d.pick(0, 45, 80, 10_000), SOON]


def kernel(d: Dice) -> str:
    return d.choice(_native.sudoku_kernels())


def sudoku_solve(d: Dice) -> Arguments:
    count = d.pick(0, 1, 15, 16, 33)
    puzzles = b"".join(puzzle_of(d, (3, 3)) for _ in range(count))
    answers = bytearray(count), bytearray(81 * count), bytearray(81 * count)
    return [kernel(d), puzzles, *answers, d.pick(0, 1, 5000, 2**32 - 1), SOON, d.flip()]


def sudoku_dig(d: Dice) -> Arguments:
    count, step, cells = d.pick(0, 1, 2, 33), d.pick(1, 2, 8, 81), d.shuffled(range(81))
    orbits = [cells[at : at + step] for at in range(0, d.pick(0, 40, 81), step)]
    grids = bytearray(_native.sudoku_random_grids(d.getrandbits(64), count))
    orders = b"".join(bytes(d.shuffled(range(len(orbits)))) for _ in range(count))
    return [kernel(d), grids, bytes(d.choices([0, 30, 81], k=count)), orders, orbits, SOON]


def sudoku_scan_lines(d: Dice) -> Arguments:
    pieces = [b"1" * 81, b"." * 80 + b"5", b"0" * 81, b"\n", b"\n", b"\r\n", b",", b" a ", b"\xe2"]
    table = d.pick("", ","), d.pick(0, 1, ENDLESS), d.pick(0, 2, ENDLESS)
    return [b"".join(d.choices(pieces, k=d.randrange(12))), d.pick("", " a "), *table]


def sudoku_write_results(d: Dice) -> Arguments:
    count = d.randrange(4)
    verdicts = bytes(d.choices(range(4), k=count))
    return [
        d.pick(False, True),
        d.limit(),
        verdicts,
        d.randbytes(81 * count),
        d.randbytes(81 * count),
    ]


def sudoku_least_forms(d: Dice) -> Arguments:
    box = d.choice(SMALL_BOXES * 2 + LARGE_BOXES)
    return [box, b"".join(puzzle_of(d, box) for _ in range(d.randrange(3))), d.limit(), SOON]


def words_of(sets: Iterable[int]) -> "array[int]":
    return array("Q", (word for cells in sets for word in (cells & ENDLESS, cells >> 64)))


def sudoku_count_covers(d: Dice) -> Arguments:
    cells = d.pick(1, 10, 81, 128)
    pieces = [
        1 << cell | d.flip() << d.randrange(cells) for cell in [*range(cells)] * d.randrange(4)
    ]
    return [2**cells - 1, words_of(pieces), SOON]


def sudoku_unavoidable(d: Dice) -> Arguments:
    box = d.choice(SMALL_BOXES)
    grid = grid_of(d, box)
    return [box, grid, d.pick(0, 4, 8, 12, len(grid)), SOON]


def clue_search(d: Dice) -> Arguments:
    box = d.choice(SMALL_BOXES)
    grid = grid_of(d, box)
    sets = _native.sudoku_unavoidable(box, grid, d.pick(0, 6, 8), Deadline()) or []
    search = box[0] * box[1], array("H", chain(*units_of(box))), grid, words_of(sets), d.flip()
    clues = sum(1 << cell for cell in d.sample(range(len(grid)), d.randrange(len(grid) // 2)))
    return [search, (clues, 2 ** len(grid) - 1 - clues, d.pick(0, 1, 4, 7, 8, 17, 81))]


# Nonograms


def clue_of(line: bytes) -> list[tuple[int, int]]:
    return [(len(list(run)), colour) for colour, run in groupby(line) if colour]


def picture_of(d: Dice, size: int, colours: int) -> bytes:
    share = d.pick(0, 0.1, 0.2, 0.3, 0.3, 0.4, 0.5, 0.99, 1)
    return bytes(d.randint(1, colours) * (d.random() < share) for _ in range(size))


def nonogram(d: Dice) -> Arguments:
    """A board, as loshu.nonogram.board packs it, and one of its solutions."""
    sides = [d.pick(1, 2, 5, 12, 20, 30), d.pick(1, 5, 12, 20, 30)]
    if d.random() < 0.2:
        sides = d.shuffled([d.randint(1, 4), d.pick(63, 64, 127, 128, 256, 512, 1023)])
    (width, height), colours = sides, d.pick(1, 1, 1, 2, 3, 63)
    picture, free = picture_of(d, width * height, colours), d.pick(0, 0, 0, 0.2, 1)
    rows = [picture[at : at + width] for at in range(0, len(picture), width)]
    clues = array("i")
    for clue in map(clue_of, rows + [picture[at::width] for at in range(width)]):
        clues.extend([-1] if d.random() < free else [len(clue), *chain(*clue)])
    cells = array("Q", [1 << colour | d.getrandbits(64) for colour in picture] * (d.random() < 0.2))
    size = {"width": width, "height": height, "colours": colours}
    return [SimpleNamespace(**size, packed_clues=clues, packed_cells=cells), picture]


def nonogram_search(d: Dice) -> Arguments:
    board, picture = nonogram(d)
    return [board, d.pick(b"", picture), d.pick(1, 2), d.limit(), SOON, d.getrandbits(64)]


def stalled(d: Dice) -> Arguments:
    """A board, and its cells where line logic ends."""
    board, _picture = nonogram(d)
    return [board, array("Q", _native.nonogram_deduce(board, False, Deadline()) or b"")]


def nonogram_nesting(d: Dice) -> Arguments:
    board, cells = stalled(d)
    return [board, cells, array("Q", (mask & mask - 1 for mask in cells)), SOON]


def nonogram_learn(d: Dice) -> Arguments:
    board, picture = nonogram(d)
    return [board, d.pick(picture, b""), d.limit(), d.limit(), d.pick(0, 50_000), SOON]


def nonogram_line(d: Dice) -> Arguments:
    size, colours = d.pick(1, 5, 63, 64, 127, 128, 255, 256, 511, 512, 1023), d.pick(1, 2, 63)
    may = tuple(d.pick(2**size - 1, 2**size - 1, d.getrandbits(size)) for _ in range(colours + 1))
    return [clue_of(picture_of(d, size, colours)), size, may]


# Magic squares and games


def magic_search(d: Dice) -> Arguments:
    order = d.pick(0, 1, 3, 4, 5, 8, 9, 16)
    size, top = order**2, d.pick(1, order**2, 3000, 2**54)
    numbers = [d.randrange(top) for _ in range(size)]
    lines = units_of((1, order))[order:] + [d.sample(range(size), order) for _ in range(order)]
    totals = [sum(numbers[cell] for cell in line) for line in lines]
    return [sorted(numbers), lines, totals, d.flip(), d.limit(), d.flip(), SOON]


@cache
def series_of(order: int) -> list[int]:
    sets = combinations(range(order**2), order)
    return [sum(1 << n for n in s) for s in sets if 2 * sum(s) == order * (order**2 - 1)]


def magic_count_crossings(d: Dice) -> Arguments:
    order = d.pick(1, 2, 3, 3, 4, 4, 4, 5)
    series = series_of(order)
    return [order, series, d.randrange(len(series)), d.choices([0, 1, 255], k=len(series)), SOON]


def games_fill_values(d: Dice) -> Arguments:
    most = d.pick(5, 40, 10_000)
    none, one, two = (d.sample(range(least, most), d.randrange(4)) for least in (1, 1, 0))
    unequal, known = d.flip(), array("H", bytes(2 * d.pick(0, 1, 9, 300, 4096, 5000)))
    filled, _pairs = _native.games_fill_values(none, one, two, unequal, known, 0, Deadline())
    return [
        none,
        one,
        two,
        unequal,
        known + array("H", bytes(2 * d.pick(0, 1, 6000))),
        filled,
        SOON,
    ]


FUZZERS: dict[str, Callable[[Dice], Arguments]] = {
    "games_fill_values": games_fill_values,
    "latin_peel": latin_peel,
    "GridSolver": problem,
    "grid_propagate": solver,
    "grid_refute": grid_refute,
    "grid_search": lambda d: [
        d.pick("none", *_native.sudoku_kernels()),
        *solver(d),
        d.limit(),
        d.flip(),
        SOON,
    ],
    "grid_sums": lambda d: solver(d)[:1],
    "latin_shuffle": latin_shuffle,
    "magic_count_crossings": magic_count_crossings,
    "magic_sample_crossings": lambda d: [d.randint(2, 8), d.limit(), d.getrandbits(64), SOON],
    "magic_search": magic_search,
    "nonogram_count": lambda d: [*nonogram(d), d.pick(0, d.limit()), SOON],
    "nonogram_deduce": lambda d: [nonogram(d)[0], d.flip(), SOON, d.flip()],
    "nonogram_learn": nonogram_learn,
    "nonogram_line": nonogram_line,
    "nonogram_nesting": nonogram_nesting,
    "nonogram_refuted": lambda d: [*stalled(d), d.pick(0, d.limit()), SOON],
    "nonogram_search": nonogram_search,
    "nonogram_split": lambda d: [*stalled(d), SOON],
    "nonogram_variations": lambda d: [*nonogram(d), d.limit(), d.pick(0, 50_000), SOON],
    "sat_solutions": sat_solutions,
    "sudoku_chains": sudoku_chains,
    "sudoku_climb": sudoku_climb,
    "sudoku_count": lambda d: [kernel(d), puzzle_of(d, (3, 3)), d.limit(), SOON],
    "sudoku_count_covers": sudoku_count_covers,
    "sudoku_dig": sudoku_dig,
    "sudoku_find_puzzles": lambda d: [*clue_search(d), d.limit(), SOON],
    "sudoku_kernels": lambda d: [],
    "sudoku_least_forms": sudoku_least_forms,
    "sudoku_random_grids": lambda d: [d.getrandbits(64), d.randrange(4)],
    "sudoku_scan_lines": sudoku_scan_lines,
    "sudoku_solve": sudoku_solve,
    "sudoku_split_branch": lambda d: [*clue_search(d), d.pick(0, 1, 3, 81), SOON],
    "sudoku_tally_steps": lambda d: [*ladder(d, d.randrange(3)), 10_000, d.pick(0, 0.01), SOON],
    "sudoku_unavoidable": sudoku_unavoidable,
    "sudoku_write_results": sudoku_write_results,
}
