"""The *grounds* of a verdict: the extra rules that it depends on, and any input left unread.

A reader lists in `puzzle.unread` whatever it could not understand. That text may be a rule, such as
a killer cage, so the verdict may be that of another puzzle than the one that was meant. `unique` is
still reported, since the clues then settle the grid without any further rule. But `multiple` and
`none` are *withheld*: the answer says `unknown`, and `verdict_as_read` keeps what was found.

The *doubtful* cells of an image are unread parts too, and withhold the same verdicts.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import MISSING, field, fields, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar

from loshu.core.frozen import frozen
from loshu.core.messages import _, listed
from loshu.core.stored import Ignored, Record, unread_json
from loshu.core.verdict import Verdict

P = TypeVar("P")


class Subject(Protocol):
    """What this module needs of a puzzle."""

    @property
    def unread(self) -> tuple[str, ...]: ...

    def further_rules(self) -> dict[str, str]:
        """Return each rule that a plain puzzle of its family lacks: its type, and a phrase."""


def with_unread(puzzle: P, unread: Sequence[str], ignored: bool = False) -> P:
    """Return a copy of the puzzle with these unread parts. If `ignored`, they withhold nothing.

    `dataclasses.replace` would validate the puzzle again, which is slow for a large one.
    """
    vars(changed := copy(puzzle))["unread"] = (Ignored if ignored else tuple)(dict.fromkeys(unread))
    return changed


def is_in_doubt(puzzle: Subject) -> bool:
    """Return True if the puzzle has unread input that the user has not chosen to ignore."""
    return bool(puzzle.unread) and not isinstance(puzzle.unread, Ignored)


def unread_sentence(unread: Sequence[str]) -> str:
    fields = unread_json(unread)
    others = _("Not read: {parts}.").format(parts="; ".join(fields.get("unread", ())))
    doubtful = _("Doubtful: {parts}. Compare with the image.")
    said = {
        "unread": others,
        "doubtful": doubtful.format(parts=", ".join(fields.get("doubtful", ()))),
    }
    return " ".join(said[key] for key in fields)


class _Grounds(NamedTuple):
    """The puzzle that an answer is for, and the verdict that was withheld, if any."""

    puzzle: Subject
    withheld: Verdict | None = None


@frozen(kw_only=True)
class Grounded:
    """The base of every answer that has a verdict, such as a result, a count or a rating.

    It lets the answer state its puzzle's extra rules and unread input. A solver builds the answer
    without these, and `Formats.takes_puzzle` then attaches them with `with_grounds`. `grounds`
    stays None for a plain puzzle that was read whole.
    """

    grounds: _Grounds | None = field(default=None, compare=False, repr=False)

    if TYPE_CHECKING:

        @property
        def verdict(self) -> Verdict: ...

    @property
    def unread(self) -> tuple[str, ...]:
        """The parts of the input that were neither used nor known to be description."""
        return self.grounds.puzzle.unread if self.grounds else ()

    @property
    def verdict_as_read(self) -> Verdict | None:
        """The verdict that was withheld because of unread input, or None."""
        return self.grounds.withheld if self.grounds else None

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The types of the puzzle's extra rules, such as "diagonals"."""
        return tuple(self.grounds.puzzle.further_rules()) if self.grounds else ()

    def with_grounds(self, puzzle: Subject) -> Self:
        """Return this answer with the puzzle's extra rules and unread input attached.

        If the verdict must be withheld, the findings go too: each field is reset to its value in
        `withheld_fields`, or else to its default.
        """
        if self.grounds:  # a verb that changed the rules has stated them already
            return self
        if is_in_doubt(puzzle) and self.verdict in (Verdict.MULTIPLE, Verdict.NONE):
            defaults = {f.name: f.default for f in fields(self) if f.default is not MISSING}
            grounds = _Grounds(puzzle, self.verdict)
            return replace(self, **defaults | self.withheld_fields() | {"grounds": grounds})
        is_plain = not (puzzle.unread or puzzle.further_rules())
        return self if is_plain else replace(self, grounds=_Grounds(puzzle))

    def withheld_fields(self) -> dict[str, Any]:
        """Return the field values that mean "nothing is known", for a withheld answer.

        A subclass overrides this if it has a finding with no default, such as `solutions`.
        """
        return {"verdict": Verdict.UNKNOWN}

    def verdict_sentences(self) -> Iterator[str]:
        """Yield the verdict as a sentence, and then its grounds."""
        if self.verdict_as_read and "doubtful" in unread_json(self.unread):
            yield _("Unknown: part of the image could not be read for sure.")
        elif self.verdict_as_read:
            yield _("Unknown: part of the input was not read, and it may be a rule.")
        else:
            yield self.verdict.sentence()
        yield from self.grounds_sentences()

    def grounds_sentences(self) -> Iterator[str]:
        """Yield sentences on the unread input, the withheld verdict and the extra rules."""
        if self.unread:
            yield unread_sentence(self.unread)
        if self.verdict_as_read is Verdict.MULTIPLE:
            yield _("The rules that were read give multiple solutions.")
        elif self.verdict_as_read:
            yield _("The rules that were read give none: no solution.")
        if self.grounds and (rules := self.grounds.puzzle.further_rules()):
            yield _("This rests on {rules}.").format(rules=listed(rules.values()))

    def grounds_json(self) -> Record:
        """Return those of `rests_on`, `unread`, `doubtful` and `verdict_as_read` with a value."""
        if not self.grounds:
            return {}
        found = {"rests_on": self.rests_on, **unread_json(self.unread)}
        found["verdict_as_read"] = self.verdict_as_read
        return {name: value for name, value in found.items() if value}
