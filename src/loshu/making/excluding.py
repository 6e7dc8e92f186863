"""What `exclude` rules out."""

from collections.abc import Callable, Iterable
from typing import Any


def is_full(puzzle: Any) -> bool:
    return bool(puzzle.givens) and not any(None in row for row in puzzle.givens)


def excluding(
    puzzles: Iterable[Any],
    ids_of: Callable[[Any], Iterable[str]],
    solution_id: Callable[[Any], str] | None = None,
) -> Callable[[Any], bool]:
    """A test of drafts. A full grid rules out each puzzle whose solution is equivalent to it."""
    ids, grids = set[str](), set[str]()
    for puzzle in puzzles:
        (grids if solution_id and is_full(puzzle) else ids).update(ids_of(puzzle))
    if solution_id and grids:
        return lambda draft: draft[0] in ids or solution_id(draft) in grids
    return lambda draft: draft[0] in ids
