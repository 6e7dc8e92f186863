"""Keeps deadlines and Ctrl-C prompt around a library call that is slow to notice them."""

import threading
from collections.abc import Callable
from typing import TypeVar

from loshu.core.deadline import Deadline

T = TypeVar("T")

_THREAD_NAME = "loshu-engine"
_POLL_SECONDS = 0.05


def wait_for(call: Callable[[], T], deadline: Deadline) -> T:
    """Run `call` in a thread and return its result. If the deadline comes first, abandon it."""
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(call())
        except BaseException as error:
            errors.append(error)
        finally:
            done.set()

    deadline.check()
    # Not a daemon: the interpreter must not unload a library beneath a running call.
    threading.Thread(target=run, name=_THREAD_NAME, daemon=False).start()
    while not done.wait(min(_POLL_SECONDS, deadline.remaining())):
        deadline.check()
    if errors:
        raise errors[0]
    return results[0]
