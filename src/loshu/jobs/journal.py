"""The resume journal: an SQLite file with the result of each finished shard.

A result is filed under its stage, its shard's number and a fingerprint (a hash) of its input. It is
stored as JSON and raw bytes, which unlike a pickle can't run code when they are read.
"""

import dataclasses
import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from loshu.core.errors import JobError, LoshuError
from loshu.core.messages import _

VERSION = 1
_FIRST = "first"  # the stage by which a job is known
_APPLICATION = int.from_bytes(b"LOSH")
_LOCK_WAIT_SECONDS = 1  # for the lock of a job that was killed a moment ago

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {VERSION};
CREATE TABLE job (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE shard (
  stage TEXT, shard INTEGER, fingerprint TEXT, result TEXT NOT NULL, raw BLOB NOT NULL,
  PRIMARY KEY (stage, shard, fingerprint)
);
COMMIT;
"""


class Journal:
    """An open journal, which threads may share. No other process can use it meanwhile."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path, self._lock = os.fspath(path), threading.Lock()
        self._is_closed = self._has_stages = False
        with self._as_job_errors():
            # As an absolute path, so that SQLite reads nothing special into a name like :memory:.
            name = os.path.abspath(path)  # noqa: PTH100 (resolving would follow links)
            self._db = sqlite3.connect(
                name, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except LoshuError:
            self._db.close()
            raise

    def _prepare(self) -> None:
        """Lock the file, check that it is a journal, and create the tables if it is new."""
        self._run("PRAGMA locking_mode = EXCLUSIVE")
        application = self._run("PRAGMA application_id")[0][0]
        version = self._run("PRAGMA user_version")[0][0]
        is_new = not application and not self._run("SELECT 1 FROM sqlite_master")
        if not is_new and application != _APPLICATION:
            raise JobError(_("this is a database, but no Loshu journal"), self._path)
        if not is_new and version != VERSION:
            cause = _("the journal is in version {version}, and this Loshu reads {known}")
            raise JobError(cause.format(version=version, known=VERSION), self._path)
        # A commit then survives a kill with no wait for the disk. A power cut costs the last few.
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = NORMAL")
        if is_new:
            with self._as_job_errors():
                self._db.executescript(_SCHEMA)
        self.is_resumed = bool(self._run("SELECT 1 FROM job WHERE key = 'first stage'"))

    def setting(self, key: str, value: str) -> str:
        """Return the value that the job's first run gave this key, storing `value` if new."""
        self._run("INSERT OR IGNORE INTO job VALUES (?, ?)", key, value)
        return str(self._run("SELECT value FROM job WHERE key = ?", key)[0][0])

    def require(self, key: str, value: str, otherwise: str) -> None:
        """Raise if the first run gave another value. `otherwise` says how: {first}, {value}."""
        if (first := self.setting(key, value)) != value:
            raise self._other_job_error(otherwise.format(first=first, value=value))

    def stage(self, name: str, work: object) -> str:
        """Return the key under which a stage's results are kept."""
        stage = f"{name} {_fingerprint(work)}"
        # Later stages can't be told by their order, since a timeout may skip some.
        if self._has_stages:
            return stage
        self._has_stages = True
        self.require("first stage", stage, _("its options or its input differ"))
        return _FIRST

    def look_up(
        self, stage: str, is_final: Callable[[Any], bool], shard: int, payload: object
    ) -> tuple[list[Any], Callable[[Any], None]]:
        """Return a list that holds the shard's result if known, and a function to record one."""
        key = stage, shard, _fingerprint(payload)

        def record(result: object) -> None:
            if is_final(result):
                self._run("INSERT OR IGNORE INTO shard VALUES (?,?,?,?,?)", *key, *packed(result))

        query = "SELECT result, raw FROM shard WHERE stage = ? AND shard = ? AND fingerprint = ?"
        try:
            known = [unpacked(*row) for row in self._run(query, *key)]
        except (KeyError, TypeError, ValueError):
            raise JobError(_("the journal is damaged"), self._path) from None
        query = "SELECT 1 FROM shard WHERE stage = ? AND shard = ? AND fingerprint != ?"
        # Loshu's own words may change with its version, and such a shard is then done again.
        is_telling = stage == _FIRST and not getattr(payload, "has_own_words", False)
        if not known and is_telling and self._run(query, *key):
            raise self._other_job_error(_("its input differs"))
        return known, record

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._db.close()

    def _run(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._as_job_errors():
            # An abandoned shard may finish after its job has ended.
            return [] if self._is_closed else self._db.execute(query, values).fetchall()

    def _other_job_error(self, how: str) -> LoshuError:
        cause = _("this is the journal of another job: {how}. Delete it, or name a new file")
        return JobError(cause.format(how=how), self._path)

    @contextmanager
    def _as_job_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = {
                sqlite3.SQLITE_NOTADB: _("this is no Loshu journal; name a new file"),
                sqlite3.SQLITE_BUSY: _("another job is using this journal"),
            }.get(error.sqlite_errorcode, _("can't use the journal: {error}").format(error=error))
            raise JobError(cause, self._path) from None


def packed(value: object) -> tuple[str, bytes]:
    """Encode None, numbers, text, bytes, and lists, tuples and dicts of those."""
    raw = bytearray()

    def tagged(item: object) -> object:
        if item is None or isinstance(item, str | int | float):
            return item
        if isinstance(item, bytes | bytearray):
            raw.extend(item)
            return {"bytes": len(item)}
        if type(item) is list:
            return [tagged(part) for part in item]
        if type(item) is tuple:
            return {"tuple": [tagged(part) for part in item]}
        if type(item) is dict:
            return {"dict": [[tagged(key), tagged(part)] for key, part in item.items()]}
        raise TypeError(f"a shard's result must be plain data, not {type(item).__name__}")

    return json.dumps(tagged(value), separators=(",", ":")), bytes(raw)


def unpacked(text: str, raw: bytes) -> Any:
    """Decode what `packed` returned."""
    read = 0

    def untagged(record: dict[str, Any]) -> object:
        nonlocal read
        if "bytes" not in record:
            return tuple(record["tuple"]) if "tuple" in record else dict(record["dict"])
        read += record["bytes"]
        return raw[read - record["bytes"] : read]

    return json.loads(text, object_hook=untagged)


def _fingerprint(value: object) -> str:
    """Hash a value, alike in every process. A function counts only by its bound arguments."""
    return hashlib.sha256(json.dumps(value, default=_as_json).encode()).hexdigest()[:32]


def _as_json(item: Any) -> object:
    if isinstance(item, partial):
        return item.args, sorted(item.keywords.items())
    if dataclasses.is_dataclass(item):
        own = ((f, getattr(item, f.name)) for f in dataclasses.fields(item) if f.compare)
        # A field that is newer than the format counts only where it is used.
        return [value for f, value in own if value is not None or "is_new" not in f.metadata]
    if isinstance(item, set | frozenset | range):
        return sorted(item)
    if getattr(item, "dtype", None) == "O":  # its bytes would be addresses
        return item.tolist()
    return None if callable(item) else hashlib.sha256(memoryview(item).tobytes()).hexdigest()
