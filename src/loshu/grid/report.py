"""What `check` finds, as data, JSON and sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from loshu.core.cell import Cell, Grid, cell_at
from loshu.core.frozen import frozen
from loshu.core.messages import _, listed, ngettext, some
from loshu.core.outcome import Checked
from loshu.core.stored import Record, fields_of
from loshu.core.verdict import Verdict
from loshu.draw.scene import Figure
from loshu.grid import picture
from loshu.grid.grids import Marks
from loshu.grid.puzzle import Puzzle
from loshu.grid.rules import Rule
from loshu.grid.solver import Result


class Clue(NamedTuple):
    cell: Cell
    value: int


class Repair(NamedTuple):
    """Removing this clue leaves solutions. If only one, the cell holds `value` in it."""

    cell: Cell
    value: int | None

    def to_json(self) -> Record:
        verdict = Verdict.UNIQUE if self.value else Verdict.MULTIPLE
        return {"cell": str(self.cell), "verdict": verdict, "value": self.value}


class RuleRepair(NamedTuple):
    """Deleting this rule leaves solutions. If only one, it is `solution`."""

    rule: Rule
    solution: Grid | None

    def to_json(self) -> Record:
        verdict = Verdict.UNIQUE if self.solution else Verdict.MULTIPLE
        return {"rule": self.rule.to_json(), "verdict": verdict, "solution": self.solution}


class Marking(NamedTuple):
    """The result of marking an answer, a file's solution or a player's work."""

    right: bool
    wrong: tuple[Cell, ...]
    empty: tuple[Cell, ...]
    lost: tuple[Cell, ...] = ()  # cells whose pencil marks leave out the true value

    def to_json(self) -> Record:
        return fields_of(self, *self._fields)

    def faults(self, is_unfinished: bool) -> Iterator[str]:
        if self.wrong:
            yield _("Wrong: {cells}.").format(cells=some(self.wrong))
        if self.lost:
            text = _("The pencil marks leave out the right symbol in {cells}.")
            yield text.format(cells=some(self.lost))
        if self.empty and not is_unfinished:
            yield _("Still empty: {cells}.").format(cells=some(self.empty))


@frozen()
class Report(Checked[Puzzle, Marking], Result):
    """What `check` finds for a Sudoku or a Latin square.

    A unique puzzle has its `redundant` clues. One with several solutions has its `open` cells, each
    cell's true `candidates`, and clues to `add`. One with none has a minimal `conflict`, and
    `repairs`. Cages, lines and the like count as clues too, and are listed apart.
    """

    symmetry: tuple[str, ...] = ()
    redundant: tuple[Cell, ...] | None = None
    add: tuple[Clue, ...] | None = None
    conflict: tuple[Cell, ...] | None = None
    repairs: tuple[Repair, ...] | None = None
    candidates: Marks | None = None
    redundant_rules: tuple[Rule, ...] | None = None
    conflict_rules: tuple[Rule, ...] | None = None
    rule_repairs: tuple[RuleRepair, ...] | None = None
    clues_alone: Verdict | None = None  # without the candidates, where those bind

    def to_json(self) -> Record:
        found = fields_of(
            self, "symmetry", "clues_alone", "redundant", "conflict", "add", "repairs"
        )
        found |= fields_of(self, "candidates", "redundant_rules", "conflict_rules", "rule_repairs")
        return super().to_json() | {"clues": len(self.puzzle.board.clues())} | found

    def figure(self) -> Figure:
        scenes = self.scenes(self.conflict or ())
        if self.candidates and self.puzzle.board.geometry.variant_rules:
            sure = tuple(
                tuple(m[0] if m and len(m) == 1 else None for m in row) for row in self.candidates
            )
            label = _("The true candidates")
            scenes.append(picture.scene(self.puzzle, sure, marks=self.candidates, label=label))
        if self.answer and self.solution:  # don't give the solution away to someone still solving
            scenes = [picture.scene(self.puzzle, rings=self.answer.wrong)]
        return picture.figure(self.puzzle, scenes, self.sentences())

    def findings(self) -> Iterator[str]:
        if self.clues_alone:
            yield {
                Verdict.UNIQUE: _("The clues alone, without the candidates, have one solution."),
                Verdict.MULTIPLE: _(
                    "The clues alone, without the candidates, have multiple solutions."
                ),
                Verdict.NONE: _("The clues alone, without the candidates, have no solution."),
            }[self.clues_alone]
        if self.verdict is Verdict.UNIQUE and not self.answer:
            yield from self._unique()
            yield from self._redundant_rules()
        elif self.verdict is Verdict.MULTIPLE:
            yield from self._multiple()
        elif self.verdict is Verdict.NONE:
            yield from self._conflict()
            yield from self._repairs()
            yield from self._rule_repairs()

    def _clue(self, cell: Cell, value: int | None = None) -> str:
        value = value or self.puzzle.givens[cell.row][cell.column]
        return f"{cell}={self.puzzle.symbol(value or 0)}"

    def _unique(self) -> Iterator[str]:
        clues = len(self.puzzle.board.clues())
        if clues == self.puzzle.size**2:
            yield _("It is full, and obeys all the rules.")
            return
        if not clues:
            yield _("No cell is given.")
            return
        yield ngettext("It has {n} clue.", "It has {n} clues.", clues).format(n=clues)
        if self.redundant:
            yield ngettext(
                "{n} clue is redundant: {cells}.",
                "{n} clues are redundant, each on its own: {cells}.",
                len(self.redundant),
            ).format(n=len(self.redundant), cells=some(self.redundant))
        elif self.redundant is not None and self.redundant_rules:
            yield _("Every given cell is needed.")
        elif self.redundant is not None:
            yield _("It is minimal: every clue is needed.")
        if self.symmetry:
            text = _("The pattern of clues is symmetric under {symmetries}.")
            yield text.format(symmetries=listed(symmetry_words()[name] for name in self.symmetry))
        else:
            yield _("The pattern of clues has no symmetry.")

    def _redundant_rules(self) -> Iterator[str]:
        if self.redundant_rules:
            yield ngettext(
                "{n} rule is redundant: {rules}.",
                "{n} rules are redundant, each on its own: {rules}.",
                len(self.redundant_rules),
            ).format(n=len(self.redundant_rules), rules=some(self.redundant_rules, _name))
        elif self.redundant_rules is not None:
            yield _("Every rule is needed.")

    def _multiple(self) -> Iterator[str]:
        differences = self.differences()
        text = _("Two solutions differ in {n} cells: {cells}.")
        yield text.format(n=len(differences), cells=some(differences))
        yield from self.open_sentences()
        if self.add:
            yield ngettext(
                "Adding the clue {clues} makes it unique.",
                "Adding the clues {clues} makes it unique.",
                len(self.add),
            ).format(clues=listed(self._clue(*clue) for clue in self.add))

    def _conflict(self) -> Iterator[str]:
        board, size = self.puzzle.board, self.puzzle.size
        if self.conflict == () and not self.conflict_rules:
            yield _("The rules have no solution even without the clues.")
            return
        clashes = {
            clash[:2]: clash.unit for clash in reversed([*board.geometry.clashes(board.givens)])
        }
        for (first, second), unit in sorted(clashes.items())[:5]:
            yield _("{first} and {second} both hold {symbol}, {in_unit}.").format(
                first=cell_at(first, size),
                second=cell_at(second, size),
                symbol=self.puzzle.symbol(board.givens[first]),
                in_unit=unit.where(),
            )
        if self.conflict_rules and not (clashes and self.conflict):
            items = [*map(self._clue, self.conflict or ()), *map(_name, self.conflict_rules)]
            yield ngettext(
                "No grid obeys {rules}.",
                "These {n} can't all hold, though any fewer can: {rules}.",
                len(items),
            ).format(n=len(items), rules=listed(items))
        elif self.conflict and not clashes:
            yield ngettext(
                "The rules leave no solution with the clue {clues}.",
                "No two clues clash, but these {n} can't all hold, though any fewer can: {clues}.",
                len(self.conflict),
            ).format(n=len(self.conflict), clues=listed(map(self._clue, self.conflict)))

    def _repairs(self) -> Iterator[str]:
        is_beyond_repair = self.repairs == () and self.complete and not self.rule_repairs
        if is_beyond_repair and (self.conflict or self.conflict_rules):
            yield _("Removing any one clue is not enough to mend it.")
        for cell, value in self.repairs or ():
            if value:
                text = _("Removing {clue} leaves one solution, with {symbol} in that cell.")
                yield text.format(clue=self._clue(cell), symbol=self.puzzle.symbol(value))
        if loose := [self._clue(cell) for cell, value in self.repairs or () if not value]:
            yield ngettext(
                "Removing {clues} leaves several solutions.",
                "Removing any one of {clues} leaves several solutions.",
                len(loose),
            ).format(clues=listed(loose))

    def _rule_repairs(self) -> Iterator[str]:
        for rule, grid in self.rule_repairs or ():
            if grid and (cells := rule.named_cells()):
                clues = [self._clue(cell, grid[cell.row][cell.column]) for cell in cells]
                text = _("Removing {rule} leaves one solution, with {clues}.")
                yield text.format(rule=rule.name(), clues=some(clues))
            elif grid:
                yield _("Removing {rule} leaves one solution.").format(rule=rule.name())
        if loose := [rule for rule, grid in self.rule_repairs or () if not grid]:
            yield ngettext(
                "Removing {clues} leaves several solutions.",
                "Removing any one of {clues} leaves several solutions.",
                len(loose),
            ).format(clues=some(loose, _name))


def _name(rule: Rule) -> str:
    return rule.name()


def symmetry_words() -> dict[str, str]:
    """Return a phrase for each symmetry of a pattern of clues."""
    return {
        "half-turn": _("a half turn"),
        "quarter-turn": _("a quarter turn"),
        "left-right": _("a left-right mirror"),
        "top-bottom": _("a top-bottom mirror"),
        "diagonal": _("a mirror on the main diagonal"),
        "antidiagonal": _("a mirror on the antidiagonal"),
    }
