"""Magic and Latin squares from their definitions, on plain lists."""

from itertools import permutations


def lines(rows):
    n = len(rows)
    diagonals = [[rows[i][i] for i in range(n)], [rows[i][n - 1 - i] for i in range(n)]]
    return [*rows, *zip(*rows, strict=True), *diagonals]


def is_magic(rows):
    return len({sum(line) for line in lines(rows)}) == 1


def is_normal(rows):
    return is_magic(rows) and sorted(flat(rows)) == list(range(1, len(rows) ** 2 + 1))


def is_pandiagonal(rows):
    slants = ([row[way * r :] + row[: way * r] for r, row in enumerate(rows)] for way in (1, -1))
    return {sum(line) for slant in slants for line in zip(*slant, strict=True)} == {sum(rows[0])}


def is_associative(rows):
    return len({a + b for a, b in zip(flat(rows), flat(rows)[::-1], strict=True)}) == 1


def is_most_perfect(rows):
    n, pair = len(rows), len(rows) ** 2 + 1
    return all(
        rows[r][c] + rows[r - 1][c] + rows[r][c - 1] + rows[r - 1][c - 1] == 2 * pair
        and rows[r][c] + rows[r - n // 2][c - n // 2] == pair
        for r in range(n)
        for c in range(n)
    )


def is_latin(rows):
    return all(sorted(line) == list(range(1, len(rows) + 1)) for line in lines(rows)[:-2])


def flat(rows):
    return [value for row in rows for value in row]


def completions(givens, numbers):
    """Every way to share out the numbers that are left, by trying them all."""
    cells, left, n = flat(givens), list(numbers), len(givens)
    for value in cells:
        if value is not None:
            if value not in left:
                return set()
            left.remove(value)
    found = set()
    for order in set(permutations(left)):
        rest = iter(order)
        full = [next(rest) if value is None else value for value in cells]
        if sum(full[:n]) * n == sum(numbers):
            found.add(tuple(tuple(full[r * n : r * n + n]) for r in range(n)))
    return set(filter(is_magic, found))


def latin_squares(n, rows=()):
    if len(rows) == n:
        yield rows
        return
    for row in permutations(range(1, n + 1)):
        if all(a != b for other in rows for a, b in zip(row, other, strict=True)):
            yield from latin_squares(n, (*rows, row))
