"""One deduction. It is data, and its sentences and its picture are made from that."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from loshu.core.cell import Cell
from loshu.core.stored import Record
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene


class Candidate(NamedTuple):
    """A value in a cell."""

    cell: Cell
    value: int

    def to_json(self) -> Record:
        return {"cell": str(self.cell), "value": self.value}


def records(candidates: Iterable[Candidate]) -> list[Record]:
    return [candidate.to_json() for candidate in candidates]


@dataclass(frozen=True, kw_only=True)
class Step(Drawable):
    """It prints as its sentences, and draws itself in a notebook."""

    technique: str  # a stable id
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    assumes_unique: bool = False

    @property
    @abstractmethod
    def name(self) -> str:
        """The technique's, as players know it."""

    @property
    @abstractmethod
    def where(self) -> str:
        """A sentence that says where to look, and gives nothing else away."""

    @abstractmethod
    def sentences(self) -> Iterator[str]:
        """Paragraphs. Those that rest on an assumption are indented by two spaces for each."""

    @property
    @abstractmethod
    def premises(self) -> list[Record]:
        """All that a checker needs, beside the position, to confirm the step."""

    @abstractmethod
    def scenes(self) -> tuple[Scene, ...]:
        """The position, with the premises and the result marked."""

    @abstractmethod
    def glance(self) -> Scene:
        """The position, with only the place to look marked."""

    @property
    def text(self) -> str:
        return "\n".join(self.sentences())

    def __str__(self) -> str:
        return f"{self.name}. {self.text}"

    def figure(self) -> Figure:
        return Figure(self.scenes(), self.name, tuple(self.sentences()))

    def to_json(self) -> Record:
        return {
            "technique": self.technique,
            "name": self.name,
            "where": self.where,
            "text": self.text,
            "premises": self.premises,
            "assumes_unique": self.assumes_unique,
            "place": records(self.place),
            "remove": records(self.remove),
        }
