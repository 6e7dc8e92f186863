"""`loshu serve`."""

import math
import threading
from collections.abc import Iterator
from typing import Annotated

from loshu.cli import console
from loshu.cli.options import Command, command_of
from loshu.cli.status import Status
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.options import Option


def commands() -> Iterator[Command]:
    yield command_of("serve", serve, "--open", "Books and the workbench")


def serve(
    open: Annotated[bool, Option("", "Also open the page in your browser.")] = False,
    port: Annotated[
        int | None, Option("N", "By default, the first free from 8492.", least=0, most=65535)
    ] = None,
    host: Annotated[str, Option("ADDRESS", "Whoever can reach it can use it.")] = "127.0.0.1",
    timeout: Annotated[float, Option("SECONDS", "The most that a request may take.")] = 30,
) -> Status:
    """Start the workbench: play, learn, set and explore in a browser."""
    import webbrowser

    from loshu.web import server

    if not 0 < timeout < math.inf:
        cause = _("the timeout is a number of seconds above 0, not {timeout}")
        raise IllegalError(cause.format(timeout=timeout))

    def ready(address: str) -> None:
        console.say(_("The workbench is at {address} (Ctrl-C stops it).").format(address=address))
        if open:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(host, port, timeout, ready)
    return Status.ANSWERED
