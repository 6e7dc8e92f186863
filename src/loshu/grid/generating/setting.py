"""Setting one variant puzzle, as a person would: fill a grid, invent clues, and then adjust them.

A variant loses givens and spare clues for as long as it stays unique, and gets some back wherever
the techniques of the wanted grade are stuck. Cages that cover the grid are left to `cages.py`.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError
from loshu.core.stored import to_line
from loshu.grid.board import Board
from loshu.grid.diagnosis import redundant, rule_clues
from loshu.grid.explaining.techniques.position import Position
from loshu.grid.generating import grading
from loshu.grid.generating.cages import Cutter
from loshu.grid.generating.difficulty import Difficulty
from loshu.grid.generating.digging import Orbits, dug, is_unique, singles_solve
from loshu.grid.geometry import Geometry
from loshu.grid.ids import board_id
from loshu.grid.rules import Rule
from loshu.grid.rules.frame import Frame
from loshu.grid.rules.sketch import Sketch
from loshu.grid.rules.stored import variants
from loshu.steps.rating import BANDS
from loshu.verbs.sequence import Draft

_UNGRADED = BANDS[2]  # the highest rating of a puzzle for which no grade is asked
_LARGEST_SEARCHED = 9  # past that, a puzzle is kept easy enough for propagation to prove it unique


@dataclass(frozen=True)
class Brief:
    """The checked options of `generate`. Journals depend on the order of the fields."""

    size: int
    rules: tuple[Rule, ...]  # that every puzzle has
    variants: tuple[str, ...]
    orbits: Orbits
    clues: tuple[int, int]
    minimal: bool
    difficulty: Difficulty | None
    fill: Callable[[Geometry, Chance, Deadline], bytes]  # makes a random full grid


def attempt(brief: Brief, shard: tuple[int, int], deadline: Deadline) -> list[Draft]:
    """Make one puzzle from the shard's seed. Return it if it meets the brief."""
    chance, kinds = Chance(shard[1]), [variants()[name] for name in brief.variants]
    is_crowded = bool(brief.rules) or sum("lay_out" in vars(kind) for kind in kinds) > 1
    laid = (rule for kind in kinds for rule in kind.lay_out(brief.size, chance, is_crowded))
    rules = [*laid, *brief.rules]
    try:
        grid = brief.fill(_geometry(brief.size, rules), chance, deadline)
    except IllegalError:
        if "jigsaw" in brief.variants:  # other regions may have a solution
            return []
        raise
    setter = _Setter(brief, rules, grid, chance, deadline)
    board = setter.set(kinds)
    if not board or not brief.clues[0] <= len(board.clues()) <= brief.clues[1]:
        return []
    if brief.minimal and redundant(board, deadline):  # a symmetry can leave a spare given
        return []
    rating = None
    if brief.difficulty:
        (rating,) = grading.ratings_if_wanted(
            board.geometry, [board.givens], brief.difficulty, deadline
        )
        if rating is None:
            return []
    stored = to_line([rule.to_json() for rule in board.geometry.rules])
    return [(board_id(board), board.givens, grid, rating, stored)]


def _geometry(size: int, rules: Iterable[Rule]) -> Geometry:
    return Geometry.of(size, dict.fromkeys(rules))


def _without_idle_marks(board: Board) -> Board:
    """Drop each rule on one cell that is given, such as a circle behind an odd clue."""
    frame, rules = board.geometry.frame, board.geometry.rules
    idle = [
        r for r in rules if len(cells := frame.at(r.named_cells())) == 1 and board.givens[cells[0]]
    ]
    return board.under(_geometry(board.size, (rule for rule in rules if rule not in idle)))


