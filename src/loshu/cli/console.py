"""The terminal: messages, coloured figures and progress. rich is imported only for a terminal."""

import errno
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from loshu.cli.status import Status
from loshu.core.deadline import watching
from loshu.core.messages import _
from loshu.core.text import one_line
from loshu.draw import terminal
from loshu.draw.scene import Figure

_PATIENCE_SECONDS = 0.5  # before a search says how far it has come
_TICK_SECONDS = 0.1


def tell(message: object) -> None:
    """Print a message on standard error, as one line."""
    print(one_line(str(message)), file=sys.stderr, flush=True)


def complain(message: object) -> None:
    """Print an error or a warning, after the program's name."""
    tell(f"loshu: {message}")


def write(data: bytes | bytearray) -> None:
    """Write all the data to standard output, and exit if its reader has gone.

    Under PYTHONUNBUFFERED the stream is raw, and one write may take only a part.
    """
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.buffer.flush()
    except OSError as error:
        abandon_output()
        if is_closed_pipe(error):
            raise SystemExit(Status.PIPE_CLOSED) from None
        raise


def is_closed_pipe(error: OSError) -> bool:
    """Return True if a write failed because its reader has gone. Windows calls that EINVAL."""
    is_invalid = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return is_invalid or isinstance(error, BrokenPipeError)


def abandon_output() -> None:
    """Point standard output at the null device, so that the flush at exit can't fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def encoded(text: str) -> bytes:
    """Encode text for standard output, falling back to ASCII if its encoding lacks a character."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return terminal.in_ascii(text).encode(encoding, errors="replace")


def shows_results() -> bool:
    """Return True if standard output is a terminal."""
    return sys.stdout.isatty()


def wants_colour() -> bool:
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return is_unicode and shows_results() and not os.environ.get("NO_COLOR")


def show(figure: Figure) -> None:
    """Print a figure at once, for an interactive command."""
    if wants_colour():
        show_in_colour(figure)
    elif rows := terminal.render(figure):
        say(terminal.plain_text(rows))


def say(text: str, end: str = "\n") -> None:
    """Print text on standard output at once."""
    write(encoded(text + end))


def show_in_colour(figure: Figure) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False)
    for row in terminal.render(figure, min(console.width, 120)):
        text = Text.assemble(*row)
        text.rstrip()
        console.print(text, soft_wrap=True)


@contextmanager
def batch_progress(wanted: bool) -> Iterator[Callable[[int, float | None], None]]:
    """Show a progress bar. Yield a function that takes the puzzles done and the share read."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done, share: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)

    def update(done: int, share: float | None) -> None:
        text = _("{n} done").format(n=done)
        bar.update(task, description=text, completed=share, total=None if share is None else 1.0)

    with bar:
        yield update


@contextmanager
def search_progress(wording: Callable[[], str] | None = None) -> Iterator[None]:
    """If the work inside is slow, print its early findings and, on a terminal, a spinner.

    `wording` returns the spinner's sentence, with `{n}` for the number that the search reports.
    """
    start, done, found, news = time.monotonic(), threading.Event(), 0, list[str]()
    idle = _("Still working. Ctrl-C stops; --timeout sets a bound.")
    usual = _("{n} solutions so far. Ctrl-C stops; --limit or --timeout sets a bound.")
    text = wording() if wording else usual

    def update(number: int) -> None:
        nonlocal found
        found = number

    def show() -> None:
        with ExitStack() as stack:
            spinner, pause = None, _PATIENCE_SECONDS
            while not done.wait(pause):
                while news:
                    tell(news.pop(0))
                if not spinner and sys.stderr.isatty():
                    from rich.console import Console

                    spinner = stack.enter_context(Console(stderr=True).status(""))
                if spinner:
                    state = text.format(n=found) if found else idle
                    spinner.update(f"{time.monotonic() - start:.0f} s. {state}")
                pause = _TICK_SECONDS

    (reporter := threading.Thread(target=show, daemon=True)).start()
    try:
        with watching(progress=update, news=news.append):
            yield
    finally:
        done.set()
        reporter.join()
