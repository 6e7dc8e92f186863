"""The computations behind the claims. Several claims may share one, which is then made once."""

from collections.abc import Callable
from itertools import combinations_with_replacement, product
from typing import Any, TypeVar

from loshu import games, sudoku
from loshu.core.deadline import Deadline, OutOfTime
from loshu.nonogram.maths import isolated

T = TypeVar("T")


class Lab:
    """`timeout` is for each computation."""

    def __init__(self, jobs: int | None, timeout: float | None) -> None:
        Deadline(timeout)  # refuses a bad one at once
        self.jobs, self.timeout = jobs, timeout
        self._results: dict[object, Any] = {}

    def run(self, verb: Callable[..., T], *arguments: object, **options: object) -> T:
        """A long job of the library."""
        if (key := (verb, arguments, *options.items())) not in self._results:
            self._results[key] = verb(*arguments, **options, jobs=self.jobs, timeout=self.timeout)
        result: T = self._results[key]
        return _in_time(result)

    def puzzles_of(self, grid: str, clues: int) -> int:
        return len(self.run(sudoku.search, sudoku.parse(grid), clues).puzzles)

    def sixteens(self, grids: int) -> int:
        """Among the first grids of a seeded sequence."""
        solutions = [made.puzzle.solution for made in sudoku.generate(grids, seed=16, jobs=1)]
        full = [sudoku.Puzzle(solution) for solution in solutions if solution]
        return sum(len(self.run(sudoku.search, grid, 16).puzzles) for grid in full)

    def period(self, code: str, heaps: int) -> tuple[int | None, int | None]:
        found = _in_time(games.sequence(code, heaps, timeout=self.timeout))
        return found.period, found.preperiod

    def wins(self, position: games.Position) -> bool:
        """By the true rules, with no use of the game's theory."""
        outcome = games.solve(position, retrograde=True, timeout=self.timeout).outcome
        if outcome == "unknown":
            raise OutOfTime
        return outcome == "win"

    def exceptions_to_bouton(self, most: int) -> int:
        heaps = combinations_with_replacement(range(1, most + 1), 3)
        return sum(self.wins(games.Nim(a, b, c)) != bool(a ^ b ^ c) for a, b, c in heaps)

    def exceptions_to_lenstra(self, turtles: int) -> int:
        exceptions = 0
        for row in product("UD", repeat=turtles):
            value = 0
            for place, turtle in enumerate(row, 1):
                value ^= place * (turtle == "U")
            exceptions += self.wins(games.Turtles("".join(row))) != bool(value)
        return exceptions

    def lost_fibonacci_heaps(self, most: int) -> tuple[int, ...]:
        return tuple(n for n in range(2, most + 1) if not self.wins(games.Fibonacci(n)))


def blocks_to_a_component() -> int:
    """All 4×4 pictures, over those that are an isolated component."""
    pictures = list(map(bytes, product((0, 1), repeat=16)))
    return len(pictures) // sum(len(isolated.places(picture, 4)) for picture in pictures)


def _in_time(result: T) -> T:
    if getattr(result, "timed_out", False):
        raise OutOfTime
    return result
