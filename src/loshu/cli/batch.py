"""Runs a verb over the input, and writes the answers in order as they come.

A *record* is one puzzle of the input, a pack of puzzles, or the error of one that could not be
read. A *batch* is an input with more than one puzzle.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from contextlib import closing, nullcontext
from itertools import chain, islice
from typing import Any, NamedTuple

from loshu.cli import console
from loshu.cli.destination import Destination
from loshu.cli.inputs import Inputs
from loshu.cli.status import Status, status_of, worst
from loshu.cli.style import Piece, Style, summary, warn_of_unread
from loshu.core.errors import JobError, LoshuError
from loshu.core.messages import _
from loshu.draw.scene import Figure
from loshu.io.records import Item
from loshu.jobs import Shard, has_cluster_or_journal, run_shards, shards_of
from loshu.jobs.local import threads_for
from loshu.verbs.verb import Bulk, Ending

_MOST_REMARKS = 100  # an unread column would otherwise give a warning for every row
_WORTH_THREADS = 0.02  # seconds; a shorter batch would not repay their start

Done = tuple[Shard[None], Piece]
Answerer = Callable[[Shard[Item[Any]]], Done]


class Work(NamedTuple):
    """The function to call on each record of the input, and how to run it."""

    function: Callable[[Any], Any]
    jobs: int | None = 1
    bulk: Bulk | None = None
    is_stage: bool = False  # whether the batch itself goes to a cluster or into a journal
    rebuild: "Rebuild | None" = None  # without it, the jobs are threads
    stops_at_error: bool = False  # usually a bad record is reported, and the batch goes on


Rebuild = Callable[[], tuple[Style[Any], Work]]
"""Makes the style and the work again in a helper process. It can be pickled, and they can't."""


def run(style: Style[Any], inputs: Inputs, items: Iterable[Item[Any]], how: Work) -> Status:
    """Answer each record, write the answers in order, and return the exit status."""
    bulk, is_stage = how.bulk, how.is_stage and has_cluster_or_journal()
    items = bulk.cut(items, is_stage) if bulk else items
    shards = shards_of(
        items, lambda item: len(item[2]) if bulk and isinstance(item[2], Sized) else 1
    )
    # Read just far enough to tell one puzzle from a batch.
    first = list(islice(shards, 1))
    first += islice(shards, sum(shard.size for shard in first) == 1)
    is_batch = sum(shard.size for shard in first) > 1
    if is_batch:
        style = style.for_batch()
    work, every = _answerer(style, how, is_batch), chain(first, shards)
    jobs = how.jobs if is_batch else 1
    if is_stage:
        from loshu.cli import long_batch

        pieces = long_batch.run(work, every, jobs, lang=style.output.lang)
    elif how.rebuild and threads_for(jobs) > 1:
        pieces = _in_parallel(work, how.rebuild, every, threads_for(jobs))
    else:
        pieces = run_shards(work, every, jobs)
    destination = Destination(style.output.path, style.frame(), inputs.paths())
    with closing(destination), closing(pieces):
        return _write_all(pieces, destination, style, inputs, is_batch)


def _answerer(style: Style[Any], how: Work, is_batch: bool) -> Answerer:
    """Return the function that answers a record and renders the answer."""
    bulk = how.bulk

    def work(shard: Shard[Item[Any]]) -> Done:
        place = Shard(shard.start, shard.size, None)  # without the payload, which may be large
        (file, line, record), index = shard.payload, shard.start + 1
        try:
            if isinstance(record, LoshuError):
                raise record
            if bulk and isinstance(record, Sized):
                if is_batch:
                    answers = bulk.answer(record, index, style.name == "json")
                    return place, style.piece_of_pack(index, answers, shard.payload)
                record = record[0]  # type: ignore[index]
            with nullcontext() if is_batch else console.search_progress(style.display.progress):
                answer = how.function(record)
            return place, style.piece(index, answer, (file, line, record))
        except LoshuError as error:
            if isinstance(error, JobError) or how.stops_at_error:
                raise
            failure = style.failure(index, error.at(file, line))
            return place, warn_of_unread(failure, record, file, line)

    return work


