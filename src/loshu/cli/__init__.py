"""The command line: it parses, calls the library and presents."""

import os
import sys
import threading
from typing import NoReturn

from loshu.cli.status import Status
from loshu.core.errors import LoshuError


def main() -> NoReturn:
    status = _run(sys.argv[1:])
    if threading.active_count() > 1:
        # An abandoned solver may take seconds to wind down, and nothing depends on it.
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    try:
        from loshu.cli import app, console

        try:
            app.run(arguments)
        except LoshuError as error:
            console.complain(error)
            return Status.BAD_INPUT
        except MemoryError:
            console.complain("out of memory")
            return Status.BAD_INPUT
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    return Status.ANSWERED
