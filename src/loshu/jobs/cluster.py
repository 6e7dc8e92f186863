"""A Dask cluster. Dask runs a shard again if its worker dies, and only one result comes back."""

import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple, TypeVar

from loshu.core.deadline import Cancelled, watching
from loshu.core.errors import JobError, quoted
from loshu.core.messages import _

R = TypeVar("R")

_CONNECT_SECONDS = 10
_VERSION = version("loshu")


class Cluster:
    """A connection to a scheduler whose workers all have this version of Loshu."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            cause = _("a scheduler needs Dask: install Loshu with its `cluster` extra")
            raise JobError(cause) from None
        self._address = address
        if not address.strip():  # Dask would start a cluster of its own
            raise JobError(_("the scheduler's address is empty"))
        try:
            connect: Callable[..., Any] = Client
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, TypeError, ValueError) as error:
            cause = _("no Dask scheduler answers at {address}: {error}")
            raise JobError(cause.format(address=quoted(address, 60), error=error)) from None
        try:
            self._require_same_version()
        except JobError:
            self.close()
            raise

    def _require_same_version(self) -> None:
        for worker, theirs in self._client.run(version, "loshu", on_error="return").items():
            if theirs != _VERSION:
                if not isinstance(theirs, str):
                    cause = _("the worker {worker} has no Loshu, and needs {version}")
                    raise JobError(cause.format(worker=worker, version=_VERSION))
                cause = _("the worker {worker} has Loshu {theirs}, and needs {version}")
                raise JobError(cause.format(worker=worker, theirs=theirs, version=_VERSION))

    def threads(self) -> int:
        with self._as_job_errors():
            return sum(self._client.nthreads().values())

    @contextmanager
    def sender(self) -> Iterator[Callable[[Callable[[], R]], Future[R]]]:
        """Give a function that submits a shard. Leaving the block cancels those still out."""
        with self._as_job_errors():
            executor = self._client.get_executor(pure=False)
            try:
                yield lambda shard: executor.submit(_as_task(shard))
            finally:
                executor.shutdown(wait=False)

    def check(self) -> None:
        """Raise if the scheduler is lost, since its futures do not always fail."""
        if self._client.status != "running":
            raise CancelledError

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _as_job_errors(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except KilledWorker:
            raise JobError(_("one shard has killed several workers; see their logs")) from None
        except (ImportError, _OtherVersionError) as error:  # from a worker that joined later
            self._require_same_version()
            cause = _("a worker can't run Loshu {version}: {error}")
            raise JobError(cause.format(version=_VERSION, error=error)) from None
        except (CancelledError, ClosedClientError, OSError):
            cause = _("lost the scheduler at {address}")
            raise JobError(cause.format(address=self._address)) from None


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
    """A worker has another version of Loshu."""


class _Parcel(NamedTuple):
    """A pickled shard. Unpickling the parcel runs the shard, through `on_worker`."""

    shard: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return on_worker, (_VERSION, self.shard)


def _as_task(shard: Callable[[], R]) -> Callable[[], R]:
    """Return a task that Dask can unpack without Loshu, so that the scheduler needs none.

    On a worker that lacks Loshu the task then fails. Otherwise the worker would drop it, and leave
    the job waiting.
    """
    from distributed.protocol.pickle import dumps

    pack: Callable[[object], bytes] = dumps
    return partial(pickle.loads, pickle.dumps(_Parcel(pack(shard))))


def on_worker(wanted: str, shard: bytes) -> object:
    """Run a pickled shard, if this worker has the `wanted` version of Loshu."""
    if wanted != _VERSION:
        raise _OtherVersionError(_("it has {version}").format(version=_VERSION))
    try:
        with watching(cancel=_Abandoned()):
            return pickle.loads(shard)()
    except Cancelled:  # a BaseException would stop the worker
        raise JobError(_("the shard was abandoned")) from None
