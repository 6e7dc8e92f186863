"""Setting a Sudoku or a Latin square: the tools, drawing with them, and the quick findings."""

from dataclasses import MISSING, fields
from typing import Any, Literal, get_args, get_origin

from pydantic import Field

from loshu.core.cell import Cell
from loshu.core.deadline import Deadline
from loshu.core.errors import IllegalError, unknown_name
from loshu.core.limits import MAX_RULE_CELLS
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.families import AnyFamily
from loshu.grid import checker, drafting, rules
from loshu.grid.drafting import Tool
from loshu.grid.drawing.samples import sample
from loshu.grid.markings import Cells
from loshu.grid.puzzle import numbers
from loshu.grid.rules.fields import reader_for
from loshu.sudoku.puzzle import Puzzle
from loshu.web import pictures
from loshu.web.bodies import Body, Name, OnePuzzle

_ROW = [Cell(0, column) for column in range(9)]
_SAMPLE_CELLS = {
    "each": [Cell(1, 1)],
    "pair": _ROW[:2],
    "corner": [Cell(0, 0), Cell(1, 1)],
    "diagonal": [Cell(0, 1), Cell(1, 2)],
    "copy": [Cell(0, 0), Cell(4, 4)],
}
_SAMPLE_VALUES = {
    "sum": 12,
    "target": 6,
    "count": 3,
    "operator": "*",
    "values": [1, 2],
    "tuples": [],
}
_KINDS: dict[object, str] = {
    bool: "truth",
    str: "text",
    tuple[int, ...]: "numbers",
    tuple[tuple[int, ...], ...]: "lists",
}


def tools(body: Body) -> Record:
    """The `groups` of tools that `draw` takes. A tool has its `gesture`, the `fields` that a setter
    fills in, and a `picture` in SVG."""
    groups = [
        {"name": name, "tools": [_described(id, tool) for id, tool in group.items()]}
        for name, group in drafting.tools().items()
    ]
    return {"groups": groups}


def _described(id: str, tool: Tool) -> Record:
    own = {"id": id, "name": tool.name, "gesture": tool.gesture, "fields": _fields(tool)}
    return own | {"rule": {"type": tool.kind.type, **tool.fixed}, "picture": _picture(tool)}


def _fields(tool: Tool) -> list[Record]:
    """Describe the rule's fields that are neither cells nor settled by the tool."""
    labels = {
        "sum": _("Sum"),
        "target": _("Target"),
        "operator": _("Operator"),
        "slow": _("Slow: neighbours may be equal"),
        "bulb": _("Cells in the bulb"),
        "difference": _("Least difference"),
        "value": _("Number"),
        "count": _("Number"),
        "values": _("Values"),
        "tuples": _("Allowed fillings, as in 1 2, 2 4"),
        "text": _("The rule in words"),
    }
    own: list[tuple[str, Any, bool]] = [
        (field.name.rstrip("_"), field.type, field.default is MISSING)
        for field in fields(tool.kind)
        if field.name != "grid" and (field.type != Cells or field.name in tool.usual)
    ]
    own += [("values", tuple[int, ...], True)] * (tool.kind is rules.Allowed)
    return [
        {"key": key, "label": labels.get(key, key), "is_required": is_required}
        | {"kind": _KINDS.get(kind, "number"), "usual": tool.usual.get(key)}
        | ({"kind": "choice", "choices": get_args(kind)} if get_origin(kind) is Literal else {})
        for key, kind, is_required in own
        if key not in tool.fixed
    ]


def _picture(tool: Tool) -> str | None:
    if tool.gesture in ("switch", "region") or tool.kind is rules.Allowed:
        return None
    cells = _SAMPLE_CELLS.get(tool.gesture, _ROW if tool.kind is rules.ExtraRegion else _ROW[:3])
    values = {
        f["key"]: _SAMPLE_VALUES[f["key"]] for f in _fields(tool) if f["key"] in _SAMPLE_VALUES
    }
    puzzle = drafting.drawn(Puzzle([[0] * 9] * 9), tool, cells, values)[0]
    markings = list(puzzle.rules[-1].drawing(puzzle.board.geometry.frame))
    return pictures.sample(sample(markings, numbers(9)))


class Drawing(OnePuzzle):
    without: int | None = Field(None, ge=0, description="The index of a rule to delete first.")
    tool: Name | None = Field(None, description="Its `id` in /api/tools.")
    cells: list[Name] = Field([], max_length=MAX_RULE_CELLS, description="Such as r1c2, in order.")
    values: dict[str, Any] = Field({}, description="Of the tool's `fields`.")


def draw(family: AnyFamily, body: Drawing) -> Record:
    """The puzzle's `rules` after a tool's gesture over the `cells`, and the index of the `new`."""
    puzzle, new = body.of(family), None
    if body.without is not None:
        kept = [rule for at, rule in enumerate(puzzle.rules) if at != body.without]
        if len(kept) == len(puzzle.rules):
            raise IllegalError(_("there is no rule {n}").format(n=body.without))
        puzzle = drafting.with_rules(puzzle, kept)
    if body.tool:
        known = {id: tool for group in drafting.tools().values() for id, tool in group.items()}
        if body.tool not in known:
            raise unknown_name(_("tool"), body.tool, list(known))
        cells: Any = reader_for(Cells)(body.cells)
        puzzle, new = drafting.drawn(puzzle, known[body.tool], cells, body.values)
    _limits = puzzle.board.geometry.constraints  # a rule that is past one is refused now
    return {"rules": puzzle.to_json()["rules"], "new": new and puzzle.rules.index(new)}


def survey(family: AnyFamily, body: OnePuzzle) -> Record:
    """As `check`, but only as far as the true `candidates` or the `conflict`, and with no text."""
    puzzle = body.of(family).unplayed()
    return checker.survey(puzzle, Deadline(body.timeout)).with_grounds(puzzle).to_json()
