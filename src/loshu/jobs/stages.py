"""Long jobs. Inside `running`, each stage's shards go to the cluster and through the journal."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from loshu.core.chance import settled
from loshu.core.deadline import Deadline, Renewable
from loshu.jobs.local import in_order, in_threads, threads_for, with_helpers

if TYPE_CHECKING:
    from concurrent.futures import Future

    from loshu.jobs.cluster import Cluster
    from loshu.jobs.journal import Journal

T = TypeVar("T")
R = TypeVar("R")

_GRACE = 0.5  # seconds

Work = Callable[[T, Deadline], R]
"""It gives plain data, or raises OutOfTime. All that it depends on is bound by `partial`."""


@dataclass(frozen=True)
class Job:
    cluster: Cluster | None = None
    journal: Journal | None = None
    stages: Iterator[int] = field(default_factory=count)


_job: ContextVar[Job | None] = ContextVar("job", default=None)


@contextmanager
def running(
    *, scheduler: str | None = None, resume: str | os.PathLike[str] | None = None
) -> Iterator[Job]:
    """Runs the long jobs inside on the Dask cluster at `scheduler`, or with a journal, or both.

    With the same calls in the same order, a later run takes finished shards from the journal.
    """
    with ExitStack() as stack:
        journal = cluster = None
        if resume is not None:
            from loshu.jobs.journal import Journal

            journal = stack.enter_context(closing(Journal(resume)))
        if scheduler is not None:
            from loshu.jobs.cluster import Cluster

            cluster = stack.enter_context(closing(Cluster(scheduler)))
        job = Job(cluster, journal)
        stack.callback(_job.reset, _job.set(job if journal or cluster else None))
        yield job


def is_long() -> bool:
    """Whether each shard has a cost of its own, so that small pieces of work should go together."""
    return _job.get() is not None


def lasting_seed(seed: int | None, derive: Callable[[int], int] = int) -> int:
    """A job without a seed must still draw the same numbers when it is resumed.

    `derive` gives the seed from the number that is drawn, which a journal keeps.
    """
    if (job := _job.get()) and (journal := job.journal):
        return settled(seed, lambda drawn: derive(int(journal.setting("seed", str(drawn)))))
    return settled(seed, derive)


def each_result(
    name: str,
    work: Work[T, R],
    payloads: Sequence[T],
    jobs: int | None,
    deadline: Deadline,
    percents: tuple[int, int] = (0, 100),
) -> Generator[R, None, None]:
    """`run_stage`, with progress that goes from the first of `percents` to the second."""
    start, end = percents
    with closing(run_stage(name, work, payloads, jobs, deadline)) as results:
        for done, result in enumerate(results, 1):
            yield result
            deadline.poll(start + (end - start) * done // len(payloads))


def run_stage(
    name: str,
    work: Work[T, R],
    payloads: Iterable[T],
    jobs: int | None,
    deadline: Deadline,
    is_final: Callable[[R], bool] = lambda result: True,
    *,
    is_python: bool = False,
) -> Generator[R, None, None]:
    """Each payload's result, in order. Journals know a stage by its `name`, so that must stay.

    A result that is not final, because more time could change it, is not kept in the journal.
    Work that `is_python` for the most part goes from the threads to helper processes.
    """
    job, threads = _job.get() or Job(), threads_for(jobs)
    memory = _Memory(job, name, work, is_final)
    alone: Callable[[T, float], R] = partial(_alone, work)

    def here(item: tuple[int, T]) -> R:
        known, keep = memory.of(*item)
        seconds = deadline.remaining() if threads == 1 else _allowance(deadline)
        return known[0] if known else keep(alone(item[1], seconds))

    if job.cluster:
        yield from _on_cluster(job.cluster, memory, work, payloads, deadline)
    elif threads == 1:
        yield from map(here, enumerate(payloads))
    else:
        # With a fixed deadline the shards stop themselves, and may have a part to give.
        check = deadline.check if isinstance(deadline, Renewable) else deadline.poll
        with with_helpers(alone, threads if is_python else 1) as alone:
            yield from in_threads(here, enumerate(payloads), threads, check)


def _allowance(deadline: Deadline) -> float:
    """For a shard that runs ahead, while earlier ones may yet renew the deadline."""
    return deadline.seconds if isinstance(deadline, Renewable) else deadline.remaining()


def _alone(work: Work[T, R], payload: T, seconds: float) -> R:
    """A stage inside a shard is no stage of the job: the order of those is not fixed."""
    token = _job.set(None)
    try:
        deadline = Deadline(seconds).without_progress()
        deadline.check()
        return work(payload, deadline)
    finally:
        _job.reset(token)


class _Memory:
    """One stage's part of the journal, if there is one."""

    def __init__(self, job: Job, name: str, work: object, is_final: Callable[[Any], bool]) -> None:
        self._journal, self._is_final = job.journal, is_final
        if self._journal:
            from loshu.jobs.journal import FIRST
            from loshu.jobs.plain import fingerprint

            # Later stages can't be told by their order, since a timeout may skip some.
            self._fingerprint, self._stage = fingerprint, f"{name} {fingerprint(work)}"
            if not next(job.stages):
                self._journal.require("first stage", self._stage, "its options or its input differ")
                self._stage = FIRST

    def of(self, shard: int, payload: object) -> tuple[list[Any], Callable[[R], R]]:
        """The result in a list if it is known, and else a function that keeps it."""
        if not (journal := self._journal):
            return [], lambda result: result
        key = self._stage, shard, self._fingerprint(payload)

        def keep(result: R) -> R:
            if self._is_final(result):
                journal.record(*key, result)
            return result

        return journal.recall(*key), keep


def _on_cluster(
    cluster: Cluster, memory: _Memory, work: Work[T, R], payloads: Iterable[T], deadline: Deadline
) -> Generator[R, None, None]:
    from concurrent.futures import Future

    from loshu.jobs.cluster import sealed

    # Shards stop themselves, and may have a part to give. Those that still queue can't.
    late = deadline if isinstance(deadline, Renewable) else Deadline(deadline.remaining() + _GRACE)

    def check() -> None:
        cluster.check()
        late.check()

    def submit(item: tuple[int, T]) -> Future[R]:
        known, keep = memory.of(*item)
        kept: Future[R] = Future()
        if known:
            kept.set_result(known[0])
        else:
            shard = partial(_alone, work, item[1], _allowance(deadline))
            executor.submit(sealed(shard)).add_done_callback(partial(_pass_on, keep, kept))
        return kept

    with cluster.faults():
        executor = cluster.executor()
        try:
            yield from in_order(submit, enumerate(payloads), cluster.width(), check)
        finally:
            executor.shutdown(wait=False)


def _pass_on(keep: Callable[[R], R], kept: Future[R], done: Future[R]) -> None:
    """A result goes into the journal as it arrives, whichever shards before it are still out."""
    try:
        kept.set_result(keep(done.result()))
    except BaseException as error:
        kept.set_exception(error)
