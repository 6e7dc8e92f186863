"""Listing all of a grid's puzzles that have a given number of clues."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice
from typing import Annotated

from loshu.core.bits import members
from loshu.core.deadline import Deadline, OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_LISTED_PUZZLES
from loshu.core.messages import _, ngettext
from loshu.core.numbers import require_whole
from loshu.core.options import Jobs, Option, Timeout
from loshu.core.stored import Record
from loshu.draw.scene import Table
from loshu.grid import kernel, picture
from loshu.grid.board import Board
from loshu.grid.grids import unpacked
from loshu.grid.rules import Boxes
from loshu.jobs import each_result
from loshu.sudoku.formats import line, takes_puzzle
from loshu.sudoku.maths.clue_search import Branches, ClueSearch, Unfinished
from loshu.sudoku.maths.requirements import require_grid
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.research import Contents, ResearchResult

_SPLIT_DEPTH = 4  # clues: it gives a few hundred shards
_GRACE_SECONDS = 0.2  # to list what was found in time
_MOST_PRINTED = 40
_ENDLESS = 2**53


@dataclass(frozen=True)
class Found(ResearchResult):
    """The puzzles that a search found. There may be more, unless the list is `exact`."""

    grid: Puzzle
    clues: int
    puzzles: tuple[Puzzle, ...]
    exact: bool

    def to_json(self) -> Record:
        return {
            "clues": self.clues,
            "count": str(len(self.puzzles)),
            "exact": self.exact,
            "timed_out": self.timed_out,
            "puzzles": [puzzle.givens for puzzle in self.puzzles],
        }

    def sentence(self) -> str:
        count = len(self.puzzles)
        if self.exact and not count:
            text = _("The grid has no {clues}-clue puzzle.")
        elif self.exact:
            text = ngettext(
                "The grid has exactly {n} puzzle of {clues} clues.",
                "The grid has exactly {n} puzzles of {clues} clues.",
                count,
            )
        elif not count:
            text = _("Unknown: time ran out before any {clues}-clue puzzle was found.")
        else:
            text = ngettext(
                "The grid has at least {n} puzzle of {clues} clues.",
                "The grid has at least {n} puzzles of {clues} clues.",
                count,
            )
            text += " " + (_("Time ran out.") if self.timed_out else _("The limit was reached."))
        return text.format(n=f"{count:,}", clues=self.clues)

    def contents(self) -> Contents:
        if shown := self.puzzles[:_MOST_PRINTED]:
            yield picture.scene(shown[0])
            yield Table((), tuple((line.spell_clues(each),) for each in shown))
        yield self.sentence()
        if len(shown) < len(self.puzzles):
            yield _("Only the first {n} are listed.").format(n=len(shown))


@takes_puzzle
def search(
    grid: Puzzle,
    clues: Annotated[int, Option("K", "How many each puzzle has.", least=0)],
    *,
    limit: Annotated[
        int | None, Option("N", "Stop after so many puzzles.", least=1)
    ] = MAX_LISTED_PUZZLES,
    jobs: Jobs = None,
    timeout: Timeout = None,
) -> Found:
    """Return the `puzzles` with exactly so many clues whose one solution is the full grid.

    They need not be minimal. The search stops after `limit` puzzles or `timeout` seconds, and
    `exact` is then false. `jobs` is the number of threads.

    >>> from loshu import sudoku
    >>> found = sudoku.search("1234341221434321", clues=4)
    >>> len(found.puzzles), found.exact
    (12, True)
    """
    box, deadline = require_grid(grid), Deadline(timeout)
    limit = require_whole(MAX_LISTED_PUZZLES if limit is None else limit, _("the limit"), 1)
    if (clues := require_whole(clues, _("the number of clues"), 0)) > grid.size**2:
        cause = _("a {size}x{size} grid has no room for {clues} clues")
        raise IllegalError(cause.format(size=grid.size, clues=clues))
    found: list[bytes] = []
    timed_out = False
    try:
        # One more than the limit tells whether the list is whole. A timeout keeps those added.
        with closing(_puzzles(box, grid.board, clues, limit + 1, jobs, deadline)) as puzzles:
            found += islice(puzzles, min(limit + 1, _ENDLESS))
    except OutOfTime:
        timed_out = True
    rows = (unpacked(cells, grid.size) for cells in sorted(found[:limit]))
    listed = tuple(Puzzle(each, grid.rules, symbols=grid.symbols) for each in rows)
    return Found(grid, clues, listed, not timed_out and len(found) <= limit, timed_out=timed_out)


def _puzzles(
    box: Boxes, board: Board, clues: int, limit: int, jobs: int | None, deadline: Deadline
) -> Generator[bytes, None, None]:
    """Yield the puzzles as they are found. After a timeout, yield those in hand and then raise."""
    search = ClueSearch.of(box, board, deadline)
    is_small = board.size <= 6  # and takes less time than threads take to start
    root = search.among(search.every_cell, clues)
    parts = search.split(root, 0 if is_small else _SPLIT_DEPTH, deadline)
    work = partial(ClueSearch.puzzles, search, min(limit, _ENDLESS))
    jobs = jobs or (1 if is_small else None)
    with closing(each_result("clue search", work, parts, jobs, deadline)) as results:
        try:
            for branches in results:
                yield from puzzles_in(board, branches, deadline)
        except Unfinished as late:
            yield from puzzles_in(board, late.branches, Deadline(_GRACE_SECONDS))
            raise


def puzzles_in(board: Board, branches: Branches, deadline: Deadline) -> Iterator[bytes]:
    """Yield each puzzle in the branches. The solver confirms that their clues are enough."""
    for clues, others, more in branches:
        base = board.without(*members((1 << board.size**2) - 1 ^ clues))
        if list(kernel.solutions(base, 2, Deadline())) != [board.givens]:
            raise RuntimeError("the search gave a wrong puzzle; please report this grid")
        for added in combinations(members(others), more):
            yield base.with_values((cell, board.givens[cell]) for cell in added).givens
            deadline.check()
