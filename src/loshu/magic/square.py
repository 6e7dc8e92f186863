"""A full square that knows how magic it is."""

from collections.abc import Iterator
from functools import cached_property

from loshu.core.stored import Record
from loshu.grid import square
from loshu.magic.properties import Properties, properties_of


class Square(square.Square):
    """`Square(rows)`, from lists or an array. It need not be magic."""

    family = "magic"

    @cached_property
    def properties(self) -> Properties:
        return properties_of(self.array)

    def sentences(self) -> Iterator[str]:
        yield self.properties.headline()
        yield from self.properties.distinctions()

    def to_json(self) -> Record:
        found = self.properties
        # Not `sum`, which a stored puzzle has as a rule.
        constant = found.sum if "magic" in found else None
        return super().to_json() | {"properties": found.names, "sum": constant}
