"""The table of routes, and how a function becomes one. A new route is a function and a row."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from loshu.book.families import FAMILIES, LATIN, MAGIC, NONOGRAM, SUDOKU, Family
from loshu.core import messages, stored
from loshu.core.errors import unknown_name
from loshu.web.bodies import Body
from loshu.web.routes import book, games, grids, nonograms, page, puzzles, squares, teaching
from loshu.web.workers import Workers

Work = Callable[..., stored.Record]

_GRACE_SECONDS = 2  # for the library to report by itself what it found in time
_BOOK_TIMES = 10  # a book is many puzzles, so it may take that much longer

_OF_FAMILIES: tuple[tuple[tuple[Family, ...], tuple[Work, ...]], ...] = (
    (FAMILIES, (puzzles.read, puzzles.solve, puzzles.check, puzzles.generate, puzzles.export)),
    ((SUDOKU, NONOGRAM), (teaching.rate, teaching.hint, teaching.explain, teaching.step)),
    ((SUDOKU, LATIN), (grids.frame, grids.progress)),
    ((SUDOKU,), (grids.candidates, grids.unavoidable)),
    ((NONOGRAM,), (nonograms.progress, nonograms.repair, nonograms.from_image)),
    ((MAGIC, LATIN), (squares.build,)),
    ((MAGIC,), (squares.progress, squares.transform, squares.walk)),
    ((LATIN,), (grids.transform,)),
)

ROUTES: dict[str, Work] = {
    f"{family.name}/{work.__name__.replace('_', '-')}": partial(work, family)
    for families, works in _OF_FAMILIES
    for family in families
    for work in works
} | {
    "game/play": games.play,
    "game/choose": games.choose,
    "game/export": games.export,
    "book": book.make,
    "about": page.about,
    "link": page.link,
    "unlink": page.unlink,
}


def router(workers: Workers, seconds: float) -> APIRouter:
    routes = APIRouter(prefix="/api")
    for path, work in ROUTES.items():
        routes.post(
            f"/{path}",
            name=path,
            description=inspect.getdoc(getattr(work, "func", work)),
        )(_endpoint(work, workers, seconds * (_BOOK_TIMES if work is book.make else 1)))

    @routes.get("/status")
    async def status() -> dict[str, int]:
        """How many requests it is `working` on."""
        return {"working": len(workers)}

    return routes


def _endpoint(work: Work, workers: Workers, most: float) -> Callable[..., Any]:
    def answer(body: Body) -> str:
        if body.lang not in messages.shipped():  # `language` would also take a path
            raise unknown_name("language", body.lang, messages.shipped())
        with messages.language(body.lang):
            return stored.to_line(work(body))

    async def endpoint(request: Request, body: Body) -> Response:
        wanted = most if body.timeout is None else body.timeout
        body.timeout = min(wanted, most - min(_GRACE_SECONDS, most / 10))
        seconds = min(wanted + _GRACE_SECONDS, most)
        text = await workers.run(partial(answer, body), seconds, request.receive)
        return Response(text, media_type="application/json")

    endpoint.__annotations__["body"] = inspect.signature(work).parameters["body"].annotation
    return endpoint
