"""A nonogram's clues, and whatever its file said besides."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from functools import cached_property
from typing import Any, Self

from loshu.core import stored
from loshu.core.cell import Cell, Grid, packed, require_shape
from loshu.core.credits import Credits
from loshu.core.errors import IllegalError, LimitError, UnreadableError, UnsupportedError, quoted
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_NONOGRAM_COLOURS, MAX_NONOGRAM_SIDE
from loshu.core.messages import _
from loshu.draw.scene import Figure
from loshu.io.description import about
from loshu.io.puzzle import BasePuzzle
from loshu.nonogram import picture
from loshu.nonogram.board import Board
from loshu.nonogram.clues import Clue, Run, clue_of, lines_of
from loshu.nonogram.palette import (
    BLACK,
    FILLED,
    UNKNOWN,
    WHITE,
    as_palette,
    spare_colour,
    symbols_for,
)

Rows = Iterable[Iterable[int | None]]
Clues = Iterable[Iterable[int | tuple[int, int]]]

MAX_RUN = 999_999  # a run that is merely too long for its line is a verdict, not an error


@frozen(init=False)
class Puzzle(BasePuzzle):
    """A nonogram: the clues of its `rows` and `columns`.

    A clue is a list of runs, and a run is its length, or (length, colour). `palette` lists colours
    such as "#ff0000", with the background first. The grids `givens`, `entries` and `solution` hold
    0 for blank, colours from 1, and None for unknown.

    >>> from loshu import nonogram
    >>> puzzle = nonogram.Puzzle(rows=[[3], [1, 1]], columns=[[2], [1], [2]])
    >>> puzzle.width, puzzle.height, puzzle.colours
    (3, 2, 1)
    """

    family = "nonogram"

    rows: tuple[Clue, ...]
    columns: tuple[Clue, ...]
    palette: tuple[str, ...]  # #rrggbb, with the background first
    symbols: tuple[str, ...]  # a character for each of those
    givens: Grid | None  # cells that are known from the start
    entries: Grid | None  # a player's
    solution: Grid | None  # the goal picture, as the file states it
    credits: Credits
    unread: tuple[str, ...] = field(compare=False)  # what its reader could not account for

    def __init__(
        self,
        rows: Clues,
        columns: Clues,
        *,
        palette: Iterable[str] | None = None,
        symbols: Iterable[str] = (),
        givens: Rows | None = None,
        entries: Rows | None = None,
        solution: Rows | None = None,
        credits: Credits | None = None,
        unread: tuple[str, ...] = (),
    ) -> None:
        across = _as_clues(rows, _("the row clues"), _("row {n}"))
        down = _as_clues(columns, _("the column clues"), _("column {n}"))
        used = max((run.colour for clue in across + down for run in clue), default=1)
        colours = as_palette(map(spare_colour, range(used + 1)) if palette is None else palette)
        if len(colours) <= used:
            cause = _("the clues use colour {colour}, which the palette lacks")
            raise IllegalError(cause.format(colour=used))
        require_colours(len(colours) - 1)
        vars(self).update(
            rows=across,
            columns=down,
            palette=colours,
            symbols=symbols_for(map(str, symbols), len(colours) - 1),
            credits=credits or Credits(),
            unread=unread,
        )
        for name, what, rows_given in (
            ("givens", _("the givens"), givens),
            ("entries", _("the entries"), entries),
            ("solution", _("the solution"), solution),
        ):
            grid = None if rows_given is None else self.as_grid(rows_given, what)
            is_empty = not grid or all(row.count(None) == len(row) for row in grid)
            vars(self)[name] = None if is_empty else grid

    @classmethod
    def from_picture(cls, rows: Iterable[Iterable[int]], **details: Any) -> Self:
        """Return the puzzle whose goal is this grid. `details` go to the constructor.

        >>> from loshu import nonogram
        >>> nonogram.Puzzle.from_picture([[1, 1, 0]]).rows
        ((Run(length=2, colour=1),),)
        """
        table = _table(rows, _("the picture"))
        require_size(len(table[0]) if table else 0, len(table))
        grid = _as_grid(table, _("the picture"), len(table[0]), len(table), MAX_NONOGRAM_COLOURS)
        clues = [clue_of(line) for line in lines_of(packed(grid), len(grid[0]))]
        return cls(clues[: len(grid)], clues[len(grid) :], solution=grid, **details)

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def size(self) -> int:
        return max(self.width, self.height)

    @property
    def colours(self) -> int:
        """The number of colours, beside the background."""
        return len(self.palette) - 1

    @cached_property
    def board(self) -> Board:
        board = Board(self.width, self.height, self.colours, self.rows + self.columns)
        return board.with_colours(known_cells(self.givens))

    def further_rules(self) -> dict[str, str]:
        return {"givens": _("the given cells")} if self.givens else {}

    def extras(self) -> list[str]:
        return super().extras() + ["palette"] * (self.palette != (WHITE, BLACK))

    def in_line(self, grid: Grid, between_rows: str = "/") -> str:
        rows = ("".join(UNKNOWN if v is None else self.symbols[v] for v in row) for row in grid)
        return between_rows.join(rows)

    def as_grid(self, rows: Rows, what: str) -> Grid:
        """Check that the rows fit this puzzle. `what` names them in an error."""
        return _as_grid(_table(rows, what), what, self.width, self.height, self.colours)

    def tag(self, colour: int) -> str:
        """Return the letter that follows a run's length in text, if its colour has one."""
        return "" if self.symbols[colour] == FILLED else self.symbols[colour]

    def spell(self, clue: Clue, joint: str = " ") -> str:
        """Write a clue as text, such as "3 1a", or "0" if it is empty."""
        return joint.join(f"{length}{self.tag(colour)}" for length, colour in clue) or "0"

    def figure(self) -> Figure:
        doubtful = self.doubtful
        lines = map(self.board.line, range(self.height + self.width)) if doubtful else ()
        rings = [line for line in lines if str(line) in doubtful]
        scene = picture.with_clues(self, self.entries or self.givens, rings)
        painted = bytes(value or 0 for row in self.entries or () for value in row)
        return picture.figure(
            self, [scene], is_solved=bool(painted) and self.board.accepts(painted)
        )

    def clue_to_json(self, clue: Clue) -> list[Any]:
        return [run.length if self.colours == 1 else list(run) for run in clue]

    def to_json(self) -> stored.Record:
        return self.stored(
            rows=list(map(self.clue_to_json, self.rows)),
            columns=list(map(self.clue_to_json, self.columns)),
            palette=self.palette,
            symbols=self.symbols,
            puzzle=self.givens or [[None] * self.width] * self.height,
        )

    @classmethod
    def from_json(cls, record: stored.Record) -> Self:
        credits = stored.read_header(record, "nonogram")
        if rules := record.get("rules"):
            rule = rules[0] if isinstance(rules, list) else rules
            name = rule.get("type") if isinstance(rule, dict) else rule
            raise UnsupportedError(_("the rule {name} is not supported").format(name=quoted(name)))
        for key in ("palette", "symbols"):
            if not isinstance(record.get(key) or [], list):
                raise UnreadableError(_("`{key}` must be a list").format(key=key))
        record = stored.renamed(record, "puzzle", "givens")
        record = stored.renamed(record, "columns", "cols")
        used = "rows", "columns", "palette", "symbols", "puzzle", "entries", "solution"
        details: dict[str, Any] = {
            "palette": record.get("palette") or None,
            "symbols": record.get("symbols") or (),
            "givens": record.get("puzzle"),
            "entries": record.get("entries"),
            **about(record, credits, *used),
        }
        rows, columns = record.get("rows"), record.get("columns")
        if rows is None and columns is None and record.get("solution"):
            return cls.from_picture(record["solution"], **details)
        if rows is None or columns is None:
            raise UnreadableError(_("the record needs `rows` and `columns`"))
        return cls(rows, columns, solution=record.get("solution"), **details)


