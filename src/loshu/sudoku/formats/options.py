"""What the user says about a puzzle beside its file: --box, --diagonal, --regions, --symbols."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial, reduce
from typing import Annotated, Self, TypedDict

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_SUDOKU_SIZE, MIN_SUDOKU_SIZE
from loshu.core.messages import _
from loshu.core.options import RULES, Option
from loshu.core.text import plain
from loshu.grid.alphabet import Symbols, stated_symbols
from loshu.grid.rules import Boxes, Diagonals, Regions, Rule
from loshu.io.cells import Shape
from loshu.sudoku.puzzle import Puzzle, require_size

Box = str | tuple[int, int] | None
RegionMap = str | Iterable[Iterable[int | str]] | None

_rule = partial(Option, group=RULES)


class Rules(TypedDict, total=False):
    """The options that give a Sudoku's rules and symbols."""

    box: Annotated[Box, _rule("ROWSxCOLUMNS", "The boxes' shape, such as 3x4.")]
    diagonal: Annotated[bool, _rule("", "Both long diagonals hold each symbol once.")]
    regions: Annotated[
        RegionMap,
        _rule(
            "MAP",
            "Jigsaw regions: a label a cell, as text or a file.",
            is_source=True,
            parse=lambda source: parse_regions(source.text()).grid,
        ),
    ]
    symbols: Symbols


@frozen()
class ReadOptions:
    """What a reader is told beside the file: the user's options, checked and parsed."""

    rules: tuple[Rule, ...] = ()
    symbols: tuple[str, ...] | None = None
    size: int | None = None
    format: str | None = None
    packs: bool = False  # the caller takes runs of plain 9×9 lines as a Pack

    @classmethod
    def of(
        cls,
        box: Box = None,
        diagonal: bool = False,
        regions: RegionMap = None,
        symbols: Symbols = None,
    ) -> Self:
        """Parse the user's `Rules`, which must agree on the size."""
        rules: list[Rule] = [Diagonals()] if diagonal else []
        sizes: dict[str, int] = {}  # by the sentence that states each
        if box is not None:
            rules.append(
                boxes := Boxes(*_box(box if isinstance(box, str) else "x".join(map(str, box))))
            )
            sizes[_("the boxes are for size {size}")] = boxes.rows * boxes.columns
        if regions is not None:
            jigsaw = parse_regions(regions) if isinstance(regions, str) else Regions(regions)
            rules.append(jigsaw)
            sizes[_("the regions are for size {size}")] = len(jigsaw.grid)
        if (alphabet := stated_symbols(symbols)) is not None:
            sizes[_("the symbols are for size {size}")] = len(alphabet)
        if len(set(sizes.values())) > 1:
            claims = (claim.format(size=size) for claim, size in sizes.items())
            raise IllegalError(
                reduce(
                    lambda one, other: _("{one}, but {other}").format(one=one, other=other), claims
                )
            )
        size = next(iter(sizes.values()), None)
        if size is not None:
            require_size(size)
        return cls(tuple(rules), alphabet, size)

    @cached_property
    def shape(self) -> Shape:
        return Shape(range(MIN_SUDOKU_SIZE, MAX_SUDOKU_SIZE + 1), self.size, boxes=True)

    @cached_property
    def wants_packs(self) -> bool:
        return self.packs and self.symbols is None and self.rules in ((), (Boxes(3, 3),))

    @property
    def has_regions(self) -> bool:
        """Whether the user gave boxes or regions, which replace those of the file."""
        return any(isinstance(rule, Boxes | Regions) for rule in self.rules)

    def apply(self, puzzle: Puzzle) -> Puzzle:
        """Give the user's rules and symbols to a puzzle whose format holds values."""
        if not self.rules and not self.symbols:
            return puzzle
        replaced = (Boxes, Regions) * self.has_regions + (Diagonals,) * (Diagonals() in self.rules)
        kept = (rule for rule in puzzle.rules if not isinstance(rule, replaced))
        return replace(puzzle, rules=(*self.rules, *kept), symbols=self.symbols or puzzle.symbols)


def _box(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d{1,3})\s*[xX×*,]\s*(\d{1,3})\s*", plain(text))):
        cause = _("a box is given as ROWSxCOLUMNS, such as 2x3, not {text}")
        raise UnreadableError(cause.format(text=quoted(text)))
    return int(match[1]), int(match[2])


def parse_regions(text: str) -> Regions:
    """Read a label for each cell, row by row: single characters, or words with separators."""
    words = re.findall(r"[^\s,;/|]+", re.sub(r"(?m)^[ \t]*(#|```|sep=).*", "", plain(text)))
    readings: list[Sequence[str]] = [words, "".join(words)]
    for labels in readings:
        size = math.isqrt(len(labels))
        # Nine rows of nine characters are also a square number of words.
        is_map = labels is not words or len({*words}) <= size
        if size * size == len(labels) and size > 3 and is_map:
            return Regions(in_rows(labels, size))
    cause = _("the regions have {n} labels; give one for each cell, such as 81 for 9x9")
    raise UnreadableError(cause.format(n=len(readings[1])))
