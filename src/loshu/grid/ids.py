"""Ids for squares of any rules, shared by those that differ by a relabelling or a reflection."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from operator import itemgetter

from loshu.core.stored import to_line
from loshu.grid.board import Board
from loshu.grid.geometry import Geometry
from loshu.verbs.sequence import id_of

_LARGEST_SHUFFLED = 9


def _line_orders(geometry: Geometry) -> Iterator[list[int]]:
    """Yield the orders of rows and columns to try, before reflections.

    A grid with diagonals also gets each order that keeps opposite lines opposite, since that keeps
    both diagonals.
    """
    size, half = geometry.size, geometry.size // 2
    yield list(range(size))
    if size <= _LARGEST_SHUFFLED and any(unit.kind == "diagonal" for unit in geometry.units):
        for order, flips in product(permutations(range(half)), product((0, 1), repeat=half)):
            first = [size - 1 - at if flip else at for at, flip in zip(order, flips, strict=True)]
            yield [*first, *[half] * (size % 2), *(size - 1 - at for at in reversed(first))]


def _turns(order: list[int]) -> Iterator[tuple[int, ...]]:
    """Yield the cells of the eight turns and reflections of a grid with its lines in this order."""
    for rows, columns in product((order, order[::-1]), repeat=2):
        for down, across in ((len(order), 1), (1, len(order))):
            yield tuple(r * down + c * across for r in rows for c in columns)


@lru_cache(maxsize=16)
def _reading_orders(geometry: Geometry) -> tuple[bytes, list[tuple[int, ...]]]:
    """Return the least encoding of the extra units, and each order of the cells that gives it.

    Equivalent geometries have the same encoding, so only these orders need be tried on the clues.
    """
    size, views = geometry.size, dict[bytes, set[tuple[int, ...]]]()
    others = geometry.units[2 * size :]  # after the rows and the columns
    for order in _line_orders(geometry):
        for view in _turns(order):
            place = {cell: at for at, cell in enumerate(view)}
            units = sorted(sorted(map(place.__getitem__, unit.cells)) for unit in others)
            views.setdefault(str(units).encode(), set()).add(view)
    return min(views), sorted(views[min(views)])


def _relabelled(cells: tuple[int, ...]) -> bytes:
    """Renumber the values in the order of their first appearance."""
    labels = {value: label for label, value in enumerate(dict.fromkeys((0, *cells)))}
    return bytes(map(labels.__getitem__, cells))


def board_id(board: Board) -> str:
    """Return the board's id. Users store ids, so the result must never change.

    A board with restricted candidates is hashed as it stands, with no symmetry applied.
    """
    if board.geometry.variant_rules:
        return _variant_id(board)
    units, views = _reading_orders(board.geometry)
    if board.allowed or board.size == 1:
        return id_of(str([list(board.geometry.packed), list(board.masks())]).encode())
    return id_of(units + min(_relabelled(itemgetter(*view)(board.givens)) for view in views))


def _variant_id(board: Board) -> str:
    """Hash the least of the puzzle's turns and reflections, whatever the order of its rules.

    It rests on the rules' JSON, and not on their constraints, which are free to change.
    """
    size, masks = board.size, board.masks()
    rules = [piece for rule in board.geometry.variant_rules for piece in rule.pieces()]
    others, forward = board.geometry.units[2 * size :], list(range(size))
    is_blind = not board.allowed and not board.geometry.counting_rule()

    def key(view: tuple[int, ...]) -> str:
        place = {cell: at for at, cell in enumerate(view)}
        # Boxes and regions are told from other units, since they cut a region-sum line.
        units = sorted(
            (sorted(map(place.__getitem__, unit.cells)), unit.kind == "box", unit.kind == "region")
            for unit in others
        )
        clues = (
            _relabelled(tuple(board.givens[cell] for cell in view))
            if is_blind
            else [masks[cell] for cell in view]
        )
        keys = {rule.key(lambda cell: place[cell.row * size + cell.column]) for rule in rules}
        return to_line([units, sorted(keys), list(clues)])

    views = list(_turns(forward)) if all(rule.order for rule in rules) else [tuple(range(size**2))]
    return id_of(min(map(key, views)).encode())
