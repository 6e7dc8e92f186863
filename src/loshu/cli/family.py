"""A family's commands, made from its verbs."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from loshu.cli import batch, console, duplicates
from loshu.cli.inputs import Inputs
from loshu.cli.options import Command, IgnoreUnread, Long, Output, group_of, parsed
from loshu.cli.other_family import suggesting_family
from loshu.cli.status import Status
from loshu.cli.style import Style, style_of
from loshu.core.errors import LoshuError, UnsupportedError
from loshu.core.messages import _
from loshu.core.options import Jobs, Keywords, Option, named, options_of
from loshu.core.stored import unread_remark
from loshu.draw.look import Look
from loshu.families import AnyFamily, family_named
from loshu.io.records import Item, Located, Read, only
from loshu.io.source import Source
from loshu.verbs.verb import Verb

_INPUT = "A file, - for standard input, or the puzzle itself as text or a link."
INPUTS = Option(
    "INPUT...", _INPUT, name="inputs", types=(str,), is_positional=True, is_repeated=True
)


def command_for(family: AnyFamily, verb: Verb) -> Command:
    """Return a family's verb as a command."""
    name, options = f"{family.name} {verb.name}", options_for(family, verb)
    run = partial(_run, family, verb, options)
    return Command(name, verb.summary, verb.example, [*options.values()], run, verb.purpose)


def options_for(family: AnyFamily, verb: Verb) -> dict[str, Option]:
    """Return all of a command's options: the verb's own, and those for input and output."""
    own = verb.options()
    options = [INPUTS] * verb.takes_input + [*own.values()]
    if verb.name == "check":
        options.append(duplicates.OPTION)
    if verb.takes_input and "timeout" in own and not verb.is_serial:
        options.append(named("jobs", Jobs))
    takes_puzzles = verb.takes_input and not verb.takes_files
    if takes_puzzles or any(o.is_positional and o.is_source for o in own.values()):
        options += [*options_of(family.formats.reader), named("ignore_unread", IgnoreUnread)]
    options += options_of(Output) + options_of(Long) * (verb.is_resumable or "jobs" in own)
    return {option.name: option for option in options}


def _run(family: AnyFamily, verb: Verb, options: dict[str, Option], typed: Keywords) -> Status:
    """Sort the options into the output's, the reader's and the verb's own, and then run it."""
    output = group_of(Output, typed)
    group_of(Long, typed)  # only to take them out: `Command.call` has set up the long job
    files: list[str] = []
    for key, value in typed.items():
        if options[key].is_path or options[key].is_source:
            files += value if options[key].is_repeated else [value]
    inputs = Inputs(typed.pop("inputs", None) if verb.takes_input else ["-"], files)
    given = {key: parsed(options[key], value) for key, value in typed.items()}
    for_reader = {o.name for o in options_of(family.formats.reader) if "format" in options}
    name, for_verb = verb.name, {key: given[key] for key in given.keys() - for_reader}
    verb = _chosen_mode(verb, given, for_reader)
    style = _style(verb, given, output)
    stated = {key: given.pop(key) for key in for_reader & given.keys()}
    own = {key: given[key] for key in verb.own_options().keys() & given.keys()}
    for key in own.keys() & {o.name for o in options.values() if o.is_positional and o.is_source}:
        own[key] = _puzzle_in(family, verb.name, own[key], stated, "ignore_unread" in given)
    work: Callable[..., Any] = partial(verb.run, **own)
    bulk = verb.bulk(given) if style.allows_bulk else None
    packs, is_listing = {"packs": True} if bulk else {}, inspect.isgeneratorfunction(verb.run)
    if not verb.takes_input:
        if is_listing:
            return batch.listing(style, inputs, work(**packs), bulk)
        return batch.answer(style, inputs, work)
    read: Read[Any] = _whole_file
    if not verb.takes_files:
        reader = family.formats.reader(**stated, **packs)
        read = suggesting_family(family, verb.name, verb.read(reader))
    items = inputs.records(read, "ignore_unread" in given)
    if is_listing:
        return batch.listing(style, inputs, _answers_for_one(items, verb.name, work))
    if "duplicates" in given:
        work = duplicates.check_for(work)
        items = duplicates.with_ids(items, family.library.puzzle_id)
    is_stage = "jobs" not in verb.own_options()  # else the work on each puzzle is the long job
    jobs = given.get("jobs") if is_stage and "jobs" in options else 1
    rebuild = partial(_rebuilt, family.name, name, for_verb, output, own)
    how = batch.Work(work, jobs, bulk, is_stage, None if verb.takes_files else rebuild)
    return batch.run(style, inputs, items, how)