def require_size(width: int, height: int) -> None:
    if max(width, height) > MAX_NONOGRAM_SIDE:
        cause = _("the grid is {width}x{height}, and the limit is {most} a side")
        raise LimitError(cause.format(width=width, height=height, most=MAX_NONOGRAM_SIDE))
    if min(width, height) < 1:
        raise IllegalError(_("a nonogram needs at least one row and one column"))


def require_colours(colours: int) -> None:
    if colours > MAX_NONOGRAM_COLOURS:
        cause = _("there are {n} colours, over the limit of {most}")
        raise LimitError(cause.format(n=colours, most=MAX_NONOGRAM_COLOURS))


def known_cells(grid: Grid | None) -> list[tuple[int, int]]:
    """Return the index and the colour of each cell that is not None."""
    cells = (value for row in grid or () for value in row)
    return [(cell, value) for cell, value in enumerate(cells) if value is not None]


def _table(rows: Iterable[Iterable[Any]], what: str) -> list[list[Any]]:
    try:
        table = [[row] if isinstance(row, str) else list(row) for row in rows]
    except TypeError:
        raise IllegalError(_("{what} must be a list of lists").format(what=what)) from None
    if len(table) > MAX_NONOGRAM_SIDE:
        cause = _("{what}: {n} lines are over the limit of {most}")
        raise LimitError(cause.format(what=what, n=len(table), most=MAX_NONOGRAM_SIDE))
    return table


def _as_clues(clues: Clues, what: str, line: str) -> tuple[Clue, ...]:
    table = _table(clues, what)
    require_size(len(table), 1)
    named = ((line.format(n=number), clue) for number, clue in enumerate(table, 1))
    runs = ([_as_run(run, name) for run in clue] for name, clue in named)
    return tuple(tuple(run for run in clue if run.length) for clue in runs)


def _as_run(run: Any, line: str) -> Run:
    if isinstance(run, Mapping):
        run = run.get("length"), run.get("colour", run.get("color", 1))
    pair = run if isinstance(run, list | tuple) and len(run) == 2 else (run, 1)
    length, colour = (part if type(part) is int else stored.whole(part) for part in pair)
    if length is None or colour is None or not 0 <= length <= MAX_RUN or colour < 1:
        cause = _("{run} in the clue of {line} is not a run")
        raise IllegalError(cause.format(run=quoted(run), line=line))
    require_colours(colour)
    return Run(length, colour)


def _as_grid(table: list[list[Any]], what: str, width: int, height: int, colours: int) -> Grid:
    require_shape(table, what, width, height)
    for r, row in enumerate(table):
        for c, value in enumerate(row):
            if value is None or (type(value) is int and 0 <= value <= colours):
                continue
            is_flag = str(value) in ("True", "False")  # Python's or NumPy's
            row[c] = int(str(value) == "True") if is_flag else stored.whole(value)
            if row[c] is None or not 0 <= row[c] <= colours:
                cause = _("{cell} of {what} is {value}, not from 0 to {most}")
                raise IllegalError(
                    cause.format(cell=Cell(r, c), what=what, value=quoted(value), most=colours)
                )
    return tuple(map(tuple, table))
