"""`check --duplicates`: each report also names the first earlier puzzle that is equivalent."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from loshu.core.errors import LoshuError
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.io.puzzle import P
from loshu.io.records import Item
from loshu.verbs.verb import Display

OPTION = Option("", "Also find puzzles that are equivalent to an earlier one.", name="duplicates")


class Identified(NamedTuple):
    """A puzzle or its report, with the id that equivalent puzzles share."""

    result: Any  # the puzzle, and later its report
    id: str
    first: int | None  # the index of the first puzzle with this id, unless it is this one

    @property
    def ok(self) -> bool:
        return self.result.ok and not self.first

    def fields(self) -> dict[str, object]:
        return {"id": self.id, "duplicate_of": self.first}

    def sentence(self) -> str:
        text = _("Duplicate: it is equivalent to puzzle {index}.")
        return text.format(index=self.first) if self.first else ""


def with_ids(items: Iterable[Item[P]], id_of: Callable[[P], str]) -> Iterator[Item[Identified]]:
    """Attach an id to each puzzle."""
    firsts: dict[str, int] = {}
    for index, (file, line, puzzle) in enumerate(items, 1):
        if isinstance(puzzle, LoshuError):
            yield file, line, puzzle
            continue
        first = firsts.setdefault(id := id_of(puzzle), index)
        yield file, line, Identified(puzzle, id, first if first < index else None)


def check_for(check: Callable[[Any], object]) -> Callable[[Identified], Identified]:
    """Adapt `check` to puzzles with ids."""
    return lambda item: item._replace(result=check(item.result))


def display_for(own: Any) -> Display[Identified]:
    """Extend the Display of `check`, so that each format also states the duplicate."""
    return Display[Identified](
        json=lambda item: own.json(item.result) | item.fields(),
        figure=lambda item: own.figure(item.result),
        line=lambda item: f"{own.line(item.result)} {item.sentence()}".rstrip(),
        columns=lambda puzzle, item: own.columns(puzzle.result, item.result) | item.fields(),
        advice=lambda item: f"{own.advice(item.result)} {item.sentence()}".strip(),
    )
