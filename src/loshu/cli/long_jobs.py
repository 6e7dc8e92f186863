"""Sets up --scheduler and --resume for a command, and checks that a journal is this job's."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loshu.cli import console
from loshu.cli.destination import INDEX
from loshu.cli.inputs import is_path
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.options import Keywords, Option
from loshu.core.stored import to_line
from loshu.jobs import running

if TYPE_CHECKING:
    from loshu.jobs.journal import Journal

# These options may differ on resuming. A batch checks the last three itself, through `settings`.
_MAY_DIFFER = {"inputs", "jobs", "path", "resume", "scheduler", "timeout", "json", "to", "lang"}
# Journals of the first release have these names, and list the defaults too.
_IMPLIED = [("magic generate", "size", 4)]  # defaults that the first journals wrote out
_RENAMED = {"order": "size", "listed": "list"}

settings: ContextVar[list[Any]] = ContextVar("settings")
"""The options that a batch's output depends on."""


@contextmanager
def running_for(command: str, values: Keywords, options: Mapping[str, Option]) -> Iterator[None]:
    """Run the block with the cluster and the journal that the options in `values` ask for."""
    scheduler, resume, path = map(values.get, ("scheduler", "resume", "path"))
    if resume and path:
        outputs = re.escape(str(Path(path).resolve())).replace(re.escape(INDEX), r"\d+")
        if re.fullmatch(outputs, str(Path(resume).resolve())):
            raise IllegalError(_("this is also the output; give the journal its own file"), resume)
    style = [values.get("json", False), values.get("to"), values.get("lang", "en")]
    settings.set([*style, Path(path or "").suffix.lower(), INDEX in (path or "")])
    if scheduler:
        import logging

        logging.disable()  # Dask logs a traceback for each fault that gets a message of ours
    with running(scheduler=scheduler, resume=resume) as job:
        if job.journal:
            _require_same_job(job.journal, command, values, options)
        if job.cluster and not job.cluster.threads():
            console.tell(_("The cluster has no workers yet. The job waits for them."))
        yield


def _require_same_job(
    journal: Journal, command: str, values: Keywords, options: Mapping[str, Option]
) -> None:
    """Raise an error if the journal was started with another command, options or input."""
    journal.require("command", command, _("it is of `{first}`, not `{value}`"))
    given = to_line({key: value for key, value in sorted(values.items()) if key not in _MAY_DIFFER})
    first = journal.setting("options", given)
    stored = {_RENAMED.get(key, key): value for key, value in json.loads(first).items()}

    def stated(chosen: Keywords) -> Keywords:
        usual = (key for key, v in chosen.items() if key in options and options[key].is_default(v))
        dropped = {*usual, *(key for key, v in chosen.items() if (command, key, v) in _IMPLIED)}
        return {key: value for key, value in chosen.items() if key not in dropped}

    if stated(stored) != stated(json.loads(given)):
        journal.require("options", given, _("its options were {first}"))
    # A pipe can be known only shard by shard.
    if (digests := list(map(_digest, values.get("inputs") or ()))) and all(digests):
        journal.require("input", to_line(digests), _("its input differs"))


def _digest(argument: str) -> str | None:
    """Return the hash of an input, or None if it can't be read ahead, as with a pipe."""
    if not is_path(argument):
        return None if argument == "-" else hashlib.sha256(os.fsencode(argument)).hexdigest()
    with suppress(OSError):  # the reader will say what is wrong
        if Path(argument).is_file():
            with Path(argument).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