def _in_parallel(
    work: Answerer, rebuild: Rebuild, shards: Iterator[Shard[Item[Any]]], jobs: int
) -> Generator[Done, None, None]:
    """Answer puzzles in helper processes, but turn to threads if packs keep coming.

    The work on a puzzle holds the GIL for much of its time, and the work on a pack does not.
    """
    from loshu.jobs.sharing import run_with_helpers

    start, pack = time.monotonic(), list[Shard[Item[Any]]]()

    def until_a_pack() -> Iterator[Shard[Item[Any]]]:
        for shard in shards:
            if shard.size > 1 and time.monotonic() - start > _WORTH_THREADS:
                pack.append(shard)
                return
            yield shard

    portable = _Portable(rebuild, sys.stdout.encoding if sys.stdout else "utf-8")
    yield from run_with_helpers(work, until_a_pack(), jobs, portable=portable)
    if pack:
        yield from run_shards(work, chain([pack.pop()], shards), jobs)


class _Portable(NamedTuple):
    """Turns into a batch's answerer when a helper process unpickles it."""

    rebuild: Rebuild
    encoding: str  # of standard output

    def __reduce__(self) -> tuple[Any, ...]:
        return _answerer_in_helper, tuple(self)


def _answerer_in_helper(rebuild: Rebuild, encoding: str) -> Answerer:
    sys.stdout.reconfigure(encoding=encoding)  # type: ignore[union-attr]
    style, how = rebuild()
    return _answerer(style.for_batch(), how, is_batch=True)


def answer(style: Style[Any], inputs: Inputs, work: Callable[[], object]) -> Status:
    """Run a command that reads no input and has one answer, such as `census`."""
    return run(style, inputs, [(None, 0, None)], Work(lambda nothing: work()))


def listing(
    style: Style[Any], inputs: Inputs, answers: Iterable[object], bulk: Bulk | None = None
) -> Status:
    """Run a command that yields its own answers, such as `generate`. It may raise Ending."""
    endings: list[Ending] = []

    def items() -> Iterator[Item[object]]:
        try:
            yield from ((None, 0, each) for each in answers)
        except Ending as ending:
            endings.append(ending)

    status = run(style, inputs, items(), Work(lambda each: each, bulk=bulk, stops_at_error=True))
    for ending in endings:
        (console.complain if ending.is_error else console.tell)(ending)
        return Status.BAD_INPUT if ending.is_error else worst([status, status_of(ending)])
    return status


def _write_all(
    pieces: Iterator[Done],
    destination: Destination,
    style: Style[Any],
    inputs: Inputs,
    is_batch: bool,
) -> Status:
    """Write each piece and its warnings, then the batch's summary. Return the worst status."""
    verdicts: Counter[str] = Counter()
    statuses: set[Status] = set()
    said: set[str] = set()
    done = failures = 0
    # Results that scroll by on the terminal show the progress themselves.
    wants_bar = is_batch and bool(style.output.path or not console.shows_results())
    with console.batch_progress(wants_bar) as advance:
        for shard, piece in pieces:
            if isinstance(piece.data, Figure):
                console.show_in_colour(piece.data)
            elif piece.data:
                destination.write(
                    shard.start + 1, piece.head, piece.data, is_answer=not piece.error
                )
            if piece.error:
                console.complain(piece.error)
                failures += 1
            for remark in piece.remarks:
                if remark not in said and len(said) <= _MOST_REMARKS:
                    console.complain(remark if len(said) < _MOST_REMARKS else _("and so on"))
                    said.add(remark)
            verdicts.update(piece.verdicts)
            statuses.add(piece.status)
            done += shard.size
            advance(done, inputs.share_read())
    destination.finish()
    if style.display.has_summary and (style.is_line_per_puzzle or (is_batch and style.output.path)):
        console.tell(summary(done, verdicts, failures))
    return worst(statuses)
