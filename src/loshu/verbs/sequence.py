"""The endless sequence of puzzles that a seed stands for, of which a batch is the start."""

import hashlib
import itertools
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime, Renewable
from loshu.core.numbers import require_whole
from loshu.jobs import has_cluster_or_journal, lasting_seed, run_stage
from loshu.jobs.local import threads_for

T = TypeVar("T")

PATIENCE_SECONDS = 60.0  # for each puzzle, so that no request can hang
_GROUP_SECONDS = 0.05
_MOST_REPEATS = 5_000  # in a row. The rarest 4×4 Sudoku comes once in some 300 tries.

Draft = tuple[Any, ...]
"""A puzzle as plain data, with its id first."""
Attempt = Callable[[tuple[int, int], Deadline], list[Draft]]
"""Takes a shard's number and its own seed, and gives the puzzles that those make, or none.

What it gives must depend on nothing else: not on time, nor on the order in which a solver searches.
"""


@dataclass(frozen=True)
class Drafts:
    """A pack of new puzzles, which are built only if they are asked for."""

    drafts: list[Draft]
    build: Callable[..., object]

    def __len__(self) -> int:
        return len(self.drafts)

    def __getitem__(self, index: int) -> Any:
        return self.build(*self.drafts[index])


class Stream(Iterator[T]):
    """The first `count` puzzles with new ids.

    It ends early if `timeout` passes without a new one, or if the puzzles have run out.
    """

    def __init__(
        self,
        name: str,
        attempt: Attempt,
        build: Callable[..., T],
        count: int,
        *,
        exclude: Callable[[Draft], bool],
        seed: int | None,
        jobs: int | None,
        timeout: float | None,
        is_native: bool = False,
        is_plain: bool = False,
    ) -> None:
        """`build` takes a draft's parts and `seed=`. `is_plain` if the puzzles have the family's
        usual size, rules and symbols. An attempt that is not mostly native needs a process a job,
        so it gets one job unless told."""
        wanted = require_whole(count, "the count", 1)
        self.seed, self._is_plain = lasting_seed(seed), is_plain
        self._build = build = partial(build, seed=self.seed)
        self._sieve = sieve = _Sieve(exclude)
        deadline = Renewable(PATIENCE_SECONDS if timeout is None else timeout)
        threads = threads_for(1 if jobs is None and not is_native else jobs)
        chance = Chance(self.seed)
        shards = ((number, chance.word()) for number in itertools.count())

        def stage() -> Generator[list[Draft], None, None]:
            if is_native or threads == 1 or has_cluster_or_journal():
                return run_stage(name, attempt, shards, threads, deadline, is_python=not is_native)
            return _in_groups(name, attempt, shards, threads, deadline)

        # Neither refers to the stream, so that its threads stop as soon as it is dropped.
        self._runs = sieve.runs(stage, wanted, deadline)
        self._built = (build(*draft) for run in self._runs for draft in run)

    def __next__(self) -> T:
        return next(self._built)

    def packs(self) -> Iterator[T | Drafts]:
        """Yield the same puzzles in packs, which is faster, if they are plain."""
        return (Drafts(run, self._build) for run in self._runs) if self._is_plain else self

    @property
    def found(self) -> int:
        return self._sieve.found

    def close(self) -> None:
        self._built.close()
        self._runs.close()

    def shortage(self) -> str | None:
        """Why more time would not help, if the puzzles have run out."""
        return self._sieve.shortage()


class _Sieve:
    """Lets through the drafts that are new, and not excluded."""

    def __init__(self, is_excluded: Callable[[Draft], bool]) -> None:
        self._is_excluded, self._met = is_excluded, set[str]()
        self.found = self._repeats = self._spent = 0

    def shortage(self) -> str | None:
        if self._repeats < _MOST_REPEATS:
            return None
        cause = f"only {len(self._met):,} different puzzles of this kind can be found"
        cause = cause.replace("puzzles", "puzzle") if len(self._met) == 1 else cause
        if self._spent:
            cause += f", {self._spent:,} of them excluded or already used"
        return (
            f"{cause}: {_MOST_REPEATS:,} more tries gave no other. Ask for fewer, or a larger size"
        )

    def runs(
        self,
        stage: Callable[[], Generator[list[Draft], None, None]],
        wanted: int,
        deadline: Renewable,
    ) -> Generator[list[Draft], None, None]:
        deadline.renew()
        met, is_excluded = self._met, self._is_excluded
        with suppress(OutOfTime), closing(stage()) as shards:
            for drafts in shards:
                run, before = [], len(met)
                for draft in drafts:
                    if draft[0] not in met:
                        met.add(draft[0])
                        if not is_excluded(draft):
                            run.append(draft)
                self._spent += len(met) - before - len(run)
                self._repeats = self._repeats + len(drafts) if len(met) == before else 0
                if run:
                    self.found += len(run := run[: wanted - self.found])
                    yield run
                    deadline.renew()
                if self.found == wanted or self._repeats >= _MOST_REPEATS:
                    return
                deadline.check()


def _in_groups(
    name: str,
    attempt: Attempt,
    shards: Iterator[tuple[int, int]],
    threads: int,
    deadline: Renewable,
) -> Generator[list[Draft], None, None]:
    """A quick attempt costs less than its journey to a helper process, so several go at once."""
    tried, spent = 0, _GROUP_SECONDS
    # A group gives nothing until it ends, so it must be far shorter than the wait for a puzzle.
    wanted = min(_GROUP_SECONDS, deadline.seconds / (10 * threads))

    def groups() -> Iterator[list[tuple[int, int]]]:
        while True:
            yield list(itertools.islice(shards, 1 + int(wanted * tried / spent)))

    work = partial(_attempts, attempt)
    with closing(run_stage(name, work, groups(), threads, deadline, is_python=True)) as stage:
        for results, seconds in stage:
            tried, spent = tried + len(results), spent + seconds
            yield from results


def _attempts(
    attempt: Attempt, shards: list[tuple[int, int]], deadline: Deadline
) -> tuple[list[list[Draft]], float]:
    start = time.perf_counter()
    return [attempt(shard, deadline) for shard in shards], time.perf_counter() - start


def id_of(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()[:24]
