"""A full square, with its magic properties."""

from collections.abc import Iterator
from functools import cached_property

from loshu.core.stored import Record
from loshu.grid import square
from loshu.magic.properties import Properties, properties_of


class Square(square.Square):
    """A full square of whole numbers, from lists or an array. It need not be magic.

    >>> from loshu import magic
    >>> magic.Square([[8, 1, 6], [3, 5, 7], [4, 9, 2]]).properties.names
    ('normal', 'magic', 'associative')
    """

    family = "magic"

    @cached_property
    def properties(self) -> Properties:
        return properties_of(self.array)

    def sentences(self) -> Iterator[str]:
        yield self.properties.headline()
        yield from self.properties.special_kinds()

    def to_json(self) -> Record:
        found = self.properties
        # Not `sum`, which a stored puzzle has as a rule.
        constant = found.sum if "magic" in found else None
        return super().to_json() | {"properties": found.names, "sum": constant}
