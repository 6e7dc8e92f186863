"""What a publisher asks for."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from loshu.book.families import Family, family_named
from loshu.book.trim import trim_of
from loshu.core.errors import IllegalError, quoted
from loshu.core.limits import MAX_BOOK_PUZZLES
from loshu.teaching.rating import as_grade

File = str | os.PathLike[str]

MOST_A_PAGE, MOST_ANSWERS_A_PAGE = 6, 20

_KINDS: dict[str, tuple[Any, str]] = {
    "str": (str, "text in quotes"),
    "int": (int, "a whole number"),
    "float": (int | float, "a number"),
    "bool": (bool, "true or false"),
    "File": (str | os.PathLike, "a path in quotes"),
    "Sequence[File]": (tuple, "a list of paths"),
    "Sequence[Section]": (tuple, "a list of sections"),
}
_OF_THE_SECTION = ("name", "family", "files", "pictures", "count", "per_page", "keep_order")
_OF_PICTURES = ("size", "colours", "grade", "keep_picture")


@dataclass(frozen=True, kw_only=True)
class Section:
    """Its puzzles come from `files` or from `pictures`, or else `count` of them are generated."""

    name: "str | None" = None
    family: "str | None" = None
    files: "Sequence[File]" = ()
    pictures: "Sequence[File]" = ()
    count: "int | None" = None
    per_page: "int | None" = None
    keep_order: "bool" = False
    grade: "str | None" = None
    size: "int | str | None" = None
    box: "str | None" = None
    diagonal: "bool | None" = None
    regions: "str | None" = None
    technique: "str | None" = None
    clues: "int | str | None" = None
    symmetry: "str | None" = None
    minimal: "bool | None" = None
    density: "float | None" = None
    colours: "int | None" = None
    keep_picture: "bool | None" = None

    def __post_init__(self) -> None:
        _check_kinds(self)
        _within(self.count, "count", 1, MAX_BOOK_PUZZLES)
        _within(self.per_page, "per_page", 1, MOST_A_PAGE)
        if self.grade is not None:
            vars(self)["grade"] = as_grade(self.grade)
        source, allowed = self._source(self.stated_family())
        if stray := [key for key in self.options() if key not in allowed]:
            raise IllegalError(f"`{stray[0]}` does not apply to {source}")

    @property
    def is_generated(self) -> bool:
        return not (self.files or self.pictures)

    def stated_family(self) -> Family | None:
        return None if self.family is None else family_named(self.family)

    def options(self) -> dict[str, Any]:
        """Those that say what kind of puzzle is wanted."""
        stated = {key: value for key, value in vars(self).items() if value is not None}
        return {key: value for key, value in stated.items() if key not in _OF_THE_SECTION}

    def _source(self, family: Family | None) -> tuple[str, Sequence[str]]:
        if self.files and self.pictures:
            raise IllegalError("give `files` or `pictures`, not both")
        if self.files:
            return "puzzles from files", ("grade",)
        if self.pictures:
            if family and family.name != "nonogram":
                raise IllegalError(f"pictures make nonograms, not {family.name}")
            return "pictures", _OF_PICTURES
        if not family or not self.count:
            raise IllegalError("give `files`, or `pictures`, or a `family` and a `count`")
        return f"the family {family.name}", family.options


@dataclass(frozen=True, kw_only=True)
class Recipe:
    sections: "Sequence[Section]"
    title: "str | None" = None
    subtitle: "str | None" = None
    author: "str | None" = None
    publisher: "str | None" = None
    copyright: "str | None" = None
    isbn: "str | None" = None
    lang: "str | None" = None  # by default, the language in force
    trim: "str" = "a4"
    large_print: "bool" = False
    font: "File | None" = None
    bold_font: "File | None" = None
    per_page: "int | None" = None
    answers_per_page: "int | None" = None
    dividers: "bool" = True
    seed: "int | None" = None
    exclude: "Sequence[File]" = ()
    file: "File | None" = None  # that it was read from

    def __post_init__(self) -> None:
        _check_kinds(self)
        if not self.sections:
            raise IllegalError("a book needs at least one [[section]]")
        _within(self.per_page, "per_page", 1, MOST_A_PAGE)
        _within(self.answers_per_page, "answers_per_page", 1, MOST_ANSWERS_A_PAGE)
        _within(self.seed, "seed", 0, 2**64 - 1)
        trim_of(self.trim)

    @property
    def is_random(self) -> bool:
        return any(section.is_generated for section in self.sections)

    def sources(self) -> list[File]:
        """The files and folders that its puzzles come from."""
        return [path for section in self.sections for path in (*section.files, *section.pictures)]

    def inputs(self) -> Iterator[Path]:
        """With `exclude`, these are all that it names, none of which may be written over."""
        own = (self.file, self.font, self.bold_font, self.lang)
        return (Path(path) for path in (*own, *self.sources()) if path)


def _check_kinds(value: Section | Recipe) -> None:
    """By the annotations, which are quoted so that they can be read as text."""
    for field in fields(value):
        names, given = str(field.type).split(" | "), getattr(value, field.name)
        if given is None and "None" in names:
            continue
        kinds = [_KINDS[name] for name in names if name != "None"]
        if names[0].startswith("Sequence"):
            given = tuple(given) if isinstance(given, list | tuple) else (given,)
            item = Section if "Section" in names[0] else _KINDS["File"][0]
            vars(value)[field.name], fits = given, all(isinstance(each, item) for each in given)
        elif isinstance(given, bool):
            fits = "bool" in names
        else:
            fits = any(isinstance(given, kind) for kind, _words in kinds)
        if not fits:
            wanted = " or ".join(words for _kind, words in kinds)
            raise IllegalError(f"`{field.name}` must be {wanted}, not {quoted(given)}")


def _within(value: int | None, key: str, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise IllegalError(f"`{key}` must be from {least} to {most:,}, not {quoted(value)}")
