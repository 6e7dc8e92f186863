"""Which variants there are, and the sequence of puzzles that `generate` makes of them."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from loshu.core.errors import IllegalError, LimitError, unknown_name
from loshu.core.limits import MAX_GENERATED_VARIANT_SIZE
from loshu.core.messages import _, listed
from loshu.core.options import Option
from loshu.grid.explaining.techniques import BY_ID
from loshu.grid.generating.setting import Brief, attempt
from loshu.grid.grids import unpacked
from loshu.grid.ids import board_id
from loshu.grid.puzzle import P, Puzzle
from loshu.grid.rules.rule import UnitRule
from loshu.grid.rules.stored import rules_from_json, variants
from loshu.steps.rating import Bands, grade_of
from loshu.steps.techniques import Names
from loshu.verbs.generated import Generated, excluding
from loshu.verbs.sequence import Stream

Variant = Annotated[
    Names,
    Option(
        "NAMES", "Such as killer, thermo, jigsaw or calcudoku. Several combine.", is_repeated=True
    ),
]

_PLAIN = ("", "classic", "none")


def named(names: Names) -> tuple[str, ...]:
    """Check a list of variants, or text with commas between them, and return them in one order."""
    text = ",".join([names] if isinstance(names, str) else map(str, names or ())).lower()
    words = {"-".join(word.replace("_", " ").split()) for word in re.split("[,+]", text)}
    if not (words := words.difference(_PLAIN)):
        return ()
    known = variants()
    for word in sorted(words - known.keys()):
        raise unknown_name(_("variant"), word, sorted(known))
    if len(caged := sorted(word for word in words if known[word].invented == "recut")) > 1:
        cause = _("{variants} each cut the whole grid into cages; choose one")
        raise IllegalError(cause.format(variants=listed(caged)))
    return tuple(sorted(words))


def _require_possible(brief: Brief, blank: Puzzle) -> None:
    """Refuse at once what no puzzle of these variants can meet."""
    kinds, names = [variants()[name] for name in brief.variants], listed(brief.variants)
    is_caged = any(kind.invented == "recut" for kind in kinds)
    if is_caged and brief.minimal and brief.clues[0]:
        cause = _("{variants} needs no givens, so it can't be minimal and have some")
        raise IllegalError(cause.format(variants=names))
    rows = [BY_ID[id] for id in brief.difficulty.techniques] if brief.difficulty else []
    for group, is_there in (
        ("variants", not all(issubclass(kind, UnitRule) for kind in kinds)),
        ("leftovers", is_caged or "xv" in brief.variants),
    ):
        if rows and not is_there and all(group in row.groups for row in rows):
            raise IllegalError(
                _("{variants} never needs {technique}").format(variants=names, technique=rows[0].id)
            )
    if not all(issubclass(kind, UnitRule) or kind.is_blind for kind in kinds):
        blank.require_countable(names)


def stream(
    blank: P,
    brief: Brief,
    count: int,
    bands: Bands,
    exclude: Iterable[P],
    repeats: bool,
    seed: int | None,
    jobs: int | None,
    timeout: float | None,
) -> Stream[Generated[P]]:
    """Return new puzzles that meet the brief. They have the class and the symbols of `blank`."""
    if brief.variants and brief.size > MAX_GENERATED_VARIANT_SIZE:
        cause = _("variants are generated up to size {most}, not {size}")
        raise LimitError(cause.format(most=MAX_GENERATED_VARIANT_SIZE, size=brief.size))
    if brief.variants and brief.size < 3:
        raise IllegalError(_("a variant needs a size from 3 up"))
    _require_possible(brief, blank)

    def made(
        id: str, givens: bytes, grid: bytes, rating: float | None, rules: str, seed: int
    ) -> Generated[P]:
        rows, solution = unpacked(givens, brief.size), unpacked(grid, brief.size)
        puzzle = replace(
            blank, givens=rows, rules=tuple(rules_from_json(json.loads(rules))), solution=solution
        )
        return Generated(
            puzzle, id, rating, None if rating is None else grade_of(rating, bands), seed=seed
        )

    known = excluding(exclude, lambda puzzle: [board_id(puzzle.board)], repeats=repeats)
    return Stream(
        "Variant puzzles",
        partial(attempt, brief),
        made,
        count,
        exclude=known,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
        repeats=repeats,
    )
