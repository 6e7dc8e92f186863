"""A Dask cluster. It runs a shard again if its worker dies, and only one result comes back."""

import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import version
from typing import Any, TypeVar

from loshu.core.deadline import Cancelled, watching
from loshu.core.errors import JobError, quoted

R = TypeVar("R")

_CONNECT_SECONDS = 10
_LEAST_THREADS = 8  # to feed, since workers may yet join


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            cause = "a scheduler needs Dask: install Loshu with its `cluster` extra"
            raise JobError(cause) from None
        self._address = address
        if not address.strip():  # Dask would start a cluster of its own
            raise JobError("the scheduler's address is empty")
        try:
            connect: Callable[..., Any] = Client
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, TypeError, ValueError) as error:
            raise JobError(f"no Dask scheduler answers at {quoted(address, 60)}: {error}") from None
        try:
            self._require_same_version()
        except JobError:
            self.close()
            raise

    def _require_same_version(self) -> None:
        ours = _version()
        for worker, theirs in self._client.run(version, "loshu", on_error="return").items():
            if theirs != ours:
                has = f"Loshu {theirs}" if isinstance(theirs, str) else "no Loshu"
                raise JobError(f"the worker {worker} has {has}, and needs {ours}")

    def threads(self) -> int:
        with self.faults():
            return sum(self._client.nthreads().values())

    def width(self) -> int:
        return max(self.threads(), _LEAST_THREADS)

    def executor(self) -> Executor:
        executor: Executor = self._client.get_executor(pure=False)
        return executor

    def check(self) -> None:
        """The futures of a lost scheduler do not always fail."""
        if self._client.status != "running":
            raise CancelledError

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def faults(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except KilledWorker:
            raise JobError("one shard has killed several workers; see their logs") from None
        except (ImportError, _OtherVersionError) as error:  # from a worker that joined later
            self._require_same_version()
            raise JobError(f"a worker can't run Loshu {_version()}: {error}") from None
        except (CancelledError, ClosedClientError, OSError):
            raise JobError(f"lost the scheduler at {self._address}") from None


class _Abandoned(threading.Event):
    """Set once no client wants this thread's task. Dask itself would let it run to its end."""

    def __init__(self) -> None:
        from distributed import get_worker

        super().__init__()
        worker: Any = get_worker()
        self._task = worker.state.tasks.get(worker.get_current_task())

    def is_set(self) -> bool:
        return self._task is not None and self._task.state == "cancelled"


class _OtherVersionError(JobError):
    pass


@cache
def _version() -> str:
    return version("loshu")


class _Parcel:
    """Unpickling it runs the shard."""

    def __init__(self, shard: bytes) -> None:
        self._shard = shard

    def __reduce__(self) -> tuple[Any, ...]:
        return on_worker, (_version(), self._shard)


def sealed(shard: Callable[[], R]) -> Callable[[], R]:
    """A task that Dask can unpack without Loshu. So the scheduler needs none, and on a worker
    that lacks it the task fails, where the worker would drop it and leave the job waiting."""
    from distributed.protocol.pickle import dumps

    pack: Callable[[object], bytes] = dumps
    return partial(pickle.loads, pickle.dumps(_Parcel(pack(shard))))


def on_worker(wanted: str, shard: bytes) -> object:
    if _version() != wanted:
        raise _OtherVersionError(f"it has {_version()}")
    try:
        with watching(cancel=_Abandoned()):
            return pickle.loads(shard)()
    except Cancelled:  # a BaseException would stop the worker
        raise JobError("the shard was abandoned") from None
