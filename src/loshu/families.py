"""The table of families, and which of them a file belongs to."""

from collections import Counter
from collections.abc import Callable, Container
from contextlib import closing, suppress
from importlib import import_module
from itertools import islice
from pathlib import PurePath

from loshu.core import stored
from loshu.core.deadline import Deadline
from loshu.core.errors import LoshuError, UnreadableError, unknown_name
from loshu.core.messages import _, either
from loshu.core.text import is_comment
from loshu.core.verdict import Verdict
from loshu.io import json_stream
from loshu.io.puzzle import BasePuzzle
from loshu.io.source import Source
from loshu.verbs.family import Family

# Each module has a FAMILY. They are named, not imported, so that a command loads only its own.
MODULES = {
    "sudoku": "loshu.sudoku.family",
    "nonogram": "loshu.nonogram.family",
    "latin": "loshu.latin.family",
    "magic": "loshu.magic.family",
}

AnyFamily = Family[BasePuzzle]
_Sample = list[BasePuzzle | LoshuError]
_SAMPLE = 5  # records, so that a slip in the first does not hide the family
_SOLVED_SAMPLE = 30  # records, since half of the Latin squares of order 4 happen to fit the boxes
_LARGEST_SOLVED, _SOLVING_SECONDS = 16, 1


def family_named(name: str) -> AnyFamily:
    if (key := name.strip().lower()) not in MODULES:
        raise unknown_name(_("family"), name, list(MODULES))
    family: AnyFamily = import_module(MODULES[key]).FAMILY
    return family


def families() -> list[AnyFamily]:
    return list(map(family_named, MODULES))


def stated_family(source: Source) -> str:
    """Return the family that the source's first JSON record names, or "". This closes it."""
    with closing(source), suppress(LoshuError):  # a workbook, or a fault that a reader will name
        if json_stream.is_json(source):
            first = next(json_stream.values(source), (0, None))[1]
            return stored.family_of(first) if isinstance(first, dict) else ""
    return ""


def _linked_family(source: Source) -> str | None:
    """Return the family of a link or an id that is the first line, or "" if that does not say.

    Return None if there is none. This closes the source.
    """
    from loshu.grid.formats import links

    with closing(source), suppress(LoshuError):
        lines = [line for line in source.head if line.strip() and not is_comment(line)]
        if lines and len(lines[0].split()) == 1 and not json_stream.is_json(source):
            if link := links.find(lines[0]):
                return link.family()
            if all(map(links.short_link_fault, lines)):
                return ""
    return None


def _sample(family: AnyFamily, source: Source, most: int) -> _Sample:
    with closing(source):
        return [each for _line, each in islice(family.formats.reader()(source), most)]


def _verdicts(family: AnyFamily, sample: _Sample) -> Counter[Verdict]:
    """Count the verdicts of the puzzles that state no rules."""
    deadline = Deadline(_SOLVING_SECONDS)
    puzzles = (p for p in sample if isinstance(p, BasePuzzle))
    plain = (p for p in puzzles if p.size <= _LARGEST_SOLVED and not p.further_rules())
    return Counter(family.formats.verdict(puzzle, deadline) for puzzle in plain)


def _may_be_latin(reopen: Callable[[], Source], sample: _Sample) -> bool:
    """Return True if grids that look like Sudoku are better puzzles without their boxes."""
    sudoku = family_named("sudoku")
    if len(sample) == _SAMPLE:  # a shorter one is the whole input, which may be a slow image
        sample = _sample(sudoku, reopen(), _SOLVED_SAMPLE)
    if not (boxed := _verdicts(sudoku, sample))[Verdict.NONE]:
        return False
    latin = family_named("latin")
    unboxed = _verdicts(latin, _sample(latin, reopen(), _SOLVED_SAMPLE))
    return unboxed[Verdict.UNIQUE] > boxed[Verdict.UNIQUE]


def family_of(
    reopen: Callable[[], Source],
    likely: Container[AnyFamily] = (),
    must_be_typical: bool = False,
) -> AnyFamily:
    """Tell an input's family: by what it states, its extension, its link, or who can read it.

    `likely` settles a doubt between two that can both read it. With `must_be_typical`, being the
    only one that can read it is not enough, since a mistyped puzzle may pass for another kind.
    """
    source, choices = reopen(), families()
    if name := stated_family(source):
        return family_named(name)
    for family in choices:
        if PurePath(source.name or "").suffix.lower() in family.extensions:
            return family
    if (linked := _linked_family(reopen())) is not None:  # its reader will name any fault
        return family_named(linked) if linked else max(choices, key=likely.__contains__)
    ranks, faults = dict[AnyFamily, tuple[bool, ...]](), dict[str, LoshuError]()
    samples = dict[AnyFamily, _Sample]()
    for family in choices:
        sample = samples[family] = _sample(family, reopen(), _SAMPLE)
        if errors := [each for each in sample if isinstance(each, LoshuError)]:
            faults[family.name] = errors[0]
        puzzles = [each for each in sample if not isinstance(each, LoshuError)]
        is_typical = 2 * sum(map(family.is_typical, puzzles)) >= len(sample)
        is_clean = 2 * sum(not puzzle.unread for puzzle in puzzles) >= len(sample)
        if puzzles and (is_typical or not must_be_typical):
            # Any Sudoku reads as a Latin square too, so the table's first family wins a tie.
            is_first = family.name == next(iter(MODULES))
            ranks[family] = is_typical, is_clean, is_first, family in likely
            if all(ranks[family][:3]):
                break
    best = [family for family, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) == 1:
        (found,) = best
        is_favoured = found in likely and family_named("latin") not in likely
        # One slip can make a Sudoku a good Latin puzzle, so only the user can tell which is meant.
        if found.name == "sudoku" and not is_favoured and _may_be_latin(reopen, samples[found]):
            cause = _("it has no solution as a Sudoku, but one as a Latin square")
            raise UnreadableError(cause, source.name)
        return found
    if best:
        readings = either(_("as {family}").format(family=family.name) for family in best)
        raise UnreadableError(_("it can be read {readings}").format(readings=readings), source.name)
    causes = [
        _("as {family}, {cause}").format(family=name, cause=fault.cause)
        for name, fault in islice(faults.items(), 2)
    ]
    error = UnreadableError("; ".join([_("no family is sure of it"), *causes]), source.name)
    error.advice = tuple(clause for fault in faults.values() for clause in fault.advice)
    raise error
