"""`solve_many` and `rate_many`: a verb's answers for many puzzles, as columns."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from numbers import Number
from typing import TYPE_CHECKING, Any, TypeVar

from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.messages import _
from loshu.core.outcome import Outcome
from loshu.io.formats import Formats, unframed
from loshu.io.puzzle import P, PuzzleLike
from loshu.jobs import run_shards

if TYPE_CHECKING:
    from loshu.steps.rating import Rating

R = TypeVar("R")


class Solutions(dict[str, Any]):
    """The columns `verdict` and `solution`, which `pandas.DataFrame` takes as they are.

    `solution` is the one solution on a line, or None. For NumPy there are the attributes
    `verdicts` and `solutions`, and it unpacks as that pair. `solutions` has each puzzle's first
    solution: in an array, with zeros for none, if all are classic Sudoku, and else in a list.
    """

    def __init__(self, verdicts: Any, solutions: Any, lines: Callable[[], Sequence[Any]]) -> None:
        super().__init__(verdict=verdicts, solution=None)
        self.verdicts, self.solutions, self._lines = verdicts, solutions, lines

    @cached_property
    def _columns(self) -> dict[str, Any]:
        """The columns, built on first use: writing out solutions takes longer than finding them."""
        return {"verdict": self.verdicts, "solution": self._lines()}

    def __iter__(self) -> Iterator[Any]:
        return iter((self.verdicts, self.solutions))

    def __getitem__(self, key: str | int) -> Any:
        return self._columns[key] if isinstance(key, str) else [*self][key]

    def __getattribute__(self, name: str) -> Any:
        is_about_columns = name in ("values", "items", "get", "copy", "pop")
        return getattr(self._columns, name) if is_about_columns else super().__getattribute__(name)

    def __repr__(self) -> str:
        return f"Solutions(verdicts={self.verdicts!r}, solutions={self.solutions!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Solutions, (self.verdicts, self.solutions, self._lines)


def puzzles_in(formats: Formats[P], values: Iterable[PuzzleLike]) -> Iterator[P]:
    """Yield each value as a puzzle. An error says which one is at fault."""
    if isinstance(values, os.PathLike):
        values = formats.read(values)
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        raise TypeError(f"several puzzles are needed, not {type(values).__name__}; see `read`")
    for index, value in enumerate(unframed(values)):
        try:
            if value is None or isinstance(value, Number):
                cause = _("there is no puzzle; give a list of them, or the shape (n, 81)")
                raise IllegalError(cause)
            yield formats.as_puzzle(value)
        except LoshuError as error:
            raise error.unplaced(f"puzzles[{index}]") from None


def answers(
    verb: Callable[..., R], puzzles: Iterable[object], jobs: int | None, timeout: float | None
) -> list[R]:
    """Return the verb's answer for each puzzle, in order, using `jobs` threads."""
    Deadline(timeout)  # refuses a bad timeout even if there is no puzzle
    with closing(run_shards(partial(verb, timeout=timeout), puzzles, jobs)) as each:
        return list(each)


def solutions_of(results: Sequence[Outcome[P]]) -> Solutions:
    """Return results as the columns of `solve_many`."""
    import numpy as np

    verdicts = np.array([result.verdict.value for result in results], np.str_)
    lines = [result.solution and result.puzzle.in_line(result.solution) for result in results]
    firsts = [result.solutions[0] if result.solutions else None for result in results]
    return Solutions(verdicts, firsts, partial(list, lines))


def ratings_of(ratings: Sequence["Rating"]) -> dict[str, list[Any]]:
    """Return ratings as the columns of `rate_many`."""
    return {
        "verdict": [each.verdict.value for each in ratings],
        "rating": [each.rating for each in ratings],
        "grade": [each.grade and each.grade.value for each in ratings],
        "techniques": [each.techniques for each in ratings],
    }
