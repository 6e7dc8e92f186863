"""Turns a seed into a repeatable sequence of new puzzles, for every family's `generate`.

The seed gives an endless series of *shards*, each a number with a seed of its own. An *attempt*
turns a shard into *drafts*, which are puzzles as plain data. Shards may run in parallel, but their
drafts are taken in order, and repeats are dropped. So the puzzles don't depend on the number of
jobs, and a larger count only adds to the end.
"""

import hashlib
import itertools
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline, OutOfTime, Renewable
from loshu.core.errors import IllegalError
from loshu.core.frozen import frozen
from loshu.core.messages import _, grouped, ngettext
from loshu.core.numbers import require_whole
from loshu.jobs import lasting_seed, run_stage
from loshu.jobs.local import threads_for

T = TypeVar("T")

PATIENCE_SECONDS = 60.0  # for each puzzle, so that no request can hang
_MOST_REPEATS = 5_000  # in a row. The rarest 4×4 Sudoku comes once in some 300 tries.

Draft = tuple[Any, ...]
"""A puzzle as plain data, with its id first and its cells second."""
Attempt = Callable[[tuple[int, int], Deadline], list[Draft]]
"""Takes a shard's number and its own seed, and returns the drafts that they make, if any.

The result must depend on nothing else: not on time, nor on the order in which a solver searches.
"""


@frozen()
class Drafts:
    """A pack of new puzzles as drafts. Indexing it builds the full puzzle."""

    drafts: list[Draft]
    build: Callable[..., object]

    def __len__(self) -> int:
        return len(self.drafts)

    def __getitem__(self, index: int) -> Any:
        return self.build(*self.drafts[index])


class Stream(Iterator[T]):
    """The iterator that `generate` returns. It yields `count` puzzles, no two of them equivalent.

    It falls short if the wait for a puzzle is too long, which sets `timed_out`, or if no more of
    this kind can be found, which `shortage` explains. It then raises OutOfTime or IllegalError.
    A caller who gave a `timeout` has asked for what can be made in time, and gets a warning
    instead. `found` counts the puzzles made so far, and `seed` repeats them.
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
        repeats: bool = False,
        is_native: bool = False,
        is_plain: bool = False,
    ) -> None:
        """`name` is the stage's name in a journal. `build` takes a draft's parts and `seed=`.

        `repeats` lets equivalent drafts through, if their cells differ. Each of the `jobs` is a
        process. Without `jobs` no process is started, so attempts run on one thread, or on one a
        core if `is_native` says that they release the GIL. `is_plain` says that the puzzles have
        the family's usual size, rules and symbols.
        """
        wanted = require_whole(count, _("the count"), 1)
        self.seed, self._is_plain = lasting_seed(seed), is_plain
        self._wanted, self._may_end_early = wanted, timeout is not None
        self._build = build = partial(build, seed=self.seed)
        self._new = new = _NewDrafts(exclude, repeats)
        deadline = Renewable(PATIENCE_SECONDS if timeout is None else timeout)
        threads = threads_for(1 if jobs is None and not is_native else jobs)
        chance = Chance(self.seed)
        shards = ((number, chance.word()) for number in itertools.count())
        stage = partial(run_stage, name, attempt, shards, threads, deadline, is_python=bool(jobs))
        # Neither generator refers to `self`, so the threads stop as soon as the stream is dropped.
        self._runs = new.runs(stage, wanted, deadline)
        self._built = (build(*draft) for run in self._runs for draft in run)

    def __next__(self) -> T:
        if (made := next(self._built, None)) is not None:
            return made
        if why := self.shortfall():
            if not self._may_end_early:
                raise OutOfTime(why) if self.timed_out else IllegalError(why)
            warnings.warn(why, RuntimeWarning, stacklevel=2)
        raise StopIteration

    def at_most(self) -> Iterator[T]:
        """Yield the same puzzles, for a caller that reports any shortfall itself."""
        return self._built

    def packs(self) -> Iterator[T | Drafts]:
        """Yield the same puzzles as `at_most`, in packs, which is faster, if they are plain."""
        return (Drafts(run, self._build) for run in self._runs) if self._is_plain else self._built

    @property
    def timed_out(self) -> bool:
        return self._new.timed_out

    @property
    def found(self) -> int:
        return self._new.found

    def close(self) -> None:
        """Stop the work that is still running."""
        self._built.close()
        self._runs.close()

    def shortage(self) -> str | None:
        """Return a message if no more puzzles of this kind can be found, and else None."""
        return self._new.shortage()

    def shortfall(self) -> str | None:
        """Return why it ended with too few puzzles, if it did."""
        if not self.timed_out:
            return self.shortage()
        text = _("time ran out with {n} of {count} puzzles")
        return text.format(n=self.found, count=self._wanted)


class _NewDrafts:
    """Filters out the drafts that are repeats or excluded, and counts them."""

    def __init__(self, is_excluded: Callable[[Draft], bool], by_cells: bool) -> None:
        self._is_excluded, self._by_cells, self._seen = is_excluded, by_cells, set[object]()
        self.found = self._repeats = self._excluded = 0
        self.timed_out = False

    def shortage(self) -> str | None:
        if self._repeats < _MOST_REPEATS:
            return None
        cause = ngettext(
            "only {n} different puzzle of this kind can be found",
            "only {n} different puzzles of this kind can be found",
            len(self._seen),
        ).format(n=grouped(len(self._seen)))
        if self._excluded:
            cause = _("{shortage}, {n} of them excluded or already used").format(
                shortage=cause, n=grouped(self._excluded)
            )
        text = _("{shortage}: {n} more tries gave no other. Ask for fewer, or a larger size")
        return text.format(shortage=cause, n=grouped(_MOST_REPEATS))

    def runs(
        self,
        stage: Callable[[], Generator[list[Draft], None, None]],
        wanted: int,
        deadline: Renewable,
    ) -> Generator[list[Draft], None, None]:
        """Yield each shard's new drafts, until there are enough, or time or puzzles run out."""
        deadline.renew()
        seen, is_excluded = self._seen, self._is_excluded
        with suppress(OutOfTime), closing(stage()) as shards:
            for drafts in shards:
                run, before = [], len(seen)
                for draft in drafts:
                    key = (draft[0], *draft[1]) if self._by_cells else draft[0]
                    if key not in seen:
                        seen.add(key)
                        if not is_excluded(draft):
                            run.append(draft)
                self._excluded += len(seen) - before - len(run)
                self._repeats = self._repeats + len(drafts) if len(seen) == before else 0
                if run:
                    self.found += len(run := run[: wanted - self.found])
                    yield run
                    deadline.renew()
                if self.found == wanted or self._repeats >= _MOST_REPEATS:
                    return
                deadline.check()
        self.timed_out = True  # the shards are endless, so nothing else leads here


def id_of(key: bytes) -> str:
    """Return a puzzle's id, given bytes that all equivalent puzzles share."""
    return hashlib.sha256(key).hexdigest()[:24]
