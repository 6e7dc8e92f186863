"""Checks every request's host, origin and size, since any web page can send one to this server."""

import asyncio
import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from loshu.core.limits import MAX_REQUEST_BYTES, MB

_UPLOAD_SECONDS = 30
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # or an upgrade would mix old modules with new
}


class RefusedError(Exception):
    """A request that is refused, with its HTTP status."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class Guard:
    """ASGI middleware that refuses foreign and oversized requests, and adds security headers."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._names = app, {"localhost", host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        try:
            self._admit(scope["method"], Headers(scope=scope))
            unread: list[Message] = [{"type": "http.request", "body": await _body(receive)}]
        except RefusedError as refusal:
            reply = JSONResponse({"error": str(refusal)}, refusal.status)
            await reply(scope, receive, with_headers)
            return

        async def replayed() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replayed, with_headers)

    def _admit(self, method: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not self._is_ours(re.sub(r":\d+$", "", host).strip("[]")):
            raise RefusedError(403, "this server does not answer to that host name")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise RefusedError(403, "requests from other sites are refused")
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if method == "POST" and kind != "application/json":
            raise RefusedError(415, "send the body as application/json")
        if (length := headers.get("content-length", "")).isdecimal():
            _require_size(int(length[:20]))

    def _is_ours(self, name: str) -> bool:
        """Return True for our own host name or an IP address. Any other may be DNS rebinding."""
        try:
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


async def _body(receive: Receive) -> bytes:
    """Read a request's whole body, within the limits on size and time."""
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while more:
                message = await receive()
                body += message.get("body", b"")
                more = message.get("more_body", False)
                _require_size(len(body))
    except TimeoutError:
        raise RefusedError(408, f"the request took over {_UPLOAD_SECONDS} s to arrive") from None
    return bytes(body)


def _require_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        raise RefusedError(413, f"the request is over the limit of {MAX_REQUEST_BYTES // MB} MB")