def _rebuilt(
    family: str, name: str, given: Keywords, output: Output, own: Keywords
) -> tuple[Style[Any], batch.Work]:
    """Make in a helper process the style and the work that `_run` made."""
    verb = family_named(family).verb(name)
    assert verb
    verb = _chosen_mode(verb, given, set())
    style, work = _style(verb, given, output), partial(verb.run, **own)
    bulk = verb.bulk(given) if style.allows_bulk else None
    return style, batch.Work(duplicates.check_for(work) if "duplicates" in given else work, 1, bulk)


def _whole_file(source: Source) -> list[Located[Any]]:
    return [(0, source)]


def _chosen_mode(verb: Verb, given: Keywords, for_reader: set[str]) -> Verb:
    """Return the verb or the mode that the options choose, and refuse those of another mode."""
    chosen = next((mode for mode in verb.modes if mode.name in given), verb)
    allowed = {chosen.name, "timeout", "jobs", *for_reader, *chosen.own_options()}
    for key in (given.keys() & verb.options().keys()) - allowed:
        if chosen is not verb:
            cause = _("--{key} does not go with --{mode}")
            raise UnsupportedError(cause.format(key=key, mode=chosen.name))
        mode = next(mode for mode in verb.modes if key in mode.own_options())
        raise UnsupportedError(_("--{key} goes with --{mode}").format(key=key, mode=mode.name))
    return chosen.prepare(chosen, given)


def _style(verb: Verb, given: Keywords, output: Output) -> Style[Any]:
    """Return the output's style, and refuse now a format that can't hold all that is asked for."""
    display = duplicates.display_for(verb.display) if "duplicates" in given else verb.display
    style = style_of(display, output, group_of(Look, given))
    for flag in (o.flag for o in verb.own_options().values() if o.is_for_one and o.name in given):
        refusal = _("{flag} goes with one puzzle, and the input has several").format(flag=flag)
        style = replace(style, batch_refusal=refusal)
    if given.get("count", 1) > 1 and not display.pages:  # a document holds them all
        style.for_batch()  # refuses a format of one puzzle, before any work is spent
    return style


def _puzzle_in(
    family: AnyFamily, verb: str, source: Any, stated: Keywords, is_quiet: bool
) -> object:
    """Read an argument that is one puzzle, and tell the user what was not read."""
    puzzle = only(
        suggesting_family(family, verb, family.formats.reader(**stated))(source), source.name
    )
    if puzzle.unread and not is_quiet:
        console.complain(LoshuError(unread_remark(puzzle.unread), source.name))
    return puzzle


def _answers_for_one(
    items: Iterator[Item[Any]], name: str, work: Callable[[Any], Any]
) -> Iterator[object]:
    """Yield the answers for the input's one puzzle."""
    (file, line, puzzle), *others = islice(items, 2)
    try:
        if isinstance(puzzle, LoshuError):
            raise puzzle
        if others:
            cause = _("--{name} goes with one grid, and the input has several")
            raise UnsupportedError(cause.format(name=name))
        yield from work(puzzle)
    except LoshuError as error:
        raise error.at(file, line) from None
