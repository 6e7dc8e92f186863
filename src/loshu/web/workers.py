"""Runs each request's work on its own thread, and cancels it if the client leaves."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from starlette.types import Receive

from loshu.core.deadline import Cancelled, watching
from loshu.core.limits import MAX_REQUESTS_AT_ONCE
from loshu.core.messages import _
from loshu.web.guard import RefusedError

T = TypeVar("T")


class Workers:
    """The requests that are being worked on."""

    def __init__(self) -> None:
        self._running: set[threading.Event] = set()

    def __len__(self) -> int:
        return len(self._running)

    async def run(self, work: Callable[[], T], seconds: float, receive: Receive) -> T:
        """Return the work's result. Cancel it after `seconds`, or if the client disconnects."""
        if len(self) >= MAX_REQUESTS_AT_ONCE:
            cause = _("{n} requests are being worked on; try again soon")
            raise RefusedError(429, cause.format(n=len(self)))
        cancel, result = threading.Event(), Future[T]()
        self._running.add(cancel)
        # Not a pool's thread, which would hold up the exit until its work had ended.
        threading.Thread(target=self._work, args=(work, cancel, result), daemon=True).start()
        answer, hang_up = asyncio.wrap_future(result), asyncio.ensure_future(receive())
        try:
            await asyncio.wait(
                (answer, hang_up), timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if not answer.done():
                cause = _("time ran out, after {seconds} s")
                raise RefusedError(503, cause.format(seconds=f"{seconds:g}"))
            return answer.result()
        finally:
            cancel.set()
            answer.cancel()
            hang_up.cancel()

    def _work(self, work: Callable[[], T], cancel: threading.Event, result: Future[T]) -> None:
        try:
            if result.set_running_or_notify_cancel():
                with watching(cancel=cancel):
                    result.set_result(work())
        except Cancelled:
            pass
        except Exception as error:
            result.set_exception(error)
        finally:
            self._running.remove(cancel)
