"""Long jobs, which can run on a cluster and resume from a journal.

A job is all that happens inside one `running` block. It has stages: each applies one function to a
sequence of payloads, and each payload is one shard.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from loshu.core.chance import seed_or_random
from loshu.core.deadline import Deadline, Renewable
from loshu.core.frozen import frozen
from loshu.core.messages import in_this_language
from loshu.jobs.local import in_order, run_shards, threads_for

if TYPE_CHECKING:
    from loshu.jobs.cluster import Cluster
    from loshu.jobs.journal import Journal

T = TypeVar("T")
R = TypeVar("R")

_GRACE = 0.5  # seconds
_LEAST_CLUSTER_THREADS = 8  # shards are queued for this many, since workers may yet join

Work = Callable[[T, Deadline], R]
"""Returns plain data for a payload, or raises OutOfTime. `partial` binds all its other inputs."""
LookUp = Callable[[int, Any], tuple[list[R], Callable[[R], None]]]
"""`Journal.look_up`, for one stage."""


@frozen()
class Job:
    cluster: Cluster | None = None
    journal: Journal | None = None


_job: ContextVar[Job | None] = ContextVar("job", default=None)


@contextmanager
def running(
    *, scheduler: str | None = None, resume: str | os.PathLike[str] | None = None
) -> Iterator[Job]:
    """Run the long jobs inside the block on a cluster, or with a journal, or both.

    `scheduler` is the address of a Dask scheduler. `resume` is the path of a journal, which keeps
    each piece of work as it finishes. A later run that makes the same calls in the same order takes
    those pieces from the journal, and computes only the rest.

    >>> import pathlib, tempfile
    >>> import loshu
    >>> from loshu import magic
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     with loshu.running(resume=pathlib.Path(folder, "census.journal")):
    ...         census = magic.census(3)
    >>> census.to_json() == magic.census(3).to_json()
    True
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


def has_cluster_or_journal() -> bool:
    """Return True inside a job with a cluster or a journal, where small shards are costly."""
    return _job.get() is not None


def lasting_seed(seed: int | None, derive: Callable[[int], int] = int) -> int:
    """Return `seed`, or else a random one that stays the same when the job is resumed.

    `derive` gives the seed from the number that is drawn, which a journal keeps.
    """
    if (job := _job.get()) and (journal := job.journal):
        return seed_or_random(seed, lambda drawn: derive(int(journal.setting("seed", str(drawn)))))
    return seed_or_random(seed, derive)


def lasting_default(option: str, value: str, *, formerly: str) -> str:
    """Return an option's default: `value`, or `formerly` if the job's journal is older than it."""
    if (job := _job.get()) and (journal := job.journal):
        return journal.setting(f"default {option}", formerly if journal.is_resumed else value)
    return value


def each_result(
    name: str,
    work: Work[T, R],
    payloads: Sequence[T],
    jobs: int | None,
    deadline: Deadline,
    percents: tuple[int, int] = (0, 100),
) -> Generator[R, None, None]:
    """Do as `run_stage`, and report progress from the first of `percents` to the second."""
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
    """Yield each payload's result, in order. Journals know a stage by `name`, so that must stay.

    A result that is not final, because more time could change it, is not kept in the journal.
    Work that `is_python` for the most part runs in helper processes, in place of threads. Its
    deadline must be renewable.
    """
    job, threads = _job.get() or Job(), threads_for(jobs)
    run: Callable[[T, float], R] = partial(_run_shard, work)
    look_up: LookUp[R] = _no_journal
    if job.journal:
        look_up = partial(job.journal.look_up, job.journal.stage(name, work), is_final)

    def here(item: tuple[int, T]) -> R:
        known, record = look_up(*item)
        if known:
            return known[0]
        seconds = deadline.remaining() if threads == 1 else _allowance(deadline)
        record(result := run(item[1], seconds))
        return result

    # At a fixed deadline each shard stops by itself and may return a partial result, so keep
    # waiting for it. A renewable deadline limits the wait itself.
    check = deadline.check if isinstance(deadline, Renewable) else deadline.poll
    if job.cluster:
        yield from _on_cluster(job.cluster, look_up, in_this_language(run), payloads, deadline)
    elif is_python:
        yield from _in_helpers(look_up, run, payloads, threads, deadline)
    else:
        yield from run_shards(here, enumerate(payloads), threads, check)


def _in_helpers(
    look_up: LookUp[R],
    run: Callable[[T, float], R],
    payloads: Iterable[T],
    jobs: int,
    deadline: Deadline,
) -> Generator[R, None, None]:
    from loshu.jobs.sharing import run_with_helpers

    recorders: deque[Callable[[R], None] | None] = deque()

    def items() -> Iterator[tuple[list[R], T, float]]:
        for number, payload in enumerate(payloads):
            known, record = look_up(number, payload)
            recorders.append(None if known else record)
            yield known, payload, deadline.remaining() if jobs == 1 else _allowance(deadline)

    work = partial(_unless_known, run)
    with closing(run_with_helpers(work, items(), jobs, deadline.check)) as results:
        for result in results:
            if record := recorders.popleft():
                record(result)
            yield result


def _unless_known(run: Callable[[T, float], R], item: tuple[list[R], T, float]) -> R:
    known, payload, seconds = item
    return known[0] if known else run(payload, seconds)


def _no_journal(shard: int, payload: object) -> tuple[list[Any], Callable[[Any], None]]:
    return [], lambda result: None


def _allowance(deadline: Deadline) -> float:
    """Return the seconds for a shard that runs ahead, while others may renew the deadline."""
    return deadline.seconds if isinstance(deadline, Renewable) else deadline.remaining()


def _run_shard(work: Work[T, R], payload: T, seconds: float) -> R:
    """Run one shard. Stages inside it are not the job's, since their order is not fixed."""
    token = _job.set(None)
    try:
        deadline = Deadline(seconds).without_progress()
        deadline.check()
        return work(payload, deadline)
    finally:
        _job.reset(token)


def _on_cluster(
    cluster: Cluster,
    look_up: LookUp[R],
    run: Callable[[T, float], R],
    payloads: Iterable[T],
    deadline: Deadline,
) -> Generator[R, None, None]:
    from concurrent.futures import Future

    # At a fixed deadline a running shard stops by itself and may return a partial result, so wait a
    # little longer. The wait must still end, since a queued shard's clock has not even started.
    late = deadline if isinstance(deadline, Renewable) else Deadline(deadline.remaining() + _GRACE)

    def check() -> None:
        cluster.check()
        late.check()

    def submit(item: tuple[int, T]) -> Future[R]:
        known, record = look_up(*item)
        recorded: Future[R] = Future()

        def arrive(done: Future[R]) -> None:
            """Record a result at once, whichever shards before it are still out."""
            try:
                record(done.result())
                recorded.set_result(done.result())
            except BaseException as error:
                recorded.set_exception(error)

        if known:
            recorded.set_result(known[0])
        else:
            send(partial(run, item[1], _allowance(deadline))).add_done_callback(arrive)
        return recorded

    with cluster.sender() as send:
        width = max(cluster.threads(), _LEAST_CLUSTER_THREADS)
        yield from in_order(submit, enumerate(payloads), width, check)
