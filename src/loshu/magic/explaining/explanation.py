"""The verb `explain` for magic squares."""

from dataclasses import dataclass, replace
from typing import Any, Unpack

from loshu.core.deadline import Deadline
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_EXPLAINED_MAGIC_ORDER
from loshu.core.messages import _
from loshu.core.options import Timeout
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.draw.scene import Scene
from loshu.magic.explaining.ladder import TECHNIQUES, steps_from
from loshu.magic.explaining.position import Position
from loshu.magic.explaining.step import Step, scene_of
from loshu.magic.formats import takes_puzzle, under
from loshu.magic.fractions import in_json
from loshu.magic.options import Rules
from loshu.magic.puzzle import Puzzle
from loshu.magic.solver import obvious_faults, result_of
from loshu.steps import explanation
from loshu.steps.step import collect
from loshu.steps.techniques import Only, Without, chosen


@dataclass(frozen=True)
class Explanation(explanation.Explanation[Puzzle, Step]):
    """The steps that complete a magic square."""

    def _end(self) -> Position:
        last = self.steps[-1] if self.steps else None
        return last.finding.after(last.position) if last else Position.of(self.puzzle)

    def scene(self) -> Scene:
        return scene_of(self._end())

    def clash(self) -> str | None:
        if self.verdict is not Verdict.NONE:
            return self._end().fault()
        searched = _("No way to fill the blanks obeys all the rules.")
        reasons = obvious_faults(self.puzzle)
        return (self.steps and self._end().fault()) or " ".join(reasons) or searched

    def key(self) -> str:
        return _("r2c3 is the cell in row 2 and column 3, and S is the sum of every line.")

    def legend(self) -> str:
        return _(
            "The lines that a step uses are shaded, and the number that it finds is ringed. "
            "A solid stroke marks a line that is added, and a dotted one a line that is taken away."
        )

    def withheld_fields(self) -> dict[str, Any]:
        return super().withheld_fields() | {"steps": (), "grid": self.puzzle.givens}

    def to_json(self) -> Record:
        return in_json(super().to_json())  # type: ignore[no-any-return]


def require_small(puzzle: Puzzle) -> Puzzle:
    if puzzle.size > MAX_EXPLAINED_MAGIC_ORDER:
        cause = _("order {size} is over the limit of {most} for steps")
        raise LimitError(cause.format(size=puzzle.size, most=MAX_EXPLAINED_MAGIC_ORDER))
    return puzzle


@takes_puzzle
def explain(
    puzzle: Puzzle,
    *,
    only: Only = None,
    without: Without = None,
    timeout: Timeout = None,
    **rules: Unpack[Rules],
) -> Explanation:
    """Complete a magic square step by step, always by the easiest technique that applies.

    `only` and `without` choose the techniques. `numbers`, `sum` and `kind` replace the puzzle's own
    rules. After `timeout` seconds, the explanation has the steps that were found so far.

    >>> from loshu import magic
    >>> print(magic.explain("8 . 6 / . . . / . . .")[1].text)
    Row 1: 8 + r1c2 + 6 = 15. So r1c2 is 15 - 14 = 1.
    """
    puzzle, deadline = require_small(under(puzzle, rules)).unplayed(), Deadline(timeout)
    rows, verdict = chosen(TECHNIQUES, only, without), result_of(puzzle, deadline).verdict
    steps, timed_out, stuck = collect(steps_from(Position.of(puzzle), rows, deadline))
    found = Explanation(
        puzzle, verdict, steps, puzzle.givens, timed_out or verdict is Verdict.UNKNOWN, stuck
    )
    return replace(found, grid=found._end().grid).with_grounds(puzzle)
