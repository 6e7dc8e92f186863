"""What the independent checkers share: the replay of a record's steps, and its outcome."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from loshu.core.cell import Cell
from loshu.core.errors import UnreadableError, quoted
from loshu.core.messages import _, ngettext
from loshu.core.stored import Record, to_line
from loshu.core.verdict import Verdict
from loshu.draw import Drawable
from loshu.draw.scene import Figure


class Flaw(Exception):
    """A step does not follow. The argument says why, in English."""


@dataclass(frozen=True)
class Verification(Drawable):
    """What the checker found: how many steps it `confirmed`, and the first `flaw`, if any."""

    confirmed: int  # steps, from the first
    flaw: str | None = None  # in the step after those, or in what the record claims at the end
    at_end: bool = False

    @property
    def ok(self) -> bool:
        return self.flaw is None

    def __str__(self) -> str:
        if self.ok:
            return ngettext(
                "Verified: the {n} step follows from its premises.",
                "Verified: each of the {n} steps follows from its premises.",
                self.confirmed,
            ).format(n=self.confirmed)
        if self.at_end:
            return _("Not verified: {flaw}.").format(flaw=self.flaw)
        text = _("Not verified. Step {number} does not follow: {flaw}.")
        return text.format(number=self.confirmed + 1, flaw=self.flaw)

    def figure(self) -> Figure:
        return Figure((), notes=(str(self),))

    def to_json(self) -> Record:
        flaw = {"step": None if self.at_end else self.confirmed + 1, "cause": self.flaw}
        return {"verified": self.ok} | ({} if self.ok else {"flaw": flaw})


def record_of(explanation: Any) -> Record:
    """Return an explanation, or its JSON, as it would be after saving and reading it."""
    record = explanation.to_json() if hasattr(explanation, "to_json") else explanation
    try:
        record = json.loads(to_line(record))
    except (RecursionError, TypeError, ValueError):
        record = None
    if not isinstance(record, dict):
        raise UnreadableError(_("an explanation is a JSON object"))
    return record


def replay(
    record: Record,
    take: Callable[[Record], None],
    ending: Callable[[], Record],
    solve: Callable[[], Verdict],
) -> Verification:
    """Check a record's steps in order, and then what it states about the end.

    `take` confirms a step and applies it, or raises Flaw. `ending` then returns what the record's
    other fields must be. If the steps prove no verdict, `solve` is asked to confirm the record's.
    """
    if not isinstance(steps := record.get("steps"), list):
        raise UnreadableError(_("an explanation needs a list of `steps`"))
    for confirmed, step in enumerate(steps):
        try:
            take(step)
        except Flaw as flaw:
            return Verification(confirmed, str(flaw))
        except KeyError as error:
            return Verification(confirmed, f"it lacks the field {quoted(error.args[0])}")
        except (AttributeError, IndexError, RecursionError, TypeError, ValueError):
            return Verification(confirmed, "its fields are not in the documented form")
    truths, stated = ending(), record.get("verdict", Verdict.UNKNOWN)
    if "verdict" not in truths and stated != Verdict.UNKNOWN:
        truths["verdict"] = stated if (verdict := solve()) is Verdict.UNKNOWN else verdict
    for key, truth in truths.items():
        if to_line(record.get(key, truth)) != to_line(truth):
            flaw_at_end = f"the steps don't lead to the `{key}` stated"
            return Verification(len(steps), flaw_at_end, at_end=True)
    return Verification(len(steps))


def results_of(step: Record) -> list[tuple[Record, bool]]:
    """Return each candidate that a step places, with True, and each that it removes, with False."""
    if results := [(item, key == "place") for key in ("place", "remove") for item in step[key]]:
        return results
    raise Flaw("it places and removes nothing")


def read_cell(name: Any, height: int, width: int) -> Cell:
    """Return the cell of a name such as "r3c5", or raise Flaw."""
    match = re.fullmatch(r"r([1-9]\d{0,3})c([1-9]\d{0,3})", str(name), re.ASCII)
    if not match or int(match[1]) > height or int(match[2]) > width:
        raise Flaw(f"{quoted(name)} is no cell of the grid")
    return Cell(int(match[1]) - 1, int(match[2]) - 1)
