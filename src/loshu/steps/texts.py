"""What a lesson says about a technique. Each family keeps a table of these, by id."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from loshu.core.messages import _


class Texts(NamedTuple):
    idea: str = ""  # one sentence, which a walk-through gives when the technique first appears
    definition: str = ""  # what to look for, and what to do then
    why: str = ""  # why that is sound


TextTable = Mapping[str, Callable[[], Texts]]
"""A key has the ids that share the texts, with spaces between. The function translates them."""


def texts_in(table: TextTable, id: str) -> Texts:
    """Return a technique's texts, which are empty if the table has no row for it."""
    return next((texts() for ids, texts in table.items() if id in ids.split()), Texts())


def refutation(*definition: str) -> Texts:
    """Return the texts of a technique that refutes an assumption, given its own sentences."""
    return Texts(
        _("An assumption that leads to something impossible is false."),
        " ".join(definition),
        _(
            "Every link is forced by the rules. If the assumption were right, the solution "
            "would contain the contradiction, and no solution does."
        ),
    )


def nesting() -> str:
    return _(
        "When nothing more follows, make a second assumption inside the first, and refute "
        "that in the same way."
    )


def one_of_the_ways() -> str:
    return _(
        "The solution uses one of the ways that are left. So whatever holds in all of them "
        "holds in the solution."
    )
