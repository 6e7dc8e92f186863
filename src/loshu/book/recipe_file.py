"""A recipe in TOML. Its paths start from its own folder."""

import difflib
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from loshu import nonogram
from loshu.book.kinds import kind_named
from loshu.book.recipe import Recipe, Section, all_keys, keys_of
from loshu.core.errors import LoshuError, UnreadableError, UnsupportedError, quoted
from loshu.core.messages import _
from loshu.core.options import options_of
from loshu.core.stored import whole
from loshu.core.text import one_line
from loshu.draw.look import File
from loshu.families import MODULES
from loshu.io.source import Source

VERSION = 2
# What version 1 did by default. Written out, these give a seed the puzzles that it gave then.
_FORMER_DEFAULTS: dict[str, dict[str, object]] = {
    "sudoku": {"clues": "any", "symmetry": "none", "repeats": False},
    "nonogram": {"theme": "abstract"},
    "latin": {"repeats": False},
    "magic": {"repeats": False},
    "pictures": {"crop": "none", "contrast": 0},
}

_SECTION_KEYS = [field.name for field in fields(Section) if field.name != "options"]
_BOOK_KEYS = ["section"]
_BOOK_KEYS += [field.name for field in fields(Recipe) if field.name not in ("sections", "file")]
_PATHS = ["files", "pictures", "pages", *(o.name for o in options_of(Recipe) if o.is_path)]
_HINTS: dict[str, Callable[[], str]] = {
    "[“”‘’]": lambda: _("use straight quotes"),
    r"\\": lambda: _("write a path with /, or in single quotes"),
    "\xa0": lambda: _("the line has a non-breaking space"),
}


def is_recipe(path: File) -> bool:
    """Return True for a recipe's file. Its content counts too, since Notepad adds .txt."""
    if Path(path).suffix.lower() == ".toml":
        return True
    with suppress(LoshuError, OSError):
        if Path(path).is_file():
            with closing(Source.from_path(path)) as source:
                return any(re.match(r"(?i)\s*\[\[\s*section", line) for line in source.head)
    return False


def read_recipe(path: File) -> Recipe:
    """Read a TOML file and return its `Recipe`. Paths in it start from the file's own folder.

    >>> from loshu import book
    >>> recipe = book.read_recipe("examples/book.toml")
    >>> recipe.title, recipe.sections[0].name
    ('Puzzles for a Rainy Day', 'Warming Up')
    """
    try:
        table, folder = _parse_toml(Source.from_path(path).text()), Path(path).parent
        version = _checked_version(table.pop("version", None))
        keys = _checked_keys(table, folder, _BOOK_KEYS)
        tables = keys.pop("section", [])
        if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
            raise UnreadableError(_("each section starts with [[section]], in double brackets"))
        sections = []
        for number, each in enumerate(tables, 1):
            with in_section(number, each.get("name")):
                stated = _checked_keys(each, folder, _section_keys(each))
                sections.append(Section(**migrated(stated, version)))
        return Recipe(sections=sections, file=path, version=version, **keys)
    except LoshuError as error:
        raise error.at(str(path)) from None


def migrated(section: dict[str, Any], version: int) -> dict[str, Any]:
    """Return a section's keys from a recipe of some version, as they are written today."""
    if version == VERSION or section.get("files") or section.get("pages"):
        return section
    kind = (
        "pictures"
        if section.get("pictures")
        else kind_named(str(section["family"])).name
        if "family" in section
        else ""
    )
    return _FORMER_DEFAULTS.get(kind, {}) | section


@contextmanager
def in_section(number: int, name: object, file: File | None = None) -> Iterator[None]:
    """Name the section in any error raised inside that has no file of its own."""
    try:
        yield
    except LoshuError as error:
        if error.file:
            raise
        place = _("section {number}").format(number=number) + (f" ({quoted(name)})" if name else "")
        raise error.unplaced(place).at(str(file) if file else None) from None


def _parse_toml(text: str) -> dict[str, Any]:
    text = re.sub(r"\r*\n|\r", "\n", text).rstrip("\x1a")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UnreadableError(_("broken TOML: it nests too deeply")) from None
    except ValueError as error:
        place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        cause, line = (place[1], int(place[2])) if place else (str(error), None)
        faulty = text.split("\n")[line - 1] if line else ""
        hints = [hint() for mark, hint in _HINTS.items() if re.search(mark, faulty)]
        raise UnreadableError(
            "; ".join([_("broken TOML: {reason}").format(reason=cause), *hints]), line=line
        ) from None


def _section_keys(table: dict[str, Any] | None = None) -> list[str]:
    """Return the keys that a section may have. The other families are loaded only if need be."""
    if table:
        name = str(table.get("family"))
        make = kind_named(name).generate if name in MODULES else nonogram.from_image
        if table.keys() <= {*(own := [*_SECTION_KEYS, *keys_of(make)])}:
            return own
    return [*dict.fromkeys([*_SECTION_KEYS, *(option.name for option in all_keys())])]


def _checked_version(version: object) -> int:
    if version is None:
        cause = _("a recipe starts with the line `version = {version}`")
        raise UnreadableError(cause.format(version=VERSION))
    if not 1 <= (number := whole(version) or 0) <= VERSION:
        cause = _("the recipe's version is {version}, and this Loshu reads 1 to {most}")
        raise UnsupportedError(cause.format(version=quoted(version), most=VERSION))
    return number


def _checked_keys(table: dict[str, Any], folder: Path, known: list[str]) -> dict[str, Any]:
    """Refuse unknown keys, and return the table with its paths starting from `folder`."""
    for key in table:
        if key not in known:
            cause = _("unknown key {key}")
            raise UnsupportedError(cause.format(key=quoted(key))).adding(_suggestion(key, known))
    paths = {key: _path_from(folder, value) for key, value in table.items() if key in _PATHS}
    if str(table.get("lang")).lower().endswith(".po"):
        paths["lang"] = str(_path_from(folder, table["lang"]))
    return table | paths


def _suggestion(key: str, known: list[str]) -> str:
    if key in _BOOK_KEYS:
        return _("it is a key of the book, so move it above the first [[section]]")
    if key in _section_keys():
        return _("it is a key of a section, so move it below a [[section]]")
    if close := difflib.get_close_matches(key.lower(), known, 1):
        return _("did you mean {name}?").format(name=f"`{close[0]}`")
    return _("choose from {choices}").format(choices=", ".join(known))


def _path_from(folder: Path, value: object) -> object:
    if isinstance(value, list):
        return [_path_from(folder, each) for each in value]
    if not isinstance(value, str):
        return value
    if one_line(value) != value.strip():  # "art\new" has a line break in it
        cause = _("the path {path} has an escape in it; write it with /")
        raise UnreadableError(cause.format(path=quoted(value)))
    return folder / value.replace("\\", "/")
