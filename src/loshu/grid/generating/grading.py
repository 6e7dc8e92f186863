"""Steering a puzzle towards a difficulty, and testing whether it has that difficulty."""

from collections.abc import Iterable, Sequence

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.explaining.ladder import Ladder
from loshu.grid.explaining.rating import RATED, Tally, classic_tallies, rating_of, tally_of
from loshu.grid.explaining.techniques import BY_ID, TECHNIQUES, Technique
from loshu.grid.explaining.techniques.layout import members
from loshu.grid.explaining.techniques.position import Position
from loshu.grid.generating.difficulty import Difficulty
from loshu.grid.generating.digging import Orbit, Orbits, dug_while_unique
from loshu.grid.geometry import Geometry

BELOW_NETS = 7.4  # the highest rating that needs no forcing net


def ceiling(wanted: Difficulty) -> float:
    """Return the highest rating to allow. A technique asked for alone must be the hardest."""

    def highest(row: Technique) -> float:
        if row not in RATED:  # what the classic ladder takes in its place
            return 7.2 if row.rating < 5.5 else 8.4
        return row.rating + bool(row.tier or "nets" in row.groups)

    if not wanted.is_technique_only:
        return wanted.most
    return max(highest(BY_ID[id]) for id in wanted.techniques)


def ratings_if_wanted(
    geometry: Geometry, puzzles: Sequence[bytes], wanted: Difficulty, deadline: Deadline
) -> list[float | None]:
    """Rate unique puzzles. One that lacks the wanted difficulty gets None."""
    most = ceiling(wanted)
    if geometry == kernel.CLASSIC:
        tallies = classic_tallies(puzzles, deadline, most, is_firm=most == wanted.most)
    else:
        tallies = [tally_of(Board(geometry, givens), deadline, most) for givens in puzzles]
    return [
        None if tally is None else _rating_if_wanted(geometry, givens, tally, wanted, deadline)
        for givens, tally in zip(puzzles, tallies, strict=True)
    ]


def _rating_if_wanted(
    geometry: Geometry, givens: bytes, tally: Tally, wanted: Difficulty, deadline: Deadline
) -> float | None:
    if not wanted.least <= (rating := rating_of(tally)) <= wanted.most:
        return None
    if wanted.techniques and not _needs_one(Board(geometry, givens), tally, wanted, deadline):
        return None
    return rating


def _needs_one(board: Board, tally: Tally, wanted: Difficulty, deadline: Deadline) -> bool:
    """Return True if the puzzle needs one of the wanted techniques."""
    rating, used = rating_of(tally), {id for id, _extra, _times in tally}

    def needs(row: Technique) -> bool:
        rivals = [other for other in TECHNIQUES if row.tier and other.tier == row.tier]
        up_to = TECHNIQUES[: TECHNIQUES.index(rivals[-1] if rivals else row) + 1]
        if "extended" not in row.groups:  # leaving those out keeps the puzzles of released seeds
            up_to = tuple(other for other in up_to if "extended" not in other.groups)
        harder = used - {other.id for other in up_to}
        if row not in RATED:
            if rating < min(row.rating, 4.0):  # up to there, the two ladders agree
                return False
        elif row.id not in used or (wanted.is_technique_only and harder):
            return False
        elif {"chains", "nets", "variants"} & {
            *row.groups
        }:  # `explain` has players' chains in their place
            return True
        position = Position(board, deadline)
        is_used = row in [step.technique for step in Ladder(up_to).climb(position)]
        return is_used and not (wanted.is_technique_only and position.unsolved)

    return any(needs(BY_ID[id]) for id in wanted.techniques)


def make_harder(
    board: Board, orbits: Iterable[Orbit], wanted: Difficulty, least: int, deadline: Deadline
) -> Board:
    """Remove clues until the puzzle is as hard as wanted. A removal that overshoots is undone."""
    most = min(ceiling(wanted), max(wanted.least + 0.5, BELOW_NETS))
    for orbit in orbits:
        fewer = dug_while_unique(board, [orbit], deadline, least)
        tally = None if fewer is board else tally_of(fewer, deadline, most)
        if tally is not None and rating_of(tally) <= most:
            board = fewer
            if _rating_if_wanted(board.geometry, board.givens, tally, wanted, deadline) is not None:
                break
    return board


def climb_below(position: Position, most: float) -> float:
    """Take steps rated up to `most` while there are any. Return the highest of their ratings."""
    most, highest = min(most, BELOW_NETS), 0.0
    rows = [row for row in RATED if row.rating <= most and "uniqueness" not in row.groups]
    for move in Ladder(rows).climb(position):
        if move.rating > most:
            break
        highest = max(highest, move.rating)
    return highest


def make_easier(
    board: Board, grid: bytes, orbits: Orbits, most: float, chance: Chance, deadline: Deadline
) -> Board:
    """Add a clue from the full grid wherever techniques rated up to `most` get stuck."""
    position, start = Position(board, deadline, classic=True), board
    while True:
        climb_below(position, most)
        if not position.unsolved:
            if board is start or not board.geometry.constraints:
                return board
            # A clue can lengthen the contradiction that is found, so solve it again from the start.
            return make_easier(board, grid, orbits, most, chance, deadline)
        stalled = chance.choice(members(position.unsolved))
        for cell in next(orbit for orbit in orbits if stalled in orbit):
            board = board.with_values([(cell, grid[cell])])
            position.place(cell, grid[cell])
