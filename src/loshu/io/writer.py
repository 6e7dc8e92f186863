"""A format that can be written."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Generic, TypeVar

from loshu.core.errors import LoshuError, UnsupportedError
from loshu.core.frozen import frozen
from loshu.core.messages import _

T = TypeVar("T")
Whole = TypeVar("Whole")


@frozen()
class Writer(Generic[T]):
    """A format that can be written.

    A file is `head` of the first item, then the items with `between` between them, then `tail`.
    Unless `many`, it holds only one item. With `shares_head`, the head speaks of every item, so it
    keeps just the lines that all their heads have.
    """

    names: tuple[str, ...]  # its own, then other names and extensions that mean it
    write: Callable[[T], str]
    holds: frozenset[str] = frozenset()  # what it has room for, beyond a plain puzzle's clues
    head: Callable[[T], str] = lambda first: ""
    between: str = ""
    tail: str = ""
    many: bool = True
    shares_head: bool = False

    @property
    def name(self) -> str:
        return self.names[0]

    def of(self, part: Callable[[Whole], T]) -> "Writer[Whole]":
        """Return the same format for larger values, from which `part` takes the item to write."""
        own: Any = {
            "write": lambda whole: self.write(part(whole)),
            "head": lambda whole: self.head(part(whole)),
        }
        return Writer(**vars(self) | own)

    def document(self, items: Sequence[T]) -> str:
        """Return the text of a whole file."""
        if len(items) > 1 and not self.many:
            raise too_many(self.name)
        if not items:
            return ""
        heads = (self.head(item).encode() for item in (items if self.shares_head else items[:1]))
        head = reduce(common_lines, heads).decode()
        return head + self.between.join(map(self.write, items)) + self.tail


def common_lines(text: bytes, other: bytes) -> bytes:
    kept = other.splitlines(keepends=True)
    return b"".join(line for line in text.splitlines(keepends=True) if line in kept)


def too_many(format: str) -> LoshuError:
    cause = _("a file in the {format} format holds only one puzzle")
    return UnsupportedError(cause.format(format=format))


def no_room_for(rule: str, writer: Writer[Any]) -> LoshuError:
    cause = _("the {format} format can't hold the rule {type}; use json")
    return UnsupportedError(cause.format(format=writer.name, type=repr(rule)))
