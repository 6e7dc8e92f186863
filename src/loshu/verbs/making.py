"""The verb `generate`, which is the same in every family."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from loshu.core.errors import LoshuError
from loshu.core.messages import _
from loshu.core.options import Keywords, options_of
from loshu.core.stored import family_of
from loshu.draw import icons
from loshu.io import json_stream
from loshu.io.puzzle import P
from loshu.io.records import Located, good, with_special_objects
from loshu.io.source import Source
from loshu.io.writer import Writer
from loshu.jobs import available_cores
from loshu.verbs.family import Family
from loshu.verbs.generated import Generated
from loshu.verbs.solving import states_rules
from loshu.verbs.verb import Display, Ending, Purpose, Verb


def generate(family: Family[P], example: str = "--count 6 -o 'sheet-{index}.pdf'") -> Verb:
    """Return the family's `generate`, with the options of its library function."""
    options = options_of(family.library.generate)
    about_input = [option.name for option in options if option.group]

    def run(*, count: int = 1, packs: bool = False, **given: Any) -> Iterator[object]:
        stated = {name: given[name] for name in about_input if name in given}
        excluded = _excluded(family, given.pop("exclude", ()), stated)
        given.setdefault("jobs", available_cores())  # the library starts no process unasked
        made = family.library.generate(count, exclude=excluded, **given)
        yield from made.packs() if packs else made.at_most()
        if shortage := made.shortage():
            raise Ending(shortage, is_error=True)
        if made.timed_out:
            text = _(
                "Time ran out with {found} of {count} puzzles. "
                "Allow more with --timeout, or ask less."
            )
            raise Ending(text.format(found=made.found, count=count), timed_out=True)

    def prepare(verb: Verb, given: Keywords) -> Verb:
        """Draw the puzzles if they have extra rules or pictures, which one line can't show."""
        has_pictures = given.get("theme") not in (None, "letters")
        has_room = not (states_rules(family, given) or given.get("variant") or has_pictures)
        return verb if has_room else replace(verb, display=replace(verb.display, line=None))

    def lost_credit(made: Generated[P], writer: Writer[Generated[P]] | None) -> list[str]:
        credit = icons.credit_for(made.puzzle.credits.copyright)
        if not credit or not writer or "copyright" in writer.holds:
            return []
        text = _("the {format} format has no room for the credit, so give it yourself: {credit}")
        return [text.format(format=writer.name, credit=credit)]

    lines = next((writer for writer in family.formats.writers if writer.name == "line"), None)
    display = Display[Generated[P]](
        line=(lambda made: lines.write(made.puzzle).rstrip("\n")) if lines else None,
        writers=family.formats.writers_of(_with_level),
        remarks=lost_credit,
        fits_a_book=True,
    )
    summary = "Make unique puzzles, none of them equivalent to another."
    verb = Verb("generate", summary, example, run, display, purpose=Purpose.MAKE)
    return replace(verb, more_options=options, prepare=prepare)


def _with_level(made: Generated[P]) -> P:
    """Return the puzzle with its grade as its level, for formats that have no field for a grade."""
    credits = replace(made.puzzle.credits, level=made.grade or "")
    return made.puzzle.changed(credits=credits) if made.grade else made.puzzle


def _excluded(family: Family[P], paths: Iterable[str], stated: Keywords) -> Iterator[P]:
    """Yield the puzzles in those files. A book's file has other families too, which are skipped."""

    def read(source: Source) -> Iterable[Located[P]]:
        """Text is read with the request's rules and symbols, if it fits them."""
        if stated and source.path and not json_stream.is_json(source):
            records = list(family.formats.reader(**stated)(source))
            if not any(isinstance(record, LoshuError) for _line, record in records):
                return records
            source = Source.from_path(source.path)
        return family.formats.reader()(source)

    own = with_special_objects(
        read, lambda record: family_of(record) not in ("", family.name), keep=False
    )
    for path in paths:
        yield from good(own(Source.from_path(path)))
