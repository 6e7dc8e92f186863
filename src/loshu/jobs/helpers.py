"""Helper processes, for work that is mostly Python and so gains nothing from threads.

Each is a new interpreter behind two pipes. It is sent the function once, and then the arguments of
each call. The libraries don't serve here: `multiprocessing` runs the user's script again in each
worker, and loky's workers print tracebacks if Ctrl-C comes while they start, and outlive a parent
that is killed.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, Generic, TypeVar

from loshu.core.deadline import Deadline

R = TypeVar("R")

_SHORT_JOB = 0.1  # seconds, within which a process could not even start
_SHORT_CALL = 0.0005  # seconds, about what the pipes cost
_WAKE_SECONDS = 0.02
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from loshu.jobs.helpers import serve; serve()"

Reply = tuple[Any, Exception | None]
"""A call's result, or the error that it raised."""


class Helpers(Generic[R]):
    """A function that up to `count` threads can call at once. It and its values must pickle.

    Calls run in this process, one at a time, until a helper is ready, and also if the helpers
    fail. A short job never starts them.
    """

    def __init__(self, function: Callable[..., R], count: int) -> None:
        # In a frozen application the executable is no interpreter.
        self._unstarted = count if sys.executable and not hasattr(sys, "frozen") else 0
        self._function, self._start, self._calls = function, time.monotonic(), 0
        self._running_here, self._starting = threading.Lock(), threading.Lock()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._readers = ThreadPoolExecutor(count)  # since a read from a pipe can't time out

    def __call__(self, *arguments: object) -> R:
        deadline = Deadline()  # to hear of cancellation
        self._calls += 1
        while True:
            deadline.poll()
            self._start_if_worthwhile()
            if reply := self._ask_idle(arguments, deadline):
                result: R = reply[0]
                if reply[1]:
                    raise reply[1]
                return result
            if self._running_here.acquire(timeout=_WAKE_SECONDS):
                try:
                    return self._function(*arguments)
                finally:
                    self._running_here.release()

    def close(self) -> None:
        with self._starting:
            self._unstarted = 0
        for process in self._processes:
            with suppress(OSError), process:
                process.kill()
        self._readers.shutdown()

    def _start_if_worthwhile(self) -> None:
        is_long = time.monotonic() - self._start > max(_SHORT_JOB, _SHORT_CALL * self._calls)
        with self._starting, suppress(OSError):
            while is_long and self._unstarted:
                self._unstarted -= 1
                # In a group of its own, so that Ctrl-C reaches the parent alone.
                process = subprocess.Popen(
                    [sys.executable, "-c", _SERVE, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
                self._processes.append(process)
                self._readers.submit(self._exchange, process, self._function)

    def _ask_idle(self, arguments: tuple[object, ...], deadline: Deadline) -> Reply | None:
        """Return an idle helper's reply, or None if there is no such helper or it dies."""
        with suppress(queue.Empty):
            reply = self._readers.submit(self._exchange, self._idle.get_nowait(), arguments)
            while True:
                with suppress(TimeoutError):
                    return reply.result(_WAKE_SECONDS)
                deadline.poll()
        return None

    def _exchange(self, process: subprocess.Popen[bytes], message: object) -> Reply | None:
        """Send a message and return the reply. Only a helper that replies becomes idle."""
        assert process.stdin
        assert process.stdout
        with suppress(Exception):
            _send(message, process.stdin)
            reply: Reply = pickle.load(process.stdout)
            self._idle.put(process)
            return reply
        return None


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def serve() -> None:
    """Answer calls, as a helper. Exit when the input ends, even in mid-call, to leave no orphan."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a solver library may print
    function = pickle.load(sys.stdin.buffer)
    calls: queue.SimpleQueue[tuple[object, ...]] = queue.SimpleQueue()

    def work() -> None:
        try:
            _send("ready", replies)
            while True:
                reply: Reply
                try:
                    reply = function(*calls.get()), None
                except Exception as error:
                    reply = None, error
                _send(reply, replies)
        finally:
            os._exit(1)

    threading.Thread(target=work, daemon=True).start()
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
