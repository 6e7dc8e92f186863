"""`check --duplicates`: each report also says which earlier puzzle is the same one in disguise."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Generic, NamedTuple

from loshu.cli.inputs import Item
from loshu.cli.options import option
from loshu.cli.status import Status, worst
from loshu.cli.verb import P, Verb
from loshu.core.errors import LoshuError
from loshu.core.messages import _

Duplicates = Annotated[
    bool, option("--duplicates", help="Also find puzzles that are equivalent to an earlier one.")
]


class Known(NamedTuple, Generic[P]):
    value: P  # the puzzle, and later its report
    id: str
    first: int | None  # the index of the earliest with that id, if it is another

    def fields(self) -> dict[str, object]:
        return {"id": self.id, "duplicate_of": self.first}

    def sentences(self) -> list[str]:
        text = _("Duplicate: it is equivalent to puzzle {index}.")
        return [text.format(index=self.first)] if self.first else []


def identified(items: Iterable[Item[P]], id_of: Callable[[P], str]) -> Iterator[Item[Any]]:
    firsts: dict[str, int] = {}
    for index, (file, line, puzzle) in enumerate(items, 1):
        if isinstance(puzzle, LoshuError):
            yield file, line, puzzle
            continue
        first = firsts.setdefault(id := id_of(puzzle), index)
        yield file, line, Known(puzzle, id, first if first < index else None)


def reporting(verb: Verb[Any, Any]) -> Verb[Any, Known[Any]]:
    """The verb, for what `identified` gives."""
    figure, line, columns = verb.figure, verb.line, verb.columns
    assert columns
    assert figure
    assert line

    def with_note(known: Known[Any]) -> Any:
        drawn = figure(known.value)
        return replace(drawn, notes=(*drawn.notes, *known.sentences()))

    return Verb(
        lambda known: known._replace(value=verb.work(known.value)),
        lambda known: verb.json(known.value) | known.fields(),
        with_note,
        lambda known: " ".join([line(known.value), *known.sentences()]),
        columns=lambda puzzle, known: columns(puzzle.value, known.value) | known.fields(),
        verdict=lambda known: verb.verdict(known.value),
        grounded=lambda known: known.value,
        status=lambda known: worst([verb.status(known.value), Status(bool(known.first))]),
        single=verb.single,
    )
