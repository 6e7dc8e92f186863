"""The commands that explain and rate a Sudoku."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from loshu.core.options import Keywords
from loshu.grid.explaining import verbs as shared
from loshu.io.records import Item
from loshu.steps.rating import Rating, as_bands
from loshu.sudoku.explaining.rating import PACK_PUZZLES, rate_pack
from loshu.sudoku.pack import Pack, repack
from loshu.sudoku.puzzle import Puzzle
from loshu.verbs.family import Family
from loshu.verbs.verb import Bulk, Verb

_PACK_SECONDS = 0.05


def verbs(family: Family[Puzzle]) -> Iterator[Verb]:
    explain, hint, rate, techniques = shared.verbs(family)
    yield from (explain, hint)
    yield replace(rate, bulk=_rating_packs)
    yield techniques


def _rating_packs(given: Keywords) -> Bulk:
    """Rate plain 9×9 puzzles in packs, each sized by the time that the last one took.

    A puzzle takes from microseconds to minutes, so no fixed size would do.
    """
    puzzles, tops = 1, as_bands(given.get("bands"))

    def answer(pack: Pack, first_index: int, as_json: bool) -> list[Rating]:
        nonlocal puzzles
        start = time.perf_counter()
        ratings = rate_pack(pack, tops, given.get("timeout"))
        growth = _PACK_SECONDS / max(time.perf_counter() - start, _PACK_SECONDS / 4)
        puzzles = min(int(growth * len(pack)) or 1, 2 * PACK_PUZZLES)
        return (
            [each.with_grounds(pack[at]) for at, each in enumerate(ratings)]
            if pack.unread
            else ratings
        )

    def cut_by_time(items: Iterable[Item[Any]]) -> Iterator[Item[Any]]:
        for file, line, record in items:
            if not isinstance(record, Pack):
                yield file, line, record
                continue
            end = 0
            while (start := end) < len(record):
                end += puzzles
                yield file, line, record.part(start, end)

    return Bulk(
        answer,
        lambda items, is_resumable: (
            repack(items, PACK_PUZZLES) if is_resumable else cut_by_time(items)
        ),
    )
