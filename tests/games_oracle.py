"""The games' rules on plain tuples, and solvers from the definitions. Nothing of ours."""

from functools import cache, reduce
from itertools import combinations
from operator import xor


def replaced(items, index, *new):
    return (*items[:index], *new, *items[index + 1 :])


def nim(heaps):
    return {replaced(heaps, i, left) for i, heap in enumerate(heaps) for left in range(heap)}


def fibonacci(heaps):
    return {
        replaced(heaps, i, (heap - take, min(2 * take, heap - take)))
        for i, (heap, limit) in enumerate(heaps)
        for take in range(1, min(heap, limit) + 1)
    }


def remains(code, heap):
    """What a move of an octal game, or of "grundy", may leave of one heap."""
    if code == "grundy":
        return [(heap - a, a) for a in range(1, heap) if a < heap - a]
    options = []
    for take, digit in enumerate(map(int, code.replace(".", ""))):
        rest = heap - take
        options += [(rest,)] * ((digit & 1 and rest == 0) or (digit >> 1 & 1 and rest > 0))
        options += [(rest - a, a) for a in range(1, rest // 2 + 1) if digit & 4]
    return options


def octal(code):
    return lambda heaps: {
        replaced(heaps, i, *left) for i, heap in enumerate(heaps) for left in remains(code, heap)
    }


def heap_values(code, count):
    values = []
    for heap in range(count):
        values.append(mex({reduce(xor, (values[a] for a in left)) for left in remains(code, heap)}))
    return values


def turning(allowed):
    def options(row):
        return {
            "".join("UD"[way == "U"] if i in turned else way for i, way in enumerate(row))
            for size in range(1, len(row) + 1)
            for turned in combinations(range(len(row)), size)
            if row[turned[-1]] == "U" and allowed(turned)
        }

    return options


def wythoff(heaps):
    return nim(heaps) | {(heaps[0] - k, heaps[1] - k) for k in range(1, min(heaps) + 1)}


def staircase(steps):
    return {
        tuple(n - k * (j == i) + k * (j == i - 1) for j, n in enumerate(steps))
        for i, coins in enumerate(steps)
        for k in range(1, coins + 1)
    }


def silver_dollar(squares):
    return {
        replaced(squares, i, end)
        for i, square in enumerate(squares)
        for end in range((0, *squares)[i] + 1, square)
    }


def northcott(state):
    lines, own = state
    options = set()
    for i, line in enumerate(lines):
        for step in (-1, 1):
            at = line.index(own) + step
            while 0 <= at < len(line) and line[at] == ".":
                moved = "".join(replaced(line.replace(own, "."), at, own))
                options.add((replaced(lines, i, moved), "WB"[own == "W"]))
                at += step
    return options


def poker(state):
    heaps, own, other = state
    return {
        (replaced(heaps, i, left), other, own + heap - left)
        for i, heap in enumerate(heaps)
        for left in range(heap + own + 1)
        if left != heap
    }


def mex(values):
    return min(set(range(len(values) + 1)) - values)


def valuer(options):
    value = cache(lambda state: mex({value(option) for option in options(state)}))
    return value


def distances(starts, options, misere=False):
    """(outcome, moves to the end) of every reachable state, by sweeps. A draw is left out."""
    graph, waiting = {}, list(starts)
    while waiting:
        if (state := waiting.pop()) not in graph:
            graph[state] = options(state)
            waiting += graph[state]
    known = {state: ("win" if misere else "loss", 0) for state in graph if not graph[state]}
    for distance in range(1, len(graph) + 1):
        found = {}
        for state in graph.keys() - known.keys():
            outcomes = [known.get(option, [None])[0] for option in graph[state]]
            if "loss" in outcomes or set(outcomes) == {"win"}:
                found[state] = ("win" if "loss" in outcomes else "loss", distance)
        if not found:
            break
        known |= found
    return known
