"""Puzzles from pictures."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from loshu.core.cell import packed
from loshu.core.errors import IllegalError, LoshuError
from loshu.core.limits import MAX_IMAGE_BYTES
from loshu.core.messages import _
from loshu.core.numbers import require_whole
from loshu.core.options import Option, Timeout
from loshu.core.text import one_line
from loshu.io.puzzle import BasePuzzle, PuzzleLike
from loshu.io.source import Source
from loshu.nonogram.formats import FORMATS
from loshu.nonogram.generating.repair import KeepPicture, Repaired, TopGrade, repair
from loshu.nonogram.generating.request import Colours, Size, as_colours, crop_of, sides_of

if TYPE_CHECKING:
    from PIL.Image import Image


def from_image(
    source: "PuzzleLike | bytes | Image",
    *,
    size: Annotated[Size | None, Option("SIZE", "The longer side, or WxH.", check=sides_of)] = None,
    crop: Annotated[
        str | Sequence[float],
        Option("BOX", "auto, none, or LEFT,TOP,RIGHT,BOTTOM in pixels or %.", check=crop_of),
    ] = "auto",
    colours: Colours = 1,
    contrast: Annotated[
        int, Option("N", "The least between two colours; black to white is 100.", least=0, most=50)
    ] = 20,
    grade: TopGrade = None,
    keep_picture: KeepPicture = False,
    title: Annotated[str | None, Option("TEXT", "By default, the file's name.")] = None,
    timeout: Timeout = None,
) -> Repaired:
    """Turn a picture into a unique puzzle: scale it, reduce its colours, and `repair` it.

    `source` is a path, bytes or a Pillow image: PNG, JPEG, GIF, WebP, PBM, BMP or text. A string
    is a file's name here. Rows of colours from 0, or a Puzzle with a goal, will do too.
    `size` is the longer side, (width, height) or "WxH". Without one, pixel art keeps its own size
    and other images get 30. Those are cropped to their subject, unless `crop` is "none" or a box,
    (left, top, right, bottom). `colours` is the most to use beside the background, and `contrast`
    is how far apart they must be. `title` is by default the file's name. The other options and the
    result are as for `repair`.

    >>> from loshu import nonogram
    >>> puzzle = nonogram.from_image("examples/kite.png", size=12).puzzle
    >>> puzzle.credits.title, puzzle.size, str(nonogram.solve(puzzle).verdict)
    ('kite', 12, 'unique')
    """
    from loshu.nonogram.generating.pixelating import pixelated

    sides, colours = () if size is None else sides_of(size), as_colours(colours)
    box, contrast = (crop_of(crop), require_whole(contrast, _("the contrast"), 0))
    if isinstance(source, Iterable | BasePuzzle) and not isinstance(source, str | bytes | Source):
        source = FORMATS.convert(FORMATS.as_puzzle(source), "json").encode()
    source = Source.from_path(source) if isinstance(source, str | os.PathLike) else source
    path = source.path if isinstance(source, Source) else None
    try:
        if isinstance(source, Source):
            with closing(source):
                source = source.raw(MAX_IMAGE_BYTES)
        puzzle = pixelated(source, sides, colours, box, contrast)
        if not any(packed(puzzle.solution or ())):
            raise IllegalError(_("the picture is blank at this size"))
    except LoshuError as error:
        raise error.at(path) from None
    if title is None:
        file = os.fsdecode(path or getattr(source, "filename", ""))
        title = puzzle.credits.title or Path(file).stem.replace("_", " ")
    puzzle = replace(puzzle, credits=replace(puzzle.credits, title=one_line(title)))
    return repair(puzzle, grade=grade, keep_picture=keep_picture, timeout=timeout)
