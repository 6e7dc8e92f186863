"""The searches behind a setter's report. Each may raise OutOfTime."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from loshu.core.deadline import Deadline
from loshu.core.diagnosis import minimal_conflict, varying_cells
from loshu.grid import kernel
from loshu.grid.board import Board
from loshu.grid.constraints import values_in
from loshu.grid.geometry import Geometry
from loshu.grid.rules import Boxes, Diagonals, Regions
from loshu.grid.rules.rule import Rule, UnitRule

_SAMPLE_CELLS = 40_000  # how many cells of solutions to weigh when choosing a clue


def find(board: Board, limit: int, deadline: Deadline) -> list[bytes]:
    """Return up to `limit` solutions."""
    deadline.check()
    return list(kernel.solutions(board, limit, deadline))


def are_implied(board: Board, cells: Sequence[int], deadline: Deadline) -> bool:
    """Return True if a unique puzzle's other clues force the clues in these cells."""
    rest = board.without(*cells)
    # A ban spares finding the known solution again, but the 9×9 kernel can't take a ban.
    if len(cells) > 1 or kernel.is_classic(rest):
        return len(find(rest, 2, deadline)) == 1
    return not find(rest.banning(cells[0], board.givens[cells[0]]), 1, deadline)


def redundant(board: Board, deadline: Deadline) -> list[int]:
    """Return the clues of a unique puzzle that could each be dropped, alone."""
    # A full unit gives back any one of its clues, which spares a large square its searches.
    units = (unit.cells for unit in board.geometry.units)
    full = {cell for cells in units if all(board.givens[c] for c in cells) for cell in cells}
    return [cell for cell in board.clues() if cell in full or are_implied(board, [cell], deadline)]


def open_cells(board: Board, first: bytes, second: bytes, deadline: Deadline) -> list[int]:
    """Return the cells that differ among all solutions, given two of them."""

    def differing_at(cell: int) -> bytes | None:
        nonlocal board
        if others := find(board.banning(cell, first[cell]), 1, deadline):
            return others[0]
        board = board.with_values([(cell, first[cell])])  # proved, so it may help later searches
        return None

    cells = [cell for cell, mask in enumerate(board.propagate() or ()) if mask.bit_count() > 1]
    return varying_cells(cells, first, differing_at, (c for c in cells if first[c] != second[c]))


def clues_to_add(board: Board, wanted: bytes | None, deadline: Deadline) -> list[tuple[int, int]]:
    """Return a few (cell, value), all needed, that leave one solution: the wanted one if given."""
    added: list[tuple[int, int]] = []
    sample = max(2, _SAMPLE_CELLS // len(board.givens))
    while len(found := find(board, sample, deadline)) > 1:
        if len(found) < sample:
            clue = _rarest(found, wanted)
        else:  # a depth-first sample varies in few cells, and so says little
            wanted = wanted or found[0]
            counts = [mask.bit_count() for mask in board.propagate() or ()]
            cell = counts.index(max(counts))
            clue = cell, wanted[cell]
        added.append(clue)
        board = board.with_values([clue])
    for clue in added.copy():
        if are_implied(board, clue[:1], deadline):
            board = board.without(clue[0])
            added.remove(clue)
    return sorted(added)


def true_candidates(board: Board, known: Iterable[bytes], deadline: Deadline) -> list[int]:
    """Return for each cell the mask of the values that it has in some solution."""
    seen = {pair for grid in known for pair in enumerate(grid)}
    masks = board.propagate() or []
    for cell, mask in enumerate(masks):
        for value in values_in(mask):
            if (cell, value) not in seen:
                if found := find(board.with_values([(cell, value)]), 1, deadline):
                    seen.update(enumerate(found[0]))
                else:
                    masks[cell] ^= 1 << value - 1
    return masks


def rule_clues(board: Board) -> list[Rule]:
    """Return the rules that a report may suggest dropping: all but boxes, regions and diagonals."""
    return [
        rule for rule in board.geometry.rules if not isinstance(rule, Boxes | Regions | Diagonals)
    ]


def without_rule(board: Board, rule: Rule) -> Board:
    """Return the board as a setter would have it after deleting the rule."""
    rules = (other for other in board.geometry.rules if other is not rule)
    return board.under(Geometry.of(board.size, rules))


def redundant_rules(board: Board, solution: bytes, deadline: Deadline) -> list[Rule]:
    """Return the rules of a unique puzzle that could each be deleted, alone."""
    return [
        rule
        for rule in rule_clues(board)
        if find(without_rule(board, rule), 2, deadline) == [solution]
    ]


def conflict(board: Board, deadline: Deadline) -> tuple[list[int], list[Rule]]:
    """Return clues and rules that have no solution together, though any fewer of them have one."""
    blank, rules = board.without(*board.clues()), rule_clues(board)
    fixed = [rule for rule in board.geometry.rules if rule not in rules]
    keeping = lru_cache(maxsize=2)(lambda kept: board.geometry.keeping((*fixed, *kept)))

    def only(items: list[int | Rule]) -> Board:
        deadline.check()
        kept = tuple(item for item in items if type(item) is not int)
        clues = [(cell, board.givens[cell]) for cell in items if type(cell) is int]
        return blank.with_values(clues).under(keeping(kept) if rules else board.geometry)

    def is_plainly_impossible(items: list[int | Rule]) -> bool:
        return only(items).propagate() is None

    suspects: list[int | Rule] = [*board.clues(), *rules]
    if alone := next((rule for rule in rules if is_plainly_impossible([rule])), None):
        suspects = [alone]
    elif clash := next(board.geometry.clashes(board.givens), None):
        suspects = [
            clash.first,
            clash.second,
            *(rule for rule in rules if isinstance(rule, UnitRule)),
        ]
    found = minimal_conflict(
        suspects, is_plainly_impossible, lambda items: not find(only(items), 1, deadline)
    )
    return [cell for cell in found if isinstance(cell, int)], [
        r for r in found if isinstance(r, Rule)
    ]


def _rarest(solutions: list[bytes], wanted: bytes | None) -> tuple[int, int]:
    """Return the (cell, value) that fewest of the solutions have, among those in `wanted`."""
    return min(
        (times, (cell, value))
        for cell, values in enumerate(zip(*solutions, strict=True))
        for value, times in Counter(values).items()
        if wanted is None or wanted[cell] == value
    )[1]
