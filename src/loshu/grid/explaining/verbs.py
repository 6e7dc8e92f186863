"""The commands that explain and rate a Sudoku or a Latin square."""

from collections.abc import Iterator
from dataclasses import replace

from loshu.core.messages import _
from loshu.grid.explaining.hinting import Hint
from loshu.grid.explaining.techniques import TECHNIQUES
from loshu.grid.puzzle import P
from loshu.verbs import teaching
from loshu.verbs.family import Family
from loshu.verbs.verb import Verb


def verbs(family: Family[P]) -> Iterator[Verb]:
    explain, hint, rate, techniques = teaching.verbs(family, TECHNIQUES)
    yield explain
    yield replace(hint, display=replace(hint.display, advice=_advice_on_marks))
    yield from (rate, techniques)


def _advice_on_marks(hint: Hint[P]) -> str:
    """Advise a player without pencil marks, if the hint only removes candidates."""
    if hint.steps and not hint.puzzle.candidates and not any(step.place for step in hint.steps):
        return _("Keep this in pencil marks, or let --onward go on to a filled cell.")
    return ""
