"""The local executor. It uses threads, since the kernels and engines release the GIL."""

import contextvars
import os
import queue
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import TypeVar

from loshu.core.deadline import watching
from loshu.core.errors import IllegalError
from loshu.core.limits import MAX_JOBS
from loshu.jobs.shard import Shard

T = TypeVar("T")
R = TypeVar("R")

SHARDS_AHEAD = 4  # for each worker: enough to even out hard shards, and it bounds the memory
_WAKE_SECONDS = 0.1  # Windows delivers Ctrl-C only between waits


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_JOBS)


def run_shards(
    work: Callable[[Shard[T]], R], shards: Iterable[Shard[T]], jobs: int | None = None
) -> Generator[R, None, None]:
    """Each shard's result, in order, on `jobs` threads (by default, one a core).

    Shards are drawn only a little ahead of the results. Closing the generator cancels the work.
    """
    jobs = available_cores() if jobs is None else jobs
    if not 1 <= jobs <= MAX_JOBS:
        raise IllegalError(f"jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if jobs == 1:
        return (work(shard) for shard in shards)
    return _in_threads(work, shards, jobs)


def _in_threads(
    work: Callable[[Shard[T]], R], shards: Iterable[Shard[T]], jobs: int
) -> Generator[R, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    cancel = threading.Event()
    with watching(cancel=cancel):
        context = contextvars.copy_context()
    pool = ThreadPoolExecutor(jobs, thread_name_prefix="loshu")
    pending: queue.Queue[Future[R] | BaseException | None] = queue.Queue(SHARDS_AHEAD * jobs)

    def offer(item: Future[R] | BaseException | None) -> bool:
        while not cancel.is_set():
            with suppress(queue.Full):
                pending.put(item, timeout=_WAKE_SECONDS)
                return True
        return False

    def feed() -> None:
        try:
            for shard in shards:
                if not offer(pool.submit(context.copy().run, work, shard)):
                    return
            offer(None)
        except BaseException as error:
            offer(error)

    # The feeder has its own thread, so that results flow while a pipe keeps it waiting.
    threading.Thread(target=context.copy().run, args=[feed], daemon=True).start()
    try:
        while True:
            try:
                item = pending.get(timeout=_WAKE_SECONDS)
            except queue.Empty:
                continue
            if item is None:
                return
            if isinstance(item, BaseException):
                raise item
            while not item.done():
                wait([item], _WAKE_SECONDS)
            yield item.result()
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
