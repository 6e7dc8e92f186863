"""A job is a sequence of shards, cut without regard to the number of workers."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Shard(NamedTuple, Generic[T]):
    start: int  # how many of the job's items come before it
    size: int
    payload: T


def shards_of(payloads: Iterable[T], size: Callable[[T], int]) -> Iterator[Shard[T]]:
    start = 0
    for payload in payloads:
        shard = Shard(start, size(payload), payload)
        yield shard
        start += shard.size
