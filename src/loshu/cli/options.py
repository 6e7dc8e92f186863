"""Commands as data, and the options that only the command line has."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Annotated, Any, NamedTuple

from loshu.cli import console
from loshu.cli.inputs import matching_files, source_of
from loshu.cli.status import Status
from loshu.core.chance import drawn_seeds
from loshu.core.errors import LoshuError
from loshu.core.frozen import frozen
from loshu.core.messages import _, language
from loshu.core.options import Jobs, Keywords, Option, Timeout, options_of

_output, _long = partial(Option, group="Output"), partial(Option, group="Long jobs")
_PATH_HELP = "Write here, in the format of the extension. {index} gives a file a puzzle."
Lang = Annotated[str, _output("LANG", "en, de, es, fr, pt, or your own .po catalogue.")]
IgnoreUnread = Annotated[
    bool, Option("", "Go by the rules that were read, even if some input was not.", group="Input")
]


@frozen()
class Output:
    """The options that choose the output's format, file and language."""

    json: Annotated[bool, _output("", "Print one JSON object a line, one a puzzle.")] = False
    to: Annotated[str | None, _output("FORMAT", "The output's format.")] = None
    path: Annotated[str | None, _output("FILE", _PATH_HELP, flags=("--output", "-o"))] = None
    lang: Lang = "en"


@frozen()
class Effort:
    """The options that bound time and threads."""

    timeout: Timeout = None
    jobs: Jobs = None


@frozen()
class Long:
    """The options of a long job."""

    scheduler: Annotated[str | None, _long("ADDRESS", "Run on this Dask cluster.")] = None
    resume: Annotated[str | None, _long("FILE", "Keep a journal here, and go on from it.")] = None


class Command(NamedTuple):
    """One command, with what its help says. `run` gets the options that were typed."""

    name: str  # all the words after `loshu`
    summary: str
    example: str
    options: Sequence[Option]
    run: Callable[[Keywords], Status]
    heading: str | None = None
    is_relay: bool = False  # it only hands over to another, which sets up any long job itself

    def call(self, values: Keywords) -> Status:
        """Run it with these values of its options, in the language and the job that they name."""
        by_name = {option.name: option for option in self.options}
        given = {key: v for key, v in values.items() if not by_name[key].is_default(v)}
        with language(given.get("lang", "en")):
            for key, texts in given.items():
                if isinstance(texts, list) and by_name[key].metavar in ("INPUT...", "FILE"):
                    given[key] = [file for text in texts for file in matching_files(text)]
            job: AbstractContextManager[None] = nullcontext()
            if not self.is_relay and given.keys() & {"scheduler", "resume"}:
                from loshu.cli import long_jobs

                job = long_jobs.running_for(self.name, given, by_name)
            with job, _reporting_seeds():
                return self.run(given)


def typed_as(option: Option) -> Any:
    """Return the type of what is typed for an option. Of several, it is the most general."""
    kinds = [kind for kind in (bool, str, float, int) if kind in option.types] or option.types
    kind = str if option.parse or option.is_source else kinds[0]
    return list[str] if option.is_repeated else kind


def parsed(option: Option, typed: Any) -> Any:
    """Return an option's value, from what was typed. An error names the flag, or the file."""
    place = option.metavar if option.is_positional else option.flag
    try:
        if option.is_source:
            typed = source_of(typed, place)
            place = typed.name
        if option.check:
            option.check(typed)
        return option.parse(typed) if option.parse else typed
    except LoshuError as error:
        raise error.at(place) from None


def group_of(kind: Callable[..., Any], given: Keywords) -> Any:
    """Call `kind`, usually a dataclass, with its options, and remove those from `given`."""
    own = (option for option in options_of(kind) if option.name in given)
    return kind(**{option.name: parsed(option, given.pop(option.name)) for option in own})


def command_of(
    name: str,
    function: Callable[..., Status],
    example: str = "",
    heading: str | None = None,
) -> Command:
    """Make a command of a function, whose parameters are options or dataclasses of them."""
    own = inspect.signature(function).parameters.items()
    groups: Keywords = {
        key: p.annotation for key, p in own if dataclasses.is_dataclass(p.annotation)
    }
    options = [o for each in (function, *groups.values()) for o in options_of(each)]

    def run(given: Keywords) -> Status:
        values = {key: group_of(kind, given) for key, kind in groups.items()}
        status: Status = group_of(partial(function, **values), given)
        return status

    return Command(name, function.__doc__ or "", example, options, run, heading)


@contextmanager
def _reporting_seeds() -> Iterator[None]:
    """Print each random seed at the end, even after Ctrl-C, since results may be out already."""
    token = drawn_seeds.set(seeds := list[int]())
    try:
        yield
    except LoshuError:
        seeds.clear()
        raise
    finally:
        drawn_seeds.reset(token)
        for seed in seeds:
            console.tell(_("To repeat this, add --seed {seed}.").format(seed=seed))
