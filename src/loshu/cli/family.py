"""A family's commands, made from its verbs."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import typer

from loshu.cli import batch, console, duplicates
from loshu.cli.inputs import Inputs
from loshu.cli.options import IgnoreUnread, Long, Output, add_command, group_of, parsed
from loshu.cli.other_family import noticing
from loshu.cli.status import Status
from loshu.cli.style import style_of
from loshu.core.errors import LoshuError, UnsupportedError
from loshu.core.options import Jobs, Keywords, Option, named, options_of
from loshu.draw.look import Look
from loshu.families import AnyFamily
from loshu.io.records import Item
from loshu.verbs.verb import Verb

_INPUT = "A file, - for standard input, or the puzzle itself as text or a link."
INPUTS = Option(
    "INPUT...", _INPUT, name="inputs", types=(str,), is_positional=True, is_repeated=True
)


def add_verb(app: typer.Typer, family: AnyFamily, verb: Verb) -> None:
    name, options = f"{family.name} {verb.name}", options_for(family, verb)
    run = partial(_run, family, verb, options)
    add_command(app, name, verb.summary, verb.example, options.values(), run, verb.purpose)


def options_for(family: AnyFamily, verb: Verb) -> dict[str, Option]:
    own = verb.options()
    options = [INPUTS] * verb.takes_input + [*own.values()]
    if verb.name == "check":
        options.append(duplicates.OPTION)
    if verb.takes_input and "timeout" in own and not verb.is_serial:
        options.append(named("jobs", Jobs))
    if verb.takes_input or any(o.is_positional and o.is_source for o in own.values()):
        options += [*options_of(family.formats.reader), named("ignore_unread", IgnoreUnread)]
    options += options_of(Output) + options_of(Long) * (verb.is_long or "jobs" in own)
    return {option.name: option for option in options}


def _run(family: AnyFamily, verb: Verb, options: dict[str, Option], typed: Keywords) -> Status:
    output, _long = group_of(Output, typed), group_of(Long, typed)
    arguments, ignore_unread = typed.pop("inputs", None), typed.pop("ignore_unread", False)
    finds_duplicates = typed.pop("duplicates", False)
    files = [
        value for key, value in typed.items() if options[key].is_path or options[key].is_source
    ]
    files = [each for value in files for each in (value if isinstance(value, list) else [value])]
    given = {key: parsed(options[key], value) for key, value in typed.items()}
    for_reader = [o.name for o in options_of(family.formats.reader) if "format" in options]
    verb = _mode(verb, given, {*for_reader, "timeout", "jobs"})
    verb = verb.prepare(verb, given)
    look, jobs = group_of(Look, given), given.get("jobs") if "jobs" in options else 1
    stated = {key: given.pop(key) for key in for_reader if key in given}
    given = {
        key: v
        for key, v in given.items()
        if key in verb.own_options() or key not in ("timeout", "jobs")
    }

    display = duplicates.displaying(verb.display) if finds_duplicates else verb.display
    style = style_of(display, output, look)
    if single := next((options[key].flag for key in given if options[key].is_for_one), None):
        style = replace(style, single=f"{single} goes with one puzzle, and the input has several")
    if given.get("count", 1) > 1:
        style.for_batch()  # refuses a format of one puzzle, before any work is spent
    bulk = verb.bulk(given) if style.is_terse else None
    packs = {"packs": True} if bulk else {}
    inputs = Inputs(arguments, files) if verb.takes_input else Inputs.of_files(*files)
    for key in (key for key in given if options[key].is_positional and options[key].is_source):
        given[key] = _puzzle_in(family, given[key], stated)
    work: Callable[..., Any] = partial(verb.run, **given)

    if not verb.takes_input:
        if inspect.isgeneratorfunction(verb.run):
            return batch.listing(style, inputs, work(**packs), bulk)
        return batch.answer(style, inputs, work)
    read = verb.read(family.formats.reader(**stated, **packs))
    items = inputs.records(noticing(family, verb.name, read), ignore_unread)
    if inspect.isgeneratorfunction(verb.run):
        return batch.listing(style, inputs, _for_only(items, verb.name, work))
    if finds_duplicates:
        work, items = duplicates.marking(work, items, family.library.puzzle_id)
    is_stage = "jobs" not in verb.own_options()  # else the work on each puzzle is the long job
    how = batch.Work(work, jobs if is_stage else 1, bulk, is_stage, verb.is_python)
    return batch.run(style, inputs, items, how)


def _mode(verb: Verb, given: Keywords, shared: set[str]) -> Verb:
    """Return the verb that the options choose, and refuse those that it does not take."""
    chosen = next((mode for mode in verb.modes if mode.name in given), verb)
    if chosen.name not in chosen.own_options():
        given.pop(chosen.name, None)
    for key in given.keys() - chosen.own_options().keys() - shared:
        if chosen is not verb:
            raise UnsupportedError(f"--{key} does not go with --{chosen.name}")
        mode = next(mode for mode in verb.modes if key in mode.own_options())
        raise UnsupportedError(f"--{key} goes with --{mode.name}")
    return chosen


def _puzzle_in(family: AnyFamily, source: Any, stated: Keywords) -> object:
    if (puzzle := family.formats.parse(source, **stated)).unread:
        console.complain(LoshuError(f"not read: {'; '.join(puzzle.unread)}", source.name))
    return puzzle


def _for_only(
    items: Iterator[Item[Any]], name: str, work: Callable[[Any], Any]
) -> Iterator[object]:
    """Yield the answers for the input's one puzzle."""
    (file, line, puzzle), *others = islice(items, 2)
    try:
        if isinstance(puzzle, LoshuError):
            raise puzzle
        if others:
            raise UnsupportedError(f"--{name} goes with one grid, and the input has several")
        yield from work(puzzle)
    except LoshuError as error:
        raise error.at(file, line) from None
