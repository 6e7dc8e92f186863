"""What every rule states."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Self

from loshu.core.stored import Record
from loshu.grid.geometry import Unit


class Rule(ABC):
    type: ClassVar[str]

    def units(self, size: int) -> Iterable[Unit]:
        """The units that it adds. Raises IllegalError where it does not fit the size."""
        return ()

    @abstractmethod
    def phrase(self) -> str:
        """Its name in a sentence, after "This rests on"."""

    def to_json(self) -> Record:
        return {"type": self.type} | {key: v for key, v in vars(self).items() if v is not None}

    @classmethod
    @abstractmethod
    def from_json(cls, record: Record) -> Self: ...
