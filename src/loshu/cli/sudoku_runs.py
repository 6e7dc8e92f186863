"""Runs of plain 9×9 puzzles for `rate` and `generate`, so that threads seldom wait for the GIL."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from loshu.cli.batch import Packing
from loshu.cli.inputs import Item
from loshu.cli.sudoku_answers import evenly
from loshu.cli.verb import Piece, Style
from loshu.making.generated import Generated
from loshu.making.sequence import Draft
from loshu.sudoku.batch import Pack
from loshu.sudoku.kernel import CELLS
from loshu.sudoku.rating import rate_pack
from loshu.teaching.rating import Bands, Rating

_SHARD_SECONDS = 0.05
_MOST_RATED, _RATED_IN_A_LONG_JOB = 64, 32  # puzzles in a shard

_SPELLING = bytes.maketrans(bytes(range(10)), b".123456789")
_EMPTY_ROWS = b"[%b]\n" % b",".join([b"[.,.,.,.,.,.,.,.,.]"] * 9)
_PLACES = [place for place, byte in enumerate(_EMPTY_ROWS) if byte == ord(".")]


def rating(tops: Bands, timeout: float | None) -> Packing:
    """A puzzle takes from microseconds to minutes, so shards are cut by the time of the last."""
    puzzles = 1

    def answer(pack: Pack, first_index: int, style: Style[Any, Rating]) -> Piece:
        nonlocal puzzles
        start = time.perf_counter()
        ratings = rate_pack(pack, tops, timeout)
        growth = _SHARD_SECONDS / max(time.perf_counter() - start, _SHARD_SECONDS / 4)
        puzzles = min(int(growth * len(pack)) or 1, _MOST_RATED)
        if pack.unread:
            ratings = [rating.about(pack.puzzle(at)) for at, rating in enumerate(ratings)]
        return style.pieces(first_index, ratings)

    def finely(items: Iterable[Item[Any]]) -> Iterator[Item[Any]]:
        for file, line, record in items:
            if not isinstance(record, Pack):
                yield file, line, record
                continue
            end = 0
            while (start := end) < len(record):
                end += puzzles
                yield file, line, record.part(start, end)

    in_even_runs = partial(evenly, puzzles=_RATED_IN_A_LONG_JOB)
    return Packing(answer, lambda pack: pack.puzzle(0), in_even_runs, finely)


def spelling(build: Callable[..., Generated[Any]]) -> Packing:
    """For runs of drafts. It gives the very bytes that their puzzles would give one by one."""
    templates: dict[float | None, Piece] = {}  # by rating, which also decides the grade

    def answer(drafts: list[Draft], first_index: int, style: Style[Any, Any]) -> Piece:
        if style.name != "json":
            return Piece(b"".join([draft[1].translate(_SPELLING) + b"\n" for draft in drafts]))
        puzzles, grids = (_in_rows([draft[part] for draft in drafts]) for part in (1, 2))
        lines = []
        for at, (id, givens, grid, rating) in enumerate(drafts):
            if rating not in templates:
                templates[rating] = _template(build(id, givens, grid, rating), style)
            template = templates[rating]
            assert isinstance(template.data, bytes)
            lines.append(template.data % (first_index + at, puzzles[at], grids[at], id.encode()))
        return Piece(style.frame().between.join(lines), template.head)

    return Packing(answer, lambda drafts: build(*drafts[0]))


def _template(made: Generated[Any], style: Style[Any, Any]) -> Piece:
    """Its JSON, with placeholders for the index, the two grids and the id."""
    record = made.to_json() | {"index": "%d", "puzzle": "%b", "solution": "%b", "id": "%s"}
    piece = replace(style, verb=replace(style.verb, json=lambda made: record)).piece(0, made)
    assert isinstance(piece.data, bytes)
    return piece._replace(data=piece.data.replace(b'"%d"', b"%d").replace(b'"%b"', b"%b"))


def _in_rows(grids: list[bytes]) -> list[bytes]:
    """Each as JSON. One assignment fills in the same cell of them all."""
    cells, text = b"".join(grids).translate(_SPELLING), bytearray(_EMPTY_ROWS * len(grids))
    for cell, place in enumerate(_PLACES):
        text[place :: len(_EMPTY_ROWS)] = cells[cell::CELLS]
    return bytes(text).replace(b".", b"null").split(b"\n")