class _Setter:
    """Makes a puzzle whose solution is `grid`. `rules` are those that the grid was filled under."""

    def __init__(
        self, brief: Brief, rules: list[Rule], grid: bytes, chance: Chance, deadline: Deadline
    ) -> None:
        self.brief, self.rules, self.grid = brief, rules, grid
        self.chance, self.deadline = chance, deadline
        wanted = brief.difficulty
        is_free = brief.minimal or brief.clues[1] < brief.size**2 - 1  # the clues decide
        self.least = wanted.least if wanted else 0
        self.most = grading.ceiling(wanted) if wanted else math.inf if is_free else _UNGRADED
        frame = Frame(brief.size, tuple(rules))
        hardness = (
            bisect_left(BANDS, self.least if self.least > 1 else self.most)
            if wanted
            else 1 + chance.below(2)
        )
        solution = dict(zip(frame.cells, grid, strict=True))
        self.sketch = Sketch(frame, solution, chance, hardness, set(frame.cells), set())

    def set(self, kinds: list[type[Rule]]) -> Board | None:
        """Return the puzzle, or None if this grid has not led to one that needs its variants."""
        inventing = [kind for kind in kinds if "invent" in vars(kind)]
        sketch = replace(self.sketch, is_alone=len(inventing) == 1)
        cages = next((kind for kind in kinds if kind.invented == "recut"), None)
        invented = [list(kind.invent(sketch)) for kind in inventing if kind is not cages]
        clues = [rule for each in invented for rule in each]
        if cages:  # they decide most of the grid, so few of the other clues are kept
            self.rules += (
                r for r in clues if self.chance.below(4) < (2 if r.invented == "kept" else 1)
            )
            board = self._caged(cages)
        else:
            board = _without_idle_marks(self._dug(clues))
        if not board or not all({*each} & {*board.geometry.rules} for each in invented):
            return None
        spare = rule_clues(board)
        plain = board.under(
            _geometry(board.size, (r for r in board.geometry.rules if r not in spare))
        )
        return None if spare and is_unique(plain, self.deadline) else board

    def _board(self, givens: bytes, clues: Iterable[Rule]) -> Board:
        return Board(_geometry(self.brief.size, (*self.rules, *clues)), givens)

    def _is_sound(self, board: Board) -> bool:
        if self.brief.size > _LARGEST_SEARCHED and not self.brief.minimal:
            return singles_solve(board)
        return is_unique(board, self.deadline)

    def _dug(self, clues: list[Rule]) -> Board:
        """Remove givens and then spare clues, and give back enough of them for the grade."""
        orbits = self.chance.shuffled(self.brief.orbits)
        least = 0 if self.brief.minimal else self.brief.clues[0]
        board = dug(self._board(self.grid, clues), orbits, self._is_sound, self.deadline, least)
        dropped: list[Rule] = []
        spare = self.chance.shuffled(
            rule for rule in clues if rule.invented == "thinned" or self.brief.minimal
        )
        share = 1 if self.brief.minimal else (self.sketch.hardness + 1) / 3  # easy ones keep most
        for rule in spare[: round(share * len(spare))]:
            fewer = self._board(board.givens, (r for r in clues if r is not rule))
            if not any(fewer.geometry.broken(self.grid)) and self._is_sound(fewer):
                board, clues, dropped = fewer, [r for r in clues if r is not rule], [*dropped, rule]
        if self.brief.minimal or self.most > grading.BELOW_NETS:
            return board
        position = Position(board, self.deadline, classic=True)
        while dropped:
            grading.climb_below(position, self.most)
            frame = board.geometry.frame
            near = [
                r
                for r in dropped
                if any(position.unsolved >> c & 1 for c in frame.at(r.named_cells()))
            ]
            if not near:
                break
            dropped.remove(rule := self.chance.choice(near))
            board = self._board(board.givens, clues := [*clues, rule])
            known = Board(board.geometry, bytes(position.values), tuple(position.domains()))
            position = Position(known, self.deadline, classic=True)
        return grading.make_easier(
            board, self.grid, self.brief.orbits, self.most, self.chance, self.deadline
        )

    def _caged(self, kind: type[Rule]) -> Board | None:
        """Keep as few givens as the brief allows, and cut the grid into cages."""
        full = self._board(self.grid, ())
        orbits = self.chance.shuffled(self.brief.orbits)
        givens = dug(full, orbits, lambda board: True, self.deadline, self.brief.clues[0]).givens
        is_gentle = self.brief.size > _LARGEST_SEARCHED or self.most <= BANDS[1]
        cutter = Cutter(kind, self.sketch, partial(self._board, givens), is_gentle, self.deadline)
        return cutter.puzzle(self.least, self.most)
