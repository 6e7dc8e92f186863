"""The searches behind every family's report: a minimal conflict, and the cells that vary."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.grounds import is_in_doubt
from loshu.core.outcome import Checked
from loshu.core.verdict import Verdict

T = TypeVar("T")
R = TypeVar("R", bound=Checked[Any, Any])


def diagnosed(report: R, findings: Callable[[R], Iterable[R]], deadline: Deadline) -> R:
    """Return the report with the reasons for its verdict. `findings` yields ever fuller reports.

    The last one is kept, so a timeout loses only the findings that were still to come.
    """
    if report.verdict is Verdict.UNKNOWN or (is_in_doubt(report.puzzle) and not report.solution):
        return report
    deadline.announce(report.verdict.sentence())
    with suppress(OutOfTime):
        for fuller in findings(report):
            report = fuller
        return replace(report, complete=True)
    return report


def minimal_conflict(
    clues: list[T], *tests: Callable[[list[T]], bool], in_blocks: bool = False
) -> list[T]:
    """Return some of the clues that have no solution together, though any fewer have one.

    Each test says whether a list of clues fails. The last is exact. Earlier ones are cheap
    propagation, and go first because they give a conflict that a person can follow. `in_blocks`
    first tries to drop many clues at once, which pays where a few of very many conflict.
    """
    for fails in tests:
        if fails is not tests[-1] and not fails(clues):
            continue
        for size in _halves(len(clues) if in_blocks else 1):
            start = 0
            while start < len(clues):
                if fails(rest := clues[:start] + clues[start + size :]):
                    clues = rest
                else:
                    start += size
    return clues


def _halves(count: int) -> Iterator[int]:
    """Yield half the count, rounded up, then half of that, and so on down to 1."""
    while count > 2:
        count = (count + 1) // 2
        yield count
    yield 1


def varying_cells(
    cells: Sequence[int],
    known: Sequence[object],
    differing_at: Callable[[int], Sequence[object] | None],
    found: Iterable[int] = (),
) -> list[int]:
    """Return those of the cells that are not the same in every solution, and those `found` already.

    `differing_at` gives a solution that differs from the known one in a cell, if there is any.
    """
    varying = set(found)
    for cell in cells:
        if cell not in varying and (other := differing_at(cell)):
            varying.update(each for each in cells if other[each] != known[each])
    return sorted(varying)
