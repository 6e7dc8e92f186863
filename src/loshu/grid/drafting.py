"""A setter's tools: how a gesture over some cells, with any numbers, becomes a rule."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from loshu.core.cell import Cell, in_rows
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.stored import Record, whole
from loshu.grid import rules
from loshu.grid.puzzle import P
from loshu.grid.rules import Allowed, Boxes, Regions, Rule
from loshu.grid.rules.frame import KING_STEPS, SIDE_STEPS, Frame

Gesture = Literal[
    "area",  # any cells
    "each",  # cells that gain the mark, or lose it if they all have it
    "line",  # cells in order
    "pair",  # two cells
    "corner",  # cells that span a 2×2 block
    "edge",  # a cell at the edge, and perhaps the next one inwards
    "diagonal",  # the same, along a diagonal
    "copy",  # cells, and last where the first one's copy is
    "region",  # all the cells of a region, or two cells that change regions
    "switch",  # no cells
]


class Tool(NamedTuple):
    """`fixed` has the fields that the tool settles, and `usual` those that a setter may change."""

    name: str
    kind: type[Rule]
    gesture: Gesture
    fixed: Record = {}  # noqa: RUF012 (never changed)
    usual: Record = {}  # noqa: RUF012


def tools() -> dict[str, dict[str, Tool]]:
    """Return the tools by their ids, in groups. A test requires one for every rule."""
    return {
        _("Cages"): {
            "cage": Tool(_("Killer cage"), rules.Cage, "area"),
            "arithmetic": Tool(_("Calcudoku cage"), rules.Arithmetic, "area"),
            "total": Tool(_("Total"), rules.Total, "area"),
            "regions": Tool(_("Jigsaw region"), Regions, "region"),
            "extra-region": Tool(_("Extra region"), rules.ExtraRegion, "area"),
            "clone": Tool(_("Clone"), rules.Clone, "copy"),
        },
        _("Lines"): {
            "thermo": Tool(_("Thermometer"), rules.Thermo, "line"),
            "arrow": Tool(_("Arrow"), rules.Arrow, "line", usual={"bulb": 1}),
            "whisper": Tool(_("Whisper"), rules.Whisper, "line", usual={"difference": 5}),
            "renban": Tool(_("Renban"), rules.Renban, "line"),
            "palindrome": Tool(_("Palindrome"), rules.Palindrome, "line"),
            "between": Tool(_("Between"), rules.Between, "line"),
            "zipper": Tool(_("Zipper"), rules.Zipper, "line"),
            "region-sum": Tool(_("Region sum"), rules.RegionSum, "line"),
            "entropic": Tool(_("Entropic"), rules.Entropic, "line"),
            "modular": Tool(_("Modular"), rules.Modular, "line"),
        },
        _("Dots"): {
            "difference": Tool(_("White dot"), rules.Difference, "pair", usual={"value": 1}),
            "ratio": Tool(_("Black dot"), rules.Ratio, "pair", usual={"value": 2}),
            "x": Tool("X", rules.Xv, "pair", {"sum": 10}),
            "v": Tool("V", rules.Xv, "pair", {"sum": 5}),
            "greater": Tool(_("Greater than"), rules.Greater, "pair"),
            "quadruple": Tool(_("Quadruple"), rules.Quadruple, "corner"),
        },
        _("Outside"): {
            "sandwich": Tool(_("Sandwich"), rules.Sandwich, "edge"),
            "little-killer": Tool(_("Little killer"), rules.Total, "diagonal"),
            "x-sum": Tool(_("X-sum"), rules.XSum, "edge"),
            "skyscraper": Tool(_("Skyscraper"), rules.Skyscraper, "edge"),
        },
        _("Cells"): {
            "odd": Tool(_("Odd"), rules.Odd, "each"),
            "even": Tool(_("Even"), rules.Even, "each"),
            "minimum": Tool(_("Minimum"), rules.Minimum, "each"),
            "maximum": Tool(_("Maximum"), rules.Maximum, "each"),
            "column-index": Tool(_("Column index"), rules.Index, "each", {"of": "column"}),
            "row-index": Tool(_("Row index"), rules.Index, "each", {"of": "row"}),
            "allowed": Tool(_("Allowed values"), Allowed, "area"),
            "table": Tool(_("Your own rule"), rules.Table, "area"),
        },
        _("Grid"): {
            "diagonals": Tool(_("Both diagonals"), rules.Diagonals, "switch", {"only": None}),
            "main": Tool(_("The main diagonal"), rules.Diagonals, "switch", {"only": "main"}),
            "anti": Tool(_("The antidiagonal"), rules.Diagonals, "switch", {"only": "anti"}),
            "anti-knight": Tool(_("Anti-knight"), rules.AntiKnight, "switch"),
            "anti-king": Tool(_("Anti-king"), rules.AntiKing, "switch"),
            "non-consecutive": Tool(_("Non-consecutive"), rules.NonConsecutive, "switch"),
            "disjoint-groups": Tool(_("Disjoint groups"), rules.DisjointGroups, "switch"),
            "all-white": Tool(
                _("Every white dot is given"), rules.Unmarked, "switch", {"not": "difference"}
            ),
            "all-black": Tool(
                _("Every black dot is given"), rules.Unmarked, "switch", {"not": "ratio"}
            ),
            "all-xv": Tool(_("Every X and V is given"), rules.Unmarked, "switch", {"not": "xv"}),
        },
    }


def drawn(puzzle: P, tool: Tool, cells: Sequence[Cell], values: Record) -> tuple[P, Rule | None]:
    """Return the puzzle with what the gesture draws, and the new rule if there is just one.

    That replaces any rule of its kind on the same cells.
    """
    frame, fields = puzzle.board.geometry.frame, tool.usual | values | tool.fixed
    if tool.gesture != "switch" and not (cells and all(map(frame.has, cells))):
        raise IllegalError(_("select some cells of the grid first"))
    if tool.kind is Regions:
        return _replacing(puzzle, Boxes | Regions, _with_region(frame, cells)), None
    if tool.kind is Allowed:
        return _replacing(puzzle, Allowed, *_allowing(puzzle, cells, fields.get("values"))), None
    rule = tool.kind.from_json(fields | _cell_fields(tool, frame, cells, fields))
    if tool.gesture == "each":
        return with_rules(puzzle, _toggled(puzzle.rules, rule)), None
    if isinstance(rule, rules.Diagonals) and frame.each(rules.Diagonals) not in ([], [rule]):
        rule = rules.Diagonals()
    kept = (other for other in puzzle.rules if not _gives_way(other, rule))
    return with_rules(puzzle, [*kept, rule]), rule


def with_rules(puzzle: P, own: Iterable[Rule]) -> P:
    """Return the puzzle under these rules. A solution that it stated may no longer be one."""
    return replace(puzzle, rules=tuple(own), solution=None)


def _replacing(puzzle: P, kinds: Any, *new: Rule) -> P:
    return with_rules(puzzle, [*(r for r in puzzle.rules if not isinstance(r, kinds)), *new])


def _gives_way(old: Rule, new: Rule) -> bool:
    """Return True if the new rule stands where the old one does, or is a cage around it."""
    before, after = old.named_cells(), new.named_cells()
    if type(old) is not type(new) or isinstance(new, rules.Unmarked):
        return False
    if isinstance(new, rules.Cage | rules.Arithmetic):
        return {*before} <= {*after}
    is_directed = len(after) > 2 and (new.order != "any" or isinstance(new, rules.Arrow))
    return before == after if is_directed else sorted(before) == sorted(after)


def _cell_fields(tool: Tool, frame: Frame, cells: Sequence[Cell], fields: Record) -> Record:
    if tool.kind is rules.Arrow:
        if not (count := whole(fields["bulb"])) or not 1 <= count <= 4:
            raise IllegalError(_("an arrow's bulb has from one to four cells"))
        return {"bulb": cells[:count], "cells": cells[count:]}
    match tool.gesture:
        case "switch":
            return {}
        case "edge" | "diagonal":
            return {"cells": _from_edge(frame, cells, is_diagonal=tool.gesture == "diagonal")}
        case "copy":
            down, across = cells[-1].row - cells[0].row, cells[-1].column - cells[0].column
            copy = [Cell(row + down, column + across) for row, column in cells[:-1]]
            if not copy or not all(map(frame.has, copy)):
                raise IllegalError(_("the last cell must say where the copy starts, on the grid"))
            return {"cells": cells[:-1], "copy": copy}
        case "corner":
            rows, columns = (sorted({*axis}) for axis in zip(*cells, strict=True))
            return {"cells": [Cell(row, column) for row in rows for column in columns]}
    return {"cells": cells}


def _from_edge(frame: Frame, cells: Sequence[Cell], *, is_diagonal: bool) -> list[Cell]:
    """Return the whole line that comes in from outside the grid through these cells."""
    (row, column), found = cells[0], []
    for down, across in KING_STEPS[4:] if is_diagonal else SIDE_STEPS:
        onward = (Cell(row + n * down, column + n * across) for n in range(frame.size))
        line = list(takewhile(frame.has, onward))
        is_whole = len(line) > 1 and not frame.has(Cell(row - down, column - across))
        if is_whole and (len(cells) == 1 or cells[1] == line[1]):
            found.append(line)
    if not found:
        raise IllegalError(_("start at the edge, beside the clue, and go along its line"))
    if len(found) > 1:
        raise IllegalError(_("two lines start at {cell}, so drag along one").format(cell=cells[0]))
    return found[0]


def _toggled(before: Sequence[Any], rule: Any) -> Iterator[Rule]:
    """Yield the rules with this one's cells marked or, if they all are already, unmarked."""
    alike = [r for r in before if type(r) is type(rule) and replace(r, cells=rule.cells) == rule]
    yield from (other for other in before if other not in alike)
    marked, chosen = {cell for other in alike for cell in other.named_cells()}, {*rule.cells}
    if cells := marked - chosen if chosen <= marked else marked | chosen:
        yield from replace(rule, cells=sorted(cells)).pieces()


