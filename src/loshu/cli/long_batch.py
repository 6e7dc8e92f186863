"""Runs a batch under --scheduler or --resume.

Records go to the workers in groups, and their output comes back as plain data, which a journal can
store.
"""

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
    """Consecutive records. A journal compares only the records, since their file may have moved."""

    records: list[object] = field(default_factory=list)
    shards: list[Shard[Item[Any]]] = field(default_factory=list, compare=False)

    @property
    def has_own_words(self) -> bool:
        """Whether an error's cause, or an account of unread input, is among the records."""
        records = (shard.payload[2] for shard in self.shards)
        return any(isinstance(it, LoshuError) or getattr(it, "unread", ()) for it in records)


def run(
    work: Work, shards: Iterable[Shard[Item[Any]]], jobs: int | None, *, lang: str
) -> Generator[Done, None, None]:
    """Yield each shard's output in order, as `run_shards` would, from a cluster or a journal."""
    bound = partial(_answer, work, lang, long_jobs.settings.get())
    stage = run_stage("batch", bound, _groups(shards), jobs, Deadline(), _is_final)
    with closing(stage):
        for results in stage:
            yield from map(_from_plain_data, results)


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
    """Answer a group. `settings` is unused, but lets a journal tell this job from another."""
    with language(lang):
        return [_as_plain_data(*work(shard)) for shard in group.shards]


def _is_final(results: list[dict[str, Any]]) -> bool:
    """Return True if nothing timed out, so that a resumed job need not try the group again."""
    return all(result["status"] != Status.OUT_OF_TIME for result in results)


def _as_plain_data(shard: Shard[None], piece: Piece) -> dict[str, Any]:
    data, error = piece.data, piece.error
    if isinstance(data, Figure):
        data = (terminal.plain_text(terminal.render(data)) + "\n").encode()
    return piece._asdict() | {
        "start": shard.start,
        "size": shard.size,
        "data": data,
        "status": int(piece.status),
        "verdicts": {str(verdict): n for verdict, n in piece.verdicts.items()},
        "remarks": list(piece.remarks),
        "error": error and (error.cause, error.file, error.line),
    }


def _from_plain_data(result: dict[str, Any]) -> Done:
    piece = Piece(*(result[name] for name in Piece._fields))
    error = LoshuError(*result["error"]) if result["error"] else None
    place = Shard(result["start"], result["size"], None)
    return place, piece._replace(status=Status(piece.status), error=error)
