"""Small pictures that are extreme, which means that they need nested contradictions.

Such pictures are too rare for a random walk to reach, but each has many extreme neighbours. So an
extreme puzzle starts with one of these among its shapes, and then walks away from it.
"""

from loshu.core.chance import Chance

# Each seed's extreme puzzles depend on these and on their order, so they must not change.
# They were found by cutting down a staircase for as long as it stayed extreme, with a seed that is
# not known. scripts/find_extreme_nonograms.py checks them, and searches in the same way: it finds
# others like them, and does not reproduce these.
PATTERNS = (
    "......##./..#..##../....##..#/#.##...../##..#....",
    "#.#...../......##/.....##./....##.#/#.##..../.##.#...",
    "....#.../......##/.....##./....##.#/#.##..../#.#...../.##.....",
    "##..#.../......##/.....##./....##../..#...../#.##..../#......./.####...",
    "...#..##./........#/.....#.##/.....###./....###../.##....../#.##...../##.#....#",
    ".......#../........##/.....#.###/.....###../..#.##..../###......./#.##....../#........."
    "/..#.......",
    ".....#..###/.....#..###/....#.##.../....##.#.../..#.###..../#.##......./#.###......"
    "/.##.#......",
)


def fitting(width: int, height: int) -> list[list[str]]:
    """Return the rows of each pattern that fits the grid, as it is stored or transposed."""
    lying = [pattern.split("/") for pattern in PATTERNS]
    standing = [["".join(column) for column in zip(*rows, strict=True)] for rows in lying]
    return [rows for rows in lying + standing if len(rows) <= height and len(rows[0]) <= width]


def placed(width: int, height: int, chance: Chance) -> dict[int, int]:
    """Put a pattern at a random place, and return the colour of each of its cells.

    A blank border is included, which keeps the pattern's runs apart from the rest of the picture.
    """
    down, across = chance.choice((1, -1)), chance.choice((1, -1))
    rows = [row[::across] for row in chance.choice(fitting(width, height))[::down]]
    top, left = chance.below(height - len(rows) + 1), chance.below(width - len(rows[0]) + 1)
    cells = {
        r * width + c: 0
        for r in range(max(top - 1, 0), min(top + len(rows) + 1, height))
        for c in range(max(left - 1, 0), min(left + len(rows[0]) + 1, width))
    }
    for r, row in enumerate(rows, top):
        cells |= {r * width + c: int(mark == "#") for c, mark in enumerate(row, left)}
    return cells
