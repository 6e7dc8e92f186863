"""A verb as data: the function that does the work, its options, and how its answers are shown."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, replace
from enum import StrEnum
from functools import cached_property
from operator import methodcaller
from typing import Any, Generic, NamedTuple, TypeVar

from loshu.core.frozen import frozen
from loshu.core.messages import _
from loshu.core.options import Keywords, Option, options_of
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.draw.scene import Figure
from loshu.io.records import Item, Read
from loshu.io.writer import Writer

R = TypeVar("R")  # an answer


class Purpose(StrEnum):
    """The headings under which --help lists the verbs."""

    SOLVE = "Solve and check"
    EXPLAIN = "Explain"
    MAKE = "Make and print"
    RESEARCH = "Research"


@frozen(kw_only=True)
class Display(Generic[R]):
    """The formats in which an answer can be written.

    The exit status and a batch's summary come from the answer's `timed_out`, `ok` and `verdict`,
    where it has them. An answer that wraps another has that one as its `result`.
    """

    json: Callable[[R], Record] = methodcaller("to_json")
    figure: Callable[[R], Figure] | None = methodcaller("figure")  # for text, svg, png and pdf
    text: Callable[[R], Figure] | None = None  # if text shows another figure than pictures do
    line: Callable[[R], str] | None = None  # a batch's text; without it, each gets its figure
    pages: Callable[[R], Iterable[Figure]] | None = None  # for html, and a pdf of many figures
    columns: Callable[[Any, R], Record] | None = None  # a puzzle's row in csv and xlsx
    writers: Sequence[Writer[R]] = ()  # further formats
    remarks: Callable[[R, Writer[R] | None], Sequence[str]] = lambda answer, writer: ()
    """Returns warnings for standard error, when the answer is written as data."""
    advice: Callable[[R], str] = lambda answer: ""
    """Returns a last sentence that names a flag, which only the command line can show."""
    progress: Callable[[], str] | None = None  # what a long search has counted, as in "{n} steps."
    fits_a_book: bool = False  # whether it draws puzzles, as `loshu book` does
    has_summary: bool = True  # whether a batch ends with a count of its puzzles


class Written(NamedTuple):
    """A pack's answers, already written as lines of text or JSON, with a count of each verdict."""

    lines: bytes | bytearray
    verdicts: Mapping[Verdict, int] = {}


class Bulk(NamedTuple):
    """A verb's fast path for packs, which hold many plain puzzles with no Python object for each.

    `answer` takes a pack, the index of its first puzzle, and whether JSON is wanted. `cut` takes
    the records and resizes their packs. Its second argument is True if the job has a journal or a
    cluster, and the sizes must then not depend on timing.
    """

    answer: Callable[[Any, int, bool], Written | Iterable[object]]
    cut: Callable[[Iterable[Item[Any]], bool], Iterable[Item[Any]]] = lambda items, _: items


class Ending(Exception):
    """Raised by a verb that yields answers, to end with a message. Earlier answers are kept."""

    def __init__(self, why: str, *, timed_out: bool = False, is_error: bool = False) -> None:
        super().__init__(why)
        self.timed_out, self.is_error = timed_out, is_error


@frozen()
class Verb:
    """One command of a family.

    The signature of `run` declares its options. If the first parameter is no option, `run` is
    called with each puzzle of the input. If `run` is a generator, each item is an answer.
    """

    name: str
    summary: str
    example: str  # its arguments, for --help
    run: Callable[..., object]
    display: Display[Any] = Display()
    __: KW_ONLY
    purpose: Purpose = Purpose.RESEARCH
    more_options: Sequence[Option] = ()  # that a wrapper passes on, or that `prepare` takes out
    modes: Sequence["Verb"] = ()  # each is chosen by the option that has its name
    prepare: Callable[["Verb", Keywords], "Verb"] = lambda verb, given: verb
    """Runs once before a batch. It may check or change the options, and adapt the verb to them."""
    read: Callable[[Read[Any]], Read[Any]] = lambda read: read  # adapts the family's reader
    bulk: Callable[[Keywords], Bulk | None] = lambda given: None  # a fast path, for these options
    is_resumable: bool = False  # it takes --scheduler and --resume, as any `run` with `jobs` does
    takes_files: bool = False  # `run` gets each input unread, as a Source
    is_serial: bool = False  # threads would only slow a batch down

    @cached_property
    def takes_input(self) -> bool:
        """Whether the command reads puzzles, which it does if `run` starts with a non-option."""
        first = next(iter(inspect.signature(self.run).parameters.values()), None)
        if first is None or first.kind is not first.POSITIONAL_OR_KEYWORD:
            return False
        return first.name not in (option.name for option in options_of(self.run))

    def own_options(self) -> dict[str, Option]:
        """Return its options by name, without those of its modes."""
        return {option.name: option for option in (*options_of(self.run), *self.more_options)}

    def options(self) -> dict[str, Option]:
        """Return its own options, and those of its modes."""
        found = self.own_options()
        for mode in self.modes:
            switch = Option("", mode.summary, name=mode.name, default=False)
            for name, option in ({mode.name: switch} | mode.own_options()).items():
                found.setdefault(
                    name, replace(option, default=None) if option.is_required else option
                )
        return found


def percent_done() -> str:
    return _("{n}% done. Ctrl-C stops; --timeout sets a bound.")


def census(summary: str, example: str, run: Callable[..., object], **more: Any) -> Verb:
    """Return the verb `census`, which counts a family's grids of one order."""
    more.setdefault("display", Display(progress=percent_done))
    return Verb("census", summary, example, run, **more)
