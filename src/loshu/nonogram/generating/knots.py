"""Small pictures that need nested contradictions.

Such pictures are too rare to climb to, but each has many neighbours that are like it. So an
extreme puzzle starts with one of these among its shapes, and then wanders away from it.
"""

from loshu.core.chance import Chance

# Found by cutting down a staircase of dominoes, for as long as it stayed extreme.
KNOTS = (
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
    """As rows, lying or standing."""
    lying = [knot.split("/") for knot in KNOTS]
    standing = [["".join(column) for column in zip(*rows, strict=True)] for rows in lying]
    return [rows for rows in lying + standing if len(rows) <= height and len(rows[0]) <= width]


def placed(width: int, height: int, chance: Chance) -> dict[int, int]:
    """The colour of each cell of a knot, and of a blank border that keeps its runs apart."""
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
