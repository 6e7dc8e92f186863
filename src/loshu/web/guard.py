"""Checks every request's host, origin and size, since any web page can send one to this server."""

import asyncio
import ipaddress
import re
from contextlib import AbstractContextManager

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from loshu.core.limits import MAX_REQUEST_BYTES, MB
from loshu.core.messages import _, language, shipped

_UPLOAD_SECONDS = 30
_LANG = re.compile(rb'"lang"\s{0,9}:\s{0,9}"([a-z]{2,3})"')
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
    """A request that is refused, with its HTTP status and a translated cause."""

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
        headers = Headers(scope=scope)
        try:
            # The body is not read yet, so only the header can say which language is wanted.
            with _speaking(*re.findall(r"(?:^|,)\s*([a-z]+)", headers.get("accept-language", ""))):
                self._admit(scope["method"], headers)
                body = await _body(receive)
        except RefusedError as refusal:
            reply = JSONResponse({"error": str(refusal)}, refusal.status)
            await reply(scope, receive, with_headers)
            return

        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replayed() -> Message:
            return unread.pop() if unread else await receive()

        # For the refusals that come before the body is parsed, or from outside its worker.
        with _speaking(stated[1].decode() if (stated := _LANG.search(body)) else "en"):
            await self._app(scope, replayed, with_headers)

    def _admit(self, method: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not self._is_ours(re.sub(r":\d+$", "", host).strip("[]")):
            raise RefusedError(403, _("this server does not answer to that host name"))
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise RefusedError(403, _("requests from other sites are refused"))
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if method == "POST" and kind != "application/json":
            raise RefusedError(415, _("send the body as application/json"))
        if (length := headers.get("content-length", "")).isdecimal():
            _require_size(int(length[:20]))

    def _is_ours(self, name: str) -> bool:
        """Return True for our own host name or an IP address. Any other may be DNS rebinding."""
        try:
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def _speaking(*codes: str) -> AbstractContextManager[None]:
    """Use the first of the languages that comes with Loshu, or else English."""
    known = shipped()
    return language(next((code for code in codes if code in known), "en"))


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
        cause = _("the request took over {seconds} s to arrive")
        raise RefusedError(408, cause.format(seconds=_UPLOAD_SECONDS)) from None
    return bytes(body)


def _require_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        cause = _("the request is over the limit of {most} MB")
        raise RefusedError(413, cause.format(most=MAX_REQUEST_BYTES // MB))