def _allowing(puzzle: P, cells: Sequence[Cell], values: Any) -> list[Allowed]:
    """Return the rule under which these cells take only those values, or any if there are none."""
    size, masks = puzzle.size, puzzle.board.allowed
    every = range(1, size + 1)
    marks: list[Any] = [
        [v for v in every if not masks or masks[at] >> v - 1 & 1] for at in range(size**2)
    ]
    for at in puzzle.board.geometry.frame.at(cells):
        marks[at] = values or [*every]
    marks = [None if own == [*every] else own for own in marks]
    return [Allowed(in_rows(marks, size))] * any(own is not None for own in marks)


def _with_region(frame: Frame, cells: Sequence[Cell]) -> Regions:
    """Return the regions with these cells as one, or with these two cells exchanged.

    Every region keeps its size, so the puzzle is whole after each stroke. Those that lose cells
    take the ones that the new region's predecessor leaves behind.
    """
    own: list[Regions | Boxes] = [*frame.each(Regions), *frame.each(Boxes)]
    labels = {cell: own[0].label(cell) if own else cell.row for cell in frame.cells}
    if len(cells) == 2 < frame.size:
        labels[cells[0]], labels[cells[1]] = labels[cells[1]], labels[cells[0]]
        return Regions(in_rows([*labels.values()], frame.size))
    if len({*cells}) != frame.size:
        cause = _("a region has {size} cells, and {n} are selected")
        raise IllegalError(cause.format(size=frame.size, n=len({*cells})))
    lost = Counter(labels[cell] for cell in cells)
    ((label, _most),) = lost.most_common(1)
    del lost[label]
    left = [cell for cell in frame.cells if labels[cell] == label and cell not in cells]
    labels |= dict.fromkeys(cells, label)
    while left:
        _distance, cell, near = min(
            (abs(cell.row - other.row) + abs(cell.column - other.column), cell, other)
            for cell in left
            for other in frame.cells
            if lost[labels[other]] > 0
        )
        labels[cell] = labels[near]
        lost[labels[near]] -= 1
        left.remove(cell)
    return Regions(in_rows([*labels.values()], frame.size))
