"""A helper process, for work that is mostly Python and so gains nothing from threads.

It is a new interpreter behind two pipes, on every platform. It is sent the function once, and then
lists of numbered items. The libraries don't serve here: `multiprocessing` runs the user's script
again in each worker, and loky's workers print tracebacks if Ctrl-C comes while they start, and
outlive a parent that is killed.
"""

import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, NamedTuple

_REPORT_SECONDS = 0.015
_QUICK_SECONDS = 0.002  # an item that is not worth a report of its own
_SLOW_SECONDS = 0.05  # after which an item no longer keeps others waiting behind it
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from loshu.jobs.helpers import serve; serve()"

Finished = tuple[int, Any, Exception | None, float]
"""An item's number, its result or its error, and the seconds that it took."""


class Report(NamedTuple):
    """What a helper has done since its last report. Its first is empty, and says it is ready."""

    done: list[Finished]
    declined: list[int]  # the numbers of items that it hands back, since it is on a slow one


class Helper:
    """The parent's end of a helper process. Any method may raise, if the process has died."""

    def __init__(self) -> None:
        # In a group of its own, so that Ctrl-C reaches the parent alone.
        self._process = subprocess.Popen(
            [sys.executable, "-c", _SERVE, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # NumPy's would spin as it starts
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def send(self, message: object) -> None:
        """Send first the function with the modules that it will need, and then lists of items."""
        assert self._process.stdin
        _send(message, self._process.stdin)

    def reports(self) -> Iterator[Report]:
        assert self._process.stdout
        while True:
            yield pickle.load(self._process.stdout)

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def serve() -> None:
    """Work as a helper. Exit when the input ends, even in mid-item, to leave no orphan."""
    gc.set_threshold(100_000)
    sys.setswitchinterval(0.001)  # so that the pipes don't wait long for the work
    orders, pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, loading a library such as NumPy waits for any read of standard input to end.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # a solver library may print
    function, modules = pickle.load(orders)
    for name in modules:
        import_module(name)
    inbox: queue.SimpleQueue[tuple[int, object]] = queue.SimpleQueue()
    outbox: deque[Finished] = deque()
    ran_dry, began = threading.Event(), float("inf")

    def work() -> None:
        nonlocal began
        while True:
            number, item = inbox.get()
            began, result, error = time.perf_counter(), None, None
            try:
                result = function(item)
            except Exception as raised:
                error = raised
            seconds, began = time.perf_counter() - began, float("inf")
            outbox.append((number, result, error, seconds))
            if inbox.empty() and seconds > _QUICK_SECONDS:
                ran_dry.set()

    def report() -> None:
        _send(Report([], []), pipe)
        while True:
            ran_dry.wait(_REPORT_SECONDS)
            ran_dry.clear()
            declined = []
            with suppress(queue.Empty):
                while time.perf_counter() - began > _SLOW_SECONDS:
                    declined.append(inbox.get_nowait()[0])
            done = [outbox.popleft() for _ in range(len(outbox))]
            if done or declined:
                _send(Report(done, declined), pipe)

    def listen() -> None:
        while True:
            for numbered in pickle.load(orders):
                inbox.put(numbered)

    for task in (work, report):
        threading.Thread(target=_then_exit, args=[task], daemon=True).start()
    _then_exit(listen)


def _then_exit(task: Callable[[], None]) -> None:
    try:
        task()
    finally:
        os._exit(0)
