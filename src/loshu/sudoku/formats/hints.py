"""What the user says about a puzzle beside its file: --box, --diagonal, --regions, --symbols."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Self, TypedDict

from loshu.core.cell import in_rows
from loshu.core.errors import IllegalError, UnreadableError, quoted
from loshu.core.limits import MAX_SUDOKU_SIZE, MIN_SUDOKU_SIZE
from loshu.core.options import RULES, Option
from loshu.core.text import plain
from loshu.grid.alphabet import Symbols, stated_symbols
from loshu.grid.rules import Boxes, Diagonals, Regions, Rule
from loshu.io.cells import Shape
from loshu.sudoku.puzzle import Puzzle, require_size

_rule = partial(Option, group=RULES)


class Rules(TypedDict, total=False):
    box: Annotated[
        str | tuple[int, int] | None, _rule("ROWSxCOLUMNS", "The boxes' shape, such as 3x4.")
    ]
    diagonal: Annotated[bool, _rule("", "Both long diagonals hold each symbol once.")]
    regions: Annotated[
        str | Iterable[Iterable[int | str]] | None,
        _rule(
            "MAP",
            "Jigsaw regions: a label a cell, as text or a file.",
            is_source=True,
            parse=lambda source: parse_regions(source.text()).grid,
        ),
    ]
    symbols: Symbols


@dataclass(frozen=True)
class Hints:
    rules: tuple[Rule, ...] = ()
    symbols: tuple[str, ...] | None = None
    size: int | None = None
    format: str | None = None
    packs: bool = False  # the caller takes runs of plain 9×9 lines as a Pack

    @classmethod
    def of(
        cls,
        *,
        box: str | tuple[int, int] | None = None,
        diagonal: bool = False,
        regions: str | Iterable[Iterable[int | str]] | None = None,
        symbols: Symbols = None,
        format: str | None = None,
    ) -> Self:
        rules: list[Rule] = [Diagonals()] if diagonal else []
        sizes: dict[str, int] = {}
        if box is not None:
            rules.append(boxes := Boxes(*(_box(box) if isinstance(box, str) else box)))
            sizes["the boxes"] = boxes.rows * boxes.columns
        if regions is not None:
            rules.append(
                jigsaw := parse_regions(regions) if isinstance(regions, str) else Regions(regions)
            )
            sizes["the regions"] = len(jigsaw.grid)
        if (alphabet := stated_symbols(symbols)) is not None:
            sizes["the symbols"] = len(alphabet)
        if len(set(sizes.values())) > 1:
            raise IllegalError(
                ", but ".join(f"{what} are for size {n}" for what, n in sizes.items())
            )
        size = next(iter(sizes.values()), None)
        if size is not None:
            require_size(size)
        return cls(tuple(rules), alphabet, size, format)

    @cached_property
    def shape(self) -> Shape:
        return Shape(range(MIN_SUDOKU_SIZE, MAX_SUDOKU_SIZE + 1), self.size, boxes=True)

    @property
    def wants_packs(self) -> bool:
        return self.packs and self.symbols is None and self.rules in ((), (Boxes(3, 3),))

    def with_rules(self, stated: Iterable[Rule]) -> tuple[Rule, ...]:
        """A file's own rules, where the user's boxes or regions replace the file's."""
        if any(isinstance(rule, Boxes | Regions) for rule in self.rules):
            stated = [rule for rule in stated if not isinstance(rule, Boxes | Regions)]
        if Diagonals() in self.rules:
            stated = [rule for rule in stated if not isinstance(rule, Diagonals)]
        return (*self.rules, *stated)

    def apply(self, puzzle: Puzzle) -> Puzzle:
        """For formats that hold values, not symbols."""
        if not self.rules and not self.symbols:
            return puzzle
        symbols = self.symbols or puzzle.symbols
        return replace(puzzle, rules=self.with_rules(puzzle.rules), symbols=symbols)


def _box(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d{1,3})\s*[xX×*,]\s*(\d{1,3})\s*", plain(text))):
        raise UnreadableError(f"a box is given as ROWSxCOLUMNS, such as 2x3, not {quoted(text)}")
    return int(match[1]), int(match[2])


def parse_regions(text: str) -> Regions:
    """A label for each cell, row by row: single characters, or words with separators."""
    words = re.findall(r"[^\s,;/|]+", re.sub(r"(?m)^\s*#.*", "", plain(text)))
    readings: list[Sequence[str]] = [words, "".join(words)]
    for labels in readings:
        size = math.isqrt(len(labels))
        # Nine rows of nine characters are also a square number of words.
        if (
            size * size == len(labels)
            and size > 3
            and (labels is not words or len({*words}) <= size)
        ):
            return Regions(in_rows(labels, size))
    raise UnreadableError(
        f"the regions have {len(readings[1])} labels; give one for each cell, such as 81 for 9x9"
    )
