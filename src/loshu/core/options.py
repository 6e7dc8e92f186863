"""Options as data. A function's signature declares them, and every front end reads it.

An option is a parameter whose type is annotated with an `Option`. The command line makes a flag
of it, the workbench a field of a request, and a recipe a key.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Union, Unpack, get_args, get_origin

from loshu.core.deadline import Deadline
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_JOBS

Keywords = dict[str, Any]
"""The values of some options, by name."""

RULES = "Rules"  # the group of options that change what a puzzle's solutions are


@frozen()
class Option:
    """How a parameter is offered to users. `options_of` fills in its name, types and default."""

    metavar: str  # what --help shows for the value; empty for a switch
    help: str
    _: KW_ONLY
    flags: tuple[str, ...] = ()  # if they are not just the name
    group: str | None = None  # its heading in --help
    least: int | None = None
    most: int | None = None
    parse: Callable[[Any], object] | None = None  # turns what was typed into the value
    check: Callable[[Any], object] | None = None  # refuses a bad value before a batch starts
    is_positional: bool = False
    is_repeated: bool = False
    is_source: bool = False  # text or a file, which the command line opens as a `Source`
    is_for_one: bool = False  # it says something about one puzzle, so a batch can't take it
    name: str = ""
    types: tuple[Any, ...] = (bool,)
    default: object = None

    def __repr__(self) -> str:
        return f"Option({self.help!r})"

    @property
    def flag(self) -> str:
        return self.flags[0] if self.flags else "--" + self.name.replace("_", "-")

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    def is_default(self, value: object) -> bool:
        """Return True if the value is the same as leaving the option out."""
        if value is None or value is False or value in ([], ()):
            return True
        return self.default is not None and str(value) == str(self.default)

    @property
    def is_path(self) -> bool:
        """Whether its value names a file, so that the workbench must not offer it."""
        return self.metavar.startswith("FILE")


def options_of(function: Callable[..., object]) -> list[Option]:
    """Return the options that a function or a dataclass declares, in order."""
    return [named(*each) for each in _parameters(function) if get_origin(each[1]) is Annotated]


def named(name: str, hint: object, default: object = None) -> Option:
    """Return the option that an annotated type declares."""
    option: Option = get_args(hint)[1]
    return replace(option, name=name, types=types_in(hint), default=default)


def _parameters(function: Callable[..., object]) -> Iterator[tuple[str, object, object]]:
    """Yield each parameter's name, type and default, with `**options: Unpack[...]` expanded."""
    for name, parameter in inspect.signature(function).parameters.items():
        if get_origin(parameter.annotation) is Unpack:
            hints = get_args(parameter.annotation)[0].__annotations__
            yield from ((key, hint, None) for key, hint in hints.items())
        else:
            yield name, parameter.annotation, parameter.default


def types_in(hint: object) -> tuple[Any, ...]:
    """Return the alternatives in a type hint, other than None."""
    hint = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return tuple(member for member in members if member is not NoneType)


Timeout = Annotated[
    float | None,
    Option("SECONDS", "The time allowed, for each puzzle if there are several.", check=Deadline),
]
Answer = Annotated[
    object, Option("GRID", "Mark this answer: a file, or text.", is_source=True, is_for_one=True)
]
Jobs = Annotated[
    int | None, Option("N", "How many cores to use. By default, all.", least=1, most=MAX_JOBS)
]
Limit = Annotated[int | None, Option("N", "Stop after so many solutions.", least=1)]
Seed = Annotated[int | None, Option("N", "Repeats the same random choices.", least=0)]
Random = Annotated[bool, Option("", "A random one. A seed implies it, and repeats it.")]
Order = Annotated[int, Option("N", "The order: the number of rows.", is_positional=True)]
Rotate = Annotated[int, Option("DEGREES", "Turn it clockwise.")]
Reflect = Annotated[str | None, Option("AXIS", "left-right, top-bottom, diagonal or antidiagonal.")]
