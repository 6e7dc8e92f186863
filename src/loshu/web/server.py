"""The application, and the server that runs it."""

import errno
import mimetypes
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from loshu.core import stored
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError, LoshuError, quoted
from loshu.core.messages import _
from loshu.web import api, bad_fields
from loshu.web.guard import Guard, RefusedError
from loshu.web.workers import Workers

STATIC = Path(__file__).parent / "static"
USUAL_PORTS = range(8492, 8502)  # 4 9 2 is the top row of the Lo Shu
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}  # for a server on every address


def application(host: str, seconds: float) -> Guard:
    """Return the workbench as an ASGI application. A request may take up to `seconds`."""
    # FastAPI's own pages for the schema load their scripts from the internet.
    app = FastAPI(
        title="Loshu",
        version=version("loshu"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(api.router(Workers(), seconds))
    for kind in (LoshuError, RefusedError, OutOfTime, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refusal)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have another type on record
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return Guard(app, host)


async def _refusal(request: Request, error: Exception) -> Response:
    """Turn an exception into a JSON `error` in the request's language, with its HTTP status."""
    body = None
    with suppress(ValueError, RecursionError):
        body = await request.json()
    status, reply = _reply_to(error, body)
    return Response(stored.to_line(reply), status, media_type="application/json")


def _reply_to(error: Exception, body: object) -> tuple[int, stored.Record]:
    if isinstance(error, RequestValidationError):
        return 422, bad_fields.refusal(error.errors(), body)
    status, cause = 400, error.without_advice() if isinstance(error, LoshuError) else str(error)
    if isinstance(error, RefusedError):
        status = error.status
    elif isinstance(error, OutOfTime):
        status, cause = 503, _("time ran out before there was a result")
    elif isinstance(error, HTTPException):
        status, is_unread = error.status_code, error.status_code == 400
        cause = _("the request must be a JSON object") if is_unread else _("there is no such route")
    return status, {"error": cause}


def serve(host: str, port: int | None, seconds: float, ready: Callable[[str], None]) -> None:
    """Run the workbench until Ctrl-C. `ready` gets the address once connections are accepted."""
    app = application(host, seconds)
    with _listening(host, port) as listener:
        # A quick request gives up the interpreter at each native call, and waits this long for a
        # busy one to give it back. The usual 5 ms would add up.
        sys.setswitchinterval(0.0002)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        shown = _LOOPBACK.get(host, f"[{host}]" if ":" in host else host)
        ready(f"http://{shown}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int | None) -> socket.socket:
    """Return a socket that listens on the port, or else on the first usual one that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, each), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                cause = _("another program is using it")
        else:
            # Connections inherit this. Without it, a reply waits 40 ms between its two parts.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    text = _("can't listen on {host}, port {port}: {cause}")
    raise IllegalError(text.format(host=quoted(host), port=each, cause=cause))
