"""What the cards on a cover show. None shows an answer of the book."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from loshu.book.diagrams import Diagram, diagrams_of
from loshu.book.entries import Entry
from loshu.core.errors import LoshuError

_SMALL_SIZES = 6, 4


class Sample(NamedTuple):
    diagram: Diagram
    others: Iterable[Diagram]  # for a card on which its type would be too small to print


def samples_of(entries: Sequence[Entry]) -> list[Sample]:
    """Return a sample of each kind of puzzle, and then more of the first kinds."""
    kinds: dict[object, list[Entry]] = {}
    for entry in entries:
        kinds.setdefault((entry.kind, entry.kind.pages.variant(entry.puzzle)), []).append(entry)
    groups = [[*_posters(own), *map(_unsolved, own[:3])] for own in kinds.values()]
    first, *varied = (own[0] for own in groups)
    # A picture catches the eye. After that come those that are legible if small.
    varied.sort(
        key=lambda s: not s.diagram.is_picture and s.diagram.least_cell * s.diagram.scene.width
    )
    return [first, *varied, *(each for own in groups for each in own[1:])]


def _posters(entries: Sequence[Entry]) -> Iterator[Sample]:
    """Yield the family's own solved pictures that the book lacks, with clues and without."""
    kind, answers = entries[0].kind, {entry.solution for entry in entries}
    for poster in map(kind.family.formats.parse, kind.pages.posters) if kind.family else ():
        if poster.solution and poster.solution not in answers:
            played = poster.changed(entries=[[v or None for v in row] for row in poster.solution])
            with_clues, alone = diagrams_of(kind.pages, played, poster.solution)
            yield Sample(with_clues, [alone])


def _unsolved(entry: Entry) -> Sample:
    return Sample(diagrams_of(entry.kind.pages, entry.puzzle, entry.solution)[0], _smaller(entry))


def _smaller(entry: Entry) -> Iterator[Diagram]:
    """Yield small new puzzles of the same variant, if it can be generated."""
    pages = entry.kind.pages
    for size in _SMALL_SIZES:
        with suppress(LoshuError):
            if variant := pages.options_like(entry.puzzle).get("variant"):
                for made in entry.kind.generate(size=size, variant=variant, seed=1):
                    yield diagrams_of(pages, made.puzzle, made.puzzle.solution)[0]
