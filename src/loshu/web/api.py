"""The table of routes, and how a function becomes one. A new route is a function and a row."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response

from loshu.core import messages, stored
from loshu.core.errors import unknown_name
from loshu.core.options import options_of
from loshu.families import AnyFamily, families
from loshu.web.bodies import Body, with_options
from loshu.web.routes import (
    book,
    book_form,
    games,
    grids,
    lessons,
    nonograms,
    page,
    puzzles,
    setting,
    squares,
    teaching,
)
from loshu.web.workers import Workers

Work = Callable[..., stored.Record]

_GRACE_SECONDS = 2  # for the library to report by itself what it found in time
_BOOK_TIMES = 10  # a book is many puzzles, so it may take that much longer

_OF_EVERY_FAMILY = (puzzles.read, puzzles.solve, puzzles.check, puzzles.generate, puzzles.export)
_OF_TEACHERS = (teaching.rate, teaching.hint, teaching.explain, teaching.step)
_OF_GRIDS = (grids.frame, grids.progress, grids.candidates, setting.draw, setting.survey)
_OF_ONE_FAMILY: dict[str, tuple[Work, ...]] = {
    "sudoku": (*_OF_GRIDS, grids.unavoidable),
    "nonogram": nonograms.ROUTES,
    "latin": (*_OF_GRIDS, squares.build, squares.transform),
    "magic": (
        squares.progress,
        squares.walk,
        squares.build,
        squares.transform,
        squares.hint,
        teaching.explain,
        teaching.step,
    ),
}
_OTHERS: dict[str, Work] = {
    "game/play": games.play,
    "game/choose": games.choose,
    "game/export": games.export,
    "worksheet": book.worksheet,
    "book/form": book_form.form,
    "game/hint": games.hint,
    "game/explain": games.explain,
    "game/generate": games.generate,
    "learn/contents": lessons.contents,
    "learn/lesson": lessons.lesson,
    "learn/exercise": lessons.exercise,
    "learn/answer": lessons.answer,
    "about": page.about,
    "tools": setting.tools,
    "link": page.link,
    "unlink": page.unlink,
}


class Route(NamedTuple):
    """The model of a route's request, the function that answers it, and its description."""

    body: type[Body]
    work: Callable[[Any], stored.Record]
    description: str | None


def all_routes() -> dict[str, Route]:
    """Return every route, by its path under /api/."""
    found = {}
    for family in families():
        works: tuple[Work, ...] = (*_OF_EVERY_FAMILY, *_OF_TEACHERS * bool(family.teacher))
        for work in (*works, *_OF_ONE_FAMILY.get(family.name, ())):
            found[f"{family.name}/{work.__name__.replace('_', '-')}"] = _of_family(family, work)
    found |= {path: Route(_body_of(work), work, work.__doc__) for path, work in _OTHERS.items()}
    return found | {"book": Route(book.Recipe, book.make, book.make.__doc__)}


def _body_of(work: Work) -> type[Body]:
    return inspect.signature(work).parameters["body"].annotation  # type: ignore[no-any-return]


def _of_family(family: AnyFamily, work: Work) -> Route:
    """Make a family's route. With `**options`, it takes those of the library's function too."""
    own, name = _body_of(work), work.__name__
    if "options" not in inspect.signature(work).parameters:
        return Route(own, partial(work, family), work.__doc__)
    body = with_options(own, f"{family.name}_{name}", options_of(getattr(family.library, name)))
    return Route(body, lambda it: work(family, it, **it.stated(*own.model_fields)), work.__doc__)


def router(workers: Workers, seconds: float) -> APIRouter:
    """Return the API's router. A request may take up to `seconds`."""
    routes = APIRouter(prefix="/api")
    for path, route in all_routes().items():
        times = _BOOK_TIMES if path in ("book", "worksheet") else 1
        endpoint = _endpoint(route, workers, seconds * times)
        description = inspect.cleandoc(route.description or "")
        routes.post(f"/{path}", name=path, description=description)(endpoint)

    @routes.get("/status")
    async def status() -> dict[str, int]:
        """How many requests it is `working` on."""
        return {"working": len(workers)}

    return routes


def _endpoint(route: Route, workers: Workers, most: float) -> Callable[..., Any]:
    """Wrap a route for FastAPI, so that it runs on a worker, in its language and time limit."""

    def answer(body: Body) -> str:
        if body.lang not in messages.shipped():  # `language` would also take a path
            raise unknown_name("language", body.lang, messages.shipped())
        with messages.language(body.lang):
            return stored.to_line(route.work(body))

    async def endpoint(request: Request, body: Body) -> Response:
        wanted = most if body.timeout is None else body.timeout
        body.timeout = min(wanted, most - min(_GRACE_SECONDS, most / 10))
        seconds = min(wanted + _GRACE_SECONDS, most)
        text = await workers.run(partial(answer, body), seconds, request.receive)
        return Response(text, media_type="application/json")

    endpoint.__annotations__["body"] = route.body
    return endpoint
