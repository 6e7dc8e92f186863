"""Steering a puzzle to a difficulty, and telling whether it has it."""

from collections.abc import Iterable, Sequence
from functools import partial

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.digging import Orbit, dug, is_unique
from loshu.grid.geometry import Geometry
from loshu.sudoku.explaining.ladder import Ladder
from loshu.sudoku.explaining.rating import Tally, classic_tallies, rating_of, steps_of, tally_of
from loshu.sudoku.explaining.techniques import BY_ID, TECHNIQUES, Technique
from loshu.sudoku.explaining.techniques.layout import members
from loshu.sudoku.explaining.techniques.position import Position
from loshu.sudoku.generating.layouts import Orbits
from loshu.sudoku.generating.request import Difficulty

BEFORE_NETS = 7.4


def ceiling(wanted: Difficulty) -> float:
    """A technique that is asked for alone is also to be the hardest."""

    def highest(row: Technique) -> float:
        if "classic" not in row.groups:  # what the classic ladder takes in its place
            return 7.2 if row.rating < 5.5 else 8.4
        return row.rating + bool(row.contest or "nets" in row.groups)

    if not wanted.techniques or not wanted.is_open:
        return wanted.most
    return max(highest(BY_ID[id]) for id in wanted.techniques)


def ratings_if_wanted(
    geometry: Geometry, puzzles: Sequence[bytes], wanted: Difficulty, deadline: Deadline
) -> list[float | None]:
    """For unique puzzles."""
    most = ceiling(wanted)
    if geometry == kernel.CLASSIC:
        tallies = classic_tallies(puzzles, deadline, most)
    else:
        tallies = [_tally(Board(geometry, givens), deadline, most) for givens in puzzles]
    return [
        None if tally is None else _rating_if_suits(geometry, givens, tally, wanted, deadline)
        for givens, tally in zip(puzzles, tallies, strict=True)
    ]


def _tally(board: Board, deadline: Deadline, most: float) -> Tally | None:
    steps = steps_of(board, deadline, most)
    return None if steps is None else tally_of(steps)


def _rating_if_suits(
    geometry: Geometry, givens: bytes, tally: Tally, wanted: Difficulty, deadline: Deadline
) -> float | None:
    if not wanted.least <= (rating := rating_of(tally)) <= wanted.most:
        return None
    if wanted.techniques and not _needs_one(Board(geometry, givens), tally, wanted, deadline):
        return None
    return rating


def _needs_one(board: Board, tally: Tally, wanted: Difficulty, deadline: Deadline) -> bool:
    """Of the wanted techniques."""
    rating, used = rating_of(tally), {id for id, _extra, _times in tally}

    def needs(row: Technique) -> bool:
        rivals = [other for other in TECHNIQUES if row.contest and other.contest == row.contest]
        up_to = TECHNIQUES[: TECHNIQUES.index(rivals[-1] if rivals else row) + 1]
        if "classic" not in row.groups:
            if rating < min(row.rating, 4.0):  # up to there, the two ladders agree
                return False
        elif row.id not in used or (wanted.is_open and used - {other.id for other in up_to}):
            return False
        elif {"chains", "nets"} & {*row.groups}:  # `explain` has players' chains in their place
            return True
        p = Position(board, deadline)
        is_used = row in [rung.technique for rung in Ladder(up_to).climb(p)]
        return is_used and not (wanted.is_open and p.unsolved)

    return any(needs(BY_ID[id]) for id in wanted.techniques)


def hardened(
    board: Board, orbits: Iterable[Orbit], wanted: Difficulty, least: int, deadline: Deadline
) -> Board:
    """With fewer clues, until it is as hard as wanted. A removal that overshoots is taken back."""
    most = min(ceiling(wanted), max(wanted.least + 0.5, BEFORE_NETS))
    for orbit in orbits:
        fewer = dug(board, [orbit], partial(is_unique, deadline=deadline), deadline, least)
        tally = None if fewer is board else _tally(fewer, deadline, most)
        if tally is not None and rating_of(tally) <= most:
            board = fewer
            if _rating_if_suits(board.geometry, board.givens, tally, wanted, deadline) is not None:
                break
    return board


def eased(
    board: Board, grid: bytes, orbits: Orbits, most: float, chance: Chance, deadline: Deadline
) -> Board:
    """With a further clue wherever the ladder stalls below `most`."""
    most = min(most, BEFORE_NETS)
    rows = [row for row in TECHNIQUES if "classic" in row.groups and row.rating <= most]
    ladder = Ladder([row for row in rows if "uniqueness" not in row.groups])
    p = Position(board, deadline, classic=True)
    while True:
        any(rung.rating > most for rung in ladder.climb(p))
        if not p.unsolved:
            return board
        stalled = chance.choice(members(p.unsolved))
        for cell in next(orbit for orbit in orbits if stalled in orbit):
            board = board.with_values([(cell, grid[cell])])
            p.place(cell, grid[cell])
