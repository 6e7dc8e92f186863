"""The command line. It parses the arguments, calls the library and writes the answers.

`app.py` finds the command, and `family.py` makes one from each verb. `plain.py` parses the usual
arguments, and typer's `tree.py` all others. A command reads its `inputs.py`, runs the verb over
them in `batch.py`, formats each answer in `style.py`, and sends it to its `destination.py`.
"""

import gc
import io
import os
import sys
import threading
from typing import NoReturn

from loshu.cli.status import Status


def main() -> NoReturn:
    """Run the command that is in `sys.argv`, and exit with its status."""
    gc.set_threshold(100_000)  # start-up makes many objects and no garbage
    sys.setswitchinterval(0.001)  # a thread that tends a pipe waits this long after every call
    # As NumPy loads, its threads would otherwise spin for a tenth of a second on every other core.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "22")
    # glibc keeps freed memory up to twice the largest block that it has seen. Without this one, it
    # gives a batch's buffers back to the system and faults them in again for every shard.
    bytes(8 << 20)
    if os.name == "nt" and "PYTHONIOENCODING" not in os.environ:
        for stream in (sys.stdout, sys.stderr):  # a pipe or a file would get a legacy code page
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
    status = _run(sys.argv[1:])
    gc.freeze()  # spares the interpreter a last collection
    if threading.active_count() > 1:
        # An abandoned solver may take seconds to wind down, and nothing depends on it.
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    """Run a command and return its exit status. An error becomes a one-line message."""
    try:
        from loshu.cli import app, console
        from loshu.core.errors import LoshuError

        try:
            app.run(arguments)
        except LoshuError as error:
            console.complain(error)
        except OSError as error:  # such as a full disk under the help or a game's dialogue
            if console.is_closed_pipe(error):
                os._exit(Status.PIPE_CLOSED)
            console.abandon_output()
            console.complain(LoshuError(error.strerror or str(error), error.filename))
        except MemoryError:
            console.complain("out of memory")
        else:
            return Status.ANSWERED
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    return Status.BAD_INPUT
