"""Runs a verb over the input, in order and as a stream."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from loshu.cli import console, long_batch
from loshu.cli.destination import Destination
from loshu.cli.inputs import Inputs, Item
from loshu.cli.status import Status, worst
from loshu.cli.verb import P, Piece, R, Style, summary, with_unread_remark
from loshu.core.errors import JobError, LoshuError
from loshu.draw.scene import Figure
from loshu.jobs import Shard, is_long, run_shards, shards_of, with_helpers

_MOST_REMARKS = 100  # a column that is not read has one for each row


class Packing(NamedTuple):
    """How to answer a record that is a run of puzzles, and how to take a lone one out of it."""

    answer: Callable[[Any, int, Style[Any, Any]], Piece]
    only: Callable[[Any], Any]
    evenly: Callable[[Iterable[Item[Any]]], Iterable[Item[Any]]] = iter  # so no pipe changes them
    finely: Callable[[Iterable[Item[Any]]], Iterable[Item[Any]]] = iter  # outside a long job


def run(
    style: Style[P, R],
    inputs: Inputs,
    items: Iterable[Item[Any]],
    jobs: int | None,
    packing: Packing | None = None,
    *,
    is_stage: bool = True,
) -> Status:
    """Unless `is_stage`, each item's own work is the long job."""
    is_stage &= is_long()
    if packing:
        items = (packing.evenly if is_stage else packing.finely)(items)
    shards = shards_of(
        items, lambda item: len(item[2]) if packing and isinstance(item[2], Sized) else 1
    )
    first = list(islice(shards, 1))
    first += islice(shards, sum(shard.size for shard in first) == 1)
    is_batch = sum(shard.size for shard in first) > 1
    if is_batch:
        style = style.for_batch()

    def work(shard: Shard[Item[Any]]) -> tuple[Shard[None], Piece]:
        place = Shard(shard.start, shard.size, None)  # without the payload, which may be large
        file, line, record = shard.payload
        try:
            if isinstance(record, LoshuError):
                raise record
            if packing and isinstance(record, Sized):
                if is_batch:
                    piece = packing.answer(record, shard.start + 1, style)
                    return place, piece if piece.remarks else with_unread_remark(
                        piece, record, file, line
                    )
                record = packing.only(record)
            with nullcontext() if is_batch else console.search_progress(style.verb.progress):
                answer = (helped if style.verb.is_python(record) else style.verb.work)(record)
            return place, style.piece(shard.start + 1, answer, (file, line, record))
        except JobError:
            raise
        except LoshuError as error:
            failure = style.failure(shard.start + 1, error.at(file, line))
            return place, with_unread_remark(failure, record, file, line)

    runner = partial(long_batch.run, lang=style.output.lang) if is_stage else run_shards
    with (
        with_helpers(style.verb.work, jobs if jobs and is_batch and not is_stage else 1) as helped,
        closing(Destination(style.output.path, style.frame(), inputs.paths())) as destination,
        closing(runner(work, chain(first, shards), jobs if is_batch else 1)) as pieces,
    ):
        return _deliver(pieces, destination, style, inputs, is_batch)


def answer(style: Style[P, R], question: P, *files: str | None) -> Status:
    """For a command whose one question is in its arguments."""
    return run(style, Inputs.of_files(*files), [(None, 0, question)], 1, is_stage=False)


def _deliver(
    pieces: Iterator[tuple[Shard[None], Piece]],
    destination: Destination,
    style: Style[P, R],
    inputs: Inputs,
    is_batch: bool,
) -> Status:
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
                    console.complain(remark if len(said) < _MOST_REMARKS else "and so on")
                    said.add(remark)
            verdicts.update(piece.verdicts)
            statuses.add(piece.status)
            done += shard.size
            advance(done, inputs.share_read())
    destination.finish()
    if style.verb.has_summary and (style.in_lines or (is_batch and style.output.path)):
        console.tell(summary(done, verdicts, failures))
    return worst(statuses)
