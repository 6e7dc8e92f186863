"""Running shards on this machine's threads. The kernels and engines release the GIL.

A shard is one piece of a job. Jobs are cut without regard to the number of workers, so that
results are the same for any number.
"""

from __future__ import annotations

import contextvars
import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from loshu.core.deadline import watching
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_JOBS
from loshu.core.messages import _

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
R = TypeVar("R")

_SHARDS_AHEAD = 4  # for each worker: enough to even out hard shards, and it bounds the memory
_WAKE_SECONDS = 0.1  # Windows delivers Ctrl-C only between waits


class Shard(NamedTuple, Generic[T]):
    """A piece of a job: `size` of its items, which `payload` holds or describes."""

    start: int  # how many of the job's items come before it
    size: int
    payload: T


def shards_of(payloads: Iterable[T], size: Callable[[T], int]) -> Iterator[Shard[T]]:
    """Wrap each payload in a shard that knows its place in the job."""
    start = 0
    for payload in payloads:
        shard = Shard(start, size(payload), payload)
        yield shard
        start += shard.size


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_JOBS)


def threads_for(jobs: int | None) -> int:
    """Return the number of threads that a `jobs` option asks for."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        cause = _("jobs must be from 1 to {most}, not {jobs}")
        raise IllegalError(cause.format(most=MAX_JOBS, jobs=jobs))
    return jobs or available_cores()


def run_shards(
    work: Callable[[T], R],
    shards: Iterable[T],
    jobs: int | None = None,
    check: Callable[[], None] = lambda: None,
) -> Generator[R, None, None]:
    """Yield each shard's result, in order, using `jobs` threads (by default, one a core).

    Shards are read only a little ahead of the results. Closing the generator cancels the work.
    `check` is called while a result is awaited, and may end the wait by raising.
    """
    if (jobs := threads_for(jobs)) == 1:
        yield from (work(shard) for shard in shards)
        return
    from concurrent.futures import ThreadPoolExecutor

    cancel = threading.Event()
    with watching(cancel=cancel):
        context = contextvars.copy_context()
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="loshu")

    def submit(shard: T) -> Future[R]:
        return pool.submit(context.copy().run, work, shard)

    try:
        yield from in_order(submit, shards, jobs, check)
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)


def in_order(
    submit: Callable[[T], Future[R]], items: Iterable[T], workers: int, check: Callable[[], None]
) -> Generator[R, None, None]:
    """Submit the items and yield their results in order. `check` may end a wait by raising."""
    import queue
    from concurrent.futures import wait

    ended, room = threading.Event(), threading.Semaphore(_SHARDS_AHEAD * workers)
    pending: queue.SimpleQueue[Future[R] | BaseException | None] = queue.SimpleQueue()

    def feed() -> None:
        try:
            for item in items:
                pending.put(submit(item))
                room.acquire()
                if ended.is_set():
                    return
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    # The feeder has its own thread, so that results flow while a pipe keeps it waiting.
    threading.Thread(target=contextvars.copy_context().run, args=[feed], daemon=True).start()
    try:
        while True:
            try:
                future = pending.get(timeout=_WAKE_SECONDS)
            except queue.Empty:
                continue
            if future is None:
                return
            if isinstance(future, BaseException):
                raise future
            room.release()
            while not future.done():
                check()
                wait([future], _WAKE_SECONDS)
            yield future.result()
    finally:
        ended.set()
        room.release()
