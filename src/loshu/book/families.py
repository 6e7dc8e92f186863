"""The families that a book can hold, and which of them a file belongs to."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from loshu.core import stored
from loshu.core.errors import LoshuError, UnreadableError, unknown_name
from loshu.core.messages import _
from loshu.io import json_stream
from loshu.io.formats import Located, attempt
from loshu.io.source import Source

_SAMPLE = 5  # records, so that a slip in the first does not hide the family


@dataclass(frozen=True)
class Family:
    name: str
    heading: Callable[[], str]
    extensions: tuple[str, ...]  # that no other family has
    reader: Callable[[Any, Source], Iterator[Located[Any]]]  # takes the family's `formats`
    options: tuple[str, ...]  # of its `generate`, that a section may set
    is_rated: bool = False

    @property
    def verbs(self) -> Any:
        """Its package, which is loaded only for a book that needs it."""
        return import_module(f"loshu.{self.name}")

    @property
    def formats(self) -> Any:
        return import_module(f"loshu.{self.name}.formats")

    def records(self, source: Source) -> Iterator[Located[Any]]:
        return self.reader(self.formats, source)


_SQUARE = ("size", "clues", "minimal")

SUDOKU = Family(
    "sudoku",
    lambda: _("Sudoku"),
    (".sdk", ".sdm", ".sdx", ".ss", ".opensudoku"),
    lambda formats, source: formats.records(source, formats.Hints.of()),
    (*_SQUARE, "grade", "box", "diagonal", "regions", "technique", "symmetry"),
    is_rated=True,
)
NONOGRAM = Family(
    "nonogram",
    lambda: _("Nonograms"),
    (".non", ".nonpack", ".pbn", ".nin", ".mk", ".cwd", ".g"),
    lambda formats, source: formats.records(source),
    ("size", "grade", "density", "colours"),
    is_rated=True,
)
LATIN = Family(
    "latin",
    lambda: _("Latin squares"),
    (),
    lambda formats, source: formats.records(source),
    _SQUARE,
)
MAGIC = Family(
    "magic",
    lambda: _("Magic squares"),
    (),
    lambda formats, source: formats.records(source, {}),
    _SQUARE,
)
FAMILIES = (SUDOKU, NONOGRAM, LATIN, MAGIC)

Found = tuple[Family, int, Any]
"""A puzzle's family, its line, and the puzzle or the reason why there is none."""


def family_named(name: str) -> Family:
    for family in FAMILIES:
        if family.name == name.strip().lower():
            return family
    raise unknown_name("family", name, [family.name for family in FAMILIES])


def puzzles_in(
    path: Path, family: Family | None = None, likely: Container[Family] = ()
) -> Iterator[Found]:
    """Stored puzzles name their own families, and may mix them. `family` is for other files."""
    if _names_families(path):
        yield from _stored(path, family)
        return
    family = family or family_of(path, likely)
    for line, puzzle in family.records(Source.from_path(path)):
        yield family, line, puzzle


def family_of(path: Path, likely: Container[Family] = ()) -> Family:
    """`likely` settles a doubt between families that can both read it."""
    for family in FAMILIES:
        if path.suffix.lower() in family.extensions:
            return family
    if not (fault := _fault(path, SUDOKU)):  # any Sudoku would pass for a Latin square too
        return SUDOKU
    able = [family for family in FAMILIES[1:] if not _fault(path, family)]
    able = [family for family in able if family in likely] or able
    if len(able) == 1:
        return able[0]
    doubt = (
        f"it can be read as {' or as '.join(family.name for family in able)}"
        if able
        else f"no family can read it (as a Sudoku, {fault.cause})"
    )
    raise UnreadableError(f"{doubt}; say which it is with --family, or `family`", str(path))


def _fault(path: Path, family: Family) -> LoshuError | None:
    source = Source.from_path(path)
    try:
        sample = [record for _line, record in islice(family.records(source), _SAMPLE)]
    finally:
        source.close()
    return sample[0] if all(isinstance(record, LoshuError) for record in sample) else None


def _names_families(path: Path) -> bool:
    source = Source.from_path(path)
    try:
        first = (
            next(json_stream.values(source), (0, None))[1] if json_stream.is_json(source) else None
        )
    except LoshuError:  # a workbook, or a fault that the family's reader will name
        return False
    finally:
        source.close()
    return isinstance(first, dict) and bool(stored.family_of(first))


def _stored(path: Path, usual: Family | None) -> Iterator[Found]:
    source, family = Source.from_path(path), usual or SUDOKU

    def build(record: object) -> Any:
        nonlocal family
        if isinstance(record, LoshuError):
            raise record
        if not isinstance(record, dict):
            raise UnreadableError("a stored puzzle is a JSON object")
        family = family_named(stored.family_of(record) or family.name)
        try:
            return family.verbs.parse(stored.to_line(record))
        except LoshuError as error:
            raise type(error)(error.cause) from None  # its line is not the file's

    try:
        for line, record in json_stream.values(source):
            puzzle = attempt(line, build, record)[1]
            yield family, line, puzzle
    except LoshuError as error:
        raise error.at(str(path)) from None
    finally:
        source.close()
