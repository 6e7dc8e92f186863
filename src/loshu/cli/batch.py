"""Runs a verb over the input, and writes the answers in order as they come.

A *record* is one puzzle of the input, a pack of puzzles, or the error of one that could not be
read. A *batch* is an input with more than one puzzle.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from loshu.cli import console, long_batch
from loshu.cli.destination import Destination
from loshu.cli.inputs import Inputs
from loshu.cli.status import Status, status_of, worst
from loshu.cli.style import Piece, Style, summary, warn_of_unread
from loshu.core.errors import JobError, LoshuError
from loshu.core.messages import _
from loshu.draw.scene import Figure
from loshu.io.records import Item
from loshu.jobs import Shard, has_cluster_or_journal, run_shards, shards_of, with_helpers
from loshu.verbs.verb import Bulk, Ending

_MOST_REMARKS = 100  # an unread column would otherwise give a warning for every row


class Work(NamedTuple):
    """The function to call on each record of the input, and how to run it."""

    function: Callable[[Any], Any]
    jobs: int | None = 1
    bulk: Bulk | None = None
    is_stage: bool = False  # whether the batch itself goes to a cluster or into a journal
    is_python: Callable[[Any], bool] = lambda record: False  # as in `Verb`
    stops_at_error: bool = False  # usually a bad record is reported, and the batch goes on


def run(style: Style[Any], inputs: Inputs, items: Iterable[Item[Any]], how: Work) -> Status:
    """Answer each record, write the answers in order, and return the exit status."""
    jobs, bulk, is_stage = how.jobs, how.bulk, how.is_stage and has_cluster_or_journal()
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

    def work(shard: Shard[Item[Any]]) -> tuple[Shard[None], Piece]:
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
                answer = (in_helper if how.is_python(record) else how.function)(record)
            return place, style.piece(index, answer, (file, line, record))
        except LoshuError as error:
            if isinstance(error, JobError) or how.stops_at_error:
                raise
            failure = style.failure(index, error.at(file, line))
            return place, warn_of_unread(failure, record, file, line)

    runner = partial(long_batch.run, lang=style.output.lang) if is_stage else run_shards
    with (
        with_helpers(how.function, jobs if jobs and is_batch and not is_stage else 1) as in_helper,
        closing(Destination(style.output.path, style.frame(), inputs.paths())) as destination,
        closing(runner(work, chain(first, shards), jobs if is_batch else 1)) as pieces,
    ):
        return _write_all(pieces, destination, style, inputs, is_batch)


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
    pieces: Iterator[tuple[Shard[None], Piece]],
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
