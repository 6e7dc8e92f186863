"""`check --duplicates`: each report also says which earlier puzzle is the same one in disguise."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from loshu.core.errors import LoshuError
from loshu.core.messages import _
from loshu.core.options import Option
from loshu.io.puzzle import P
from loshu.io.records import Item
from loshu.verbs.verb import Display

OPTION = Option("", "Also find puzzles that are equivalent to an earlier one.", name="duplicates")


class Known(NamedTuple):
    result: Any  # the puzzle, and later its report
    id: str
    first: int | None  # the index of the earliest with that id, if it is another

    @property
    def ok(self) -> bool:
        return self.result.ok and not self.first

    def fields(self) -> dict[str, object]:
        return {"id": self.id, "duplicate_of": self.first}

    def sentence(self) -> str:
        text = _("Duplicate: it is equivalent to puzzle {index}.")
        return text.format(index=self.first) if self.first else ""


def marking(
    check: Callable[[P], object], items: Iterable[Item[P]], id_of: Callable[[P], str]
) -> tuple[Callable[[Known], Known], Iterator[Item[Known]]]:
    """Return the work and the items again, with each puzzle's id and its first twin."""

    def identified() -> Iterator[Item[Known]]:
        firsts: dict[str, int] = {}
        for index, (file, line, puzzle) in enumerate(items, 1):
            if isinstance(puzzle, LoshuError):
                yield file, line, puzzle
                continue
            first = firsts.setdefault(id := id_of(puzzle), index)
            yield file, line, Known(puzzle, id, first if first < index else None)

    return lambda known: known._replace(result=check(known.result)), identified()


def displaying(own: Any) -> Display[Known]:
    return Display[Known](
        json=lambda known: own.json(known.result) | known.fields(),
        figure=lambda known: own.figure(known.result),
        line=lambda known: f"{own.line(known.result)} {known.sentence()}".rstrip(),
        columns=lambda puzzle, known: own.columns(puzzle.result, known.result) | known.fields(),
        advice=lambda known: f"{own.advice(known.result)} {known.sentence()}".strip(),
    )
