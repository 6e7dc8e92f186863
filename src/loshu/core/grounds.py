"""What a verdict rests on, and why it is withheld when part of the input was not read.

Whatever was not read may be a rule. So `unique` stands, but `multiple` and `none` may be the
verdicts of another puzzle than the one that was meant, and they become `unknown`.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar

from loshu.core.messages import _, listed
from loshu.core.stored import Ignored, Record
from loshu.core.verdict import Verdict

P = TypeVar("P")


class Subject(Protocol):
    @property
    def unread(self) -> tuple[str, ...]: ...

    def further_rules(self) -> dict[str, str]:
        """Each rule that a plain puzzle of its family lacks: its type, and a phrase for it."""


def with_unread(puzzle: P, unread: Sequence[str], ignored: bool = False) -> P:
    """A copy with these unread parts. It spares a large puzzle the checks of `replace`."""
    vars(changed := copy(puzzle))["unread"] = (Ignored if ignored else tuple)(dict.fromkeys(unread))
    return changed


def is_in_doubt(puzzle: Subject) -> bool:
    """Whether a verdict of `multiple` or `none` would be withheld."""
    return bool(puzzle.unread) and not isinstance(puzzle.unread, Ignored)


def unread_sentence(unread: Sequence[str]) -> str:
    return _("Not read: {parts}.").format(parts="; ".join(unread))


class _Grounds(NamedTuple):
    puzzle: Subject
    withheld: Verdict | None = None


@dataclass(frozen=True, kw_only=True)
class Grounded:
    """An answer with a verdict. A plain puzzle that was read whole has no `grounds` to state."""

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
        """What the rules that were read give, where the verdict is withheld."""
        return self.grounds.withheld if self.grounds else None

    @property
    def rests_on(self) -> tuple[str, ...]:
        """The types of the rules beyond those of a plain puzzle."""
        return tuple(self.grounds.puzzle.further_rules()) if self.grounds else ()

    def about(self, puzzle: Subject) -> Self:
        """This answer with the puzzle's grounds or, if its verdict is withheld, a blank one."""
        if self.grounds:  # a verb that changed the rules has stated them already
            return self
        if is_in_doubt(puzzle) and self.verdict in (Verdict.MULTIPLE, Verdict.NONE):
            defaults = {f.name: f.default for f in fields(self) if f.default is not MISSING}
            grounds = _Grounds(puzzle, self.verdict)
            return replace(self, **defaults | self.blank() | {"grounds": grounds})
        is_plain = not (puzzle.unread or puzzle.further_rules())
        return self if is_plain else replace(self, grounds=_Grounds(puzzle))

    def blank(self) -> dict[str, Any]:
        """The fields of a withheld answer, where they are not the defaults."""
        return {"verdict": Verdict.UNKNOWN}

    def verdict_sentences(self) -> Iterator[str]:
        if self.verdict_as_read:
            yield _("Unknown: part of the input was not read, and it may be a rule.")
        else:
            yield self.verdict.sentence()
        yield from self.grounds_sentences()

    def grounds_sentences(self) -> Iterator[str]:
        if self.unread:
            yield unread_sentence(self.unread)
        if self.verdict_as_read is Verdict.MULTIPLE:
            yield _("The rules that were read give multiple solutions.")
        elif self.verdict_as_read:
            yield _("The rules that were read give none: no solution.")
        if self.grounds and (rules := self.grounds.puzzle.further_rules()):
            yield _("This rests on {rules}.").format(rules=listed(rules.values()))

    def grounds_json(self) -> Record:
        names = ("rests_on", "unread", "verdict_as_read") if self.grounds else ()
        return {name: value for name in names if (value := getattr(self, name))}
