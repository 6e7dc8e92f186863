"""A batch as a stage of a long job: its records go in groups, and its pieces as plain data."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from loshu.cli import long_jobs
from loshu.cli.status import Status
from loshu.cli.style import Piece
from loshu.core.deadline import Deadline
from loshu.core.errors import LoshuError
from loshu.core.messages import language
from loshu.draw import terminal
from loshu.draw.scene import Figure
from loshu.io.records import Item
from loshu.jobs import Shard, run_stage

_PUZZLES_A_GROUP = 32  # a cluster spends about 12 ms on each shard

Done = tuple[Shard[None], Piece]
Work = Callable[[Shard[Item[Any]]], Done]


@dataclass(frozen=True)
class _Group:
    """A journal knows it by its records alone, since their file may have moved."""

    records: list[object] = field(default_factory=list)
    shards: list[Shard[Item[Any]]] = field(default_factory=list, compare=False)


def run(
    work: Work, shards: Iterable[Shard[Item[Any]]], jobs: int | None, *, lang: str
) -> Generator[Done, None, None]:
    bound = partial(_answer, work, lang, long_jobs.settings.get())
    stage = run_stage("batch", bound, _groups(shards), jobs, Deadline(), _is_final)
    with closing(stage):
        for results in stage:
            yield from map(_restored, results)


def _groups(shards: Iterable[Shard[Item[Any]]]) -> Iterator[_Group]:
    group = _Group()
    for shard in shards:
        record = shard.payload[2]
        group.shards.append(shard)
        group.records.append(record.cause if isinstance(record, LoshuError) else record)
        if unread := getattr(record, "unread", ()):  # which the record's own fields leave out
            group.records.append(unread)
        if shard.start + shard.size - group.shards[0].start >= _PUZZLES_A_GROUP:
            yield group
            group = _Group()
    if group.shards:
        yield group


def _answer(
    work: Work, lang: str, settings: object, group: _Group, deadline: Deadline
) -> list[dict[str, Any]]:
    """`settings` are bound only so that a journal can tell them from another job's."""
    with language(lang):
        return [_plain(*work(shard)) for shard in group.shards]


def _is_final(results: list[dict[str, Any]]) -> bool:
    return all(result["status"] != Status.OUT_OF_TIME for result in results)


def _plain(shard: Shard[None], piece: Piece) -> dict[str, Any]:
    data, error = piece.data, piece.error
    if isinstance(data, Figure):
        data = (terminal.plain_text(terminal.render(data)) + "\n").encode()
    return {
        "start": shard.start,
        "size": shard.size,
        "data": data,
        "head": piece.head,
        "status": int(piece.status),
        "verdicts": {str(verdict): n for verdict, n in piece.verdicts.items()},
        "remarks": list(piece.remarks),
        "error": error and (error.cause, error.file, error.line),
    }


def _restored(result: dict[str, Any]) -> Done:
    piece = Piece(
        result["data"],
        result["head"],
        Status(result["status"]),
        result["verdicts"],
        result["remarks"],
        LoshuError(*result["error"]) if result["error"] else None,
    )
    return Shard(result["start"], result["size"], None), piece
