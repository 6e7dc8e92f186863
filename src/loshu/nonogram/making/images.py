"""Puzzles from pictures."""

from __future__ import annotations

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from loshu.core.errors import IllegalError, LoshuError
from loshu.core.limits import MAX_IMAGE_BYTES
from loshu.core.text import one_line
from loshu.io.source import Source
from loshu.nonogram.making.repair import Repaired, repair
from loshu.nonogram.making.sizes import Size, as_colours, sides_of
from loshu.nonogram.puzzle import packed

if TYPE_CHECKING:
    from PIL.Image import Image


def from_image(
    source: str | os.PathLike[str] | bytes | Image,
    *,
    size: Size | None = None,
    colours: int = 1,
    grade: str | None = None,
    keep_picture: bool = False,
    title: str | None = None,
    timeout: float | None = None,
) -> Repaired:
    """Scales a picture, reduces it to at most so many colours, and then calls `repair`.

    One number for `size` is the longer side. Without one, pixel art keeps its own.
    """
    from loshu.nonogram.making.tracing import traced

    sides, colours = () if size is None else sides_of(size), as_colours(colours)
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    try:
        if isinstance(source, str | os.PathLike):
            source = contents(Source.from_path(source))
        puzzle = traced(source, sides, colours)
        if not any(packed(puzzle.solution or ())):
            raise IllegalError("the picture is blank at this size")
    except LoshuError as error:
        raise error.at(path) from None
    if title is None:
        file = os.fsdecode(path or getattr(source, "filename", ""))
        title = puzzle.credits.title or Path(file).stem.replace("_", " ")
    puzzle = replace(puzzle, credits=replace(puzzle.credits, title=one_line(title)))
    return repair(puzzle, grade=grade, keep_picture=keep_picture, timeout=timeout)


def contents(source: Source) -> bytes:
    with closing(source):
        return source.raw(MAX_IMAGE_BYTES)
