"""A recipe: what a publisher asks for in a book."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, get_origin

from loshu import nonogram
from loshu.book.files import on_disk
from loshu.book.kinds import GAME, Kind, kind_named
from loshu.book.printer import LEAST_PAGES, PAPERS, paper_named
from loshu.book.trim import Trim, trim_of
from loshu.core.errors import IllegalError, quoted
from loshu.core.limits import MAX_BOOK_PUZZLES
from loshu.core.messages import _, either, grouped, require_rewordable
from loshu.core.options import Keywords, Option, Seed, named, options_of, types_in
from loshu.draw.look import BoldFont, File, Font
from loshu.families import MODULES
from loshu.steps.rating import GradeName, as_grade

RANGES = {
    "count": (1, MAX_BOOK_PUZZLES),
    "per_page": (1, 6),
    "answers_per_page": (1, 20),
    "min_pages": (0, 1_000),
    "seed": (0, 2**64 - 1),
}
_KINDS: dict[object, tuple[Any, Callable[[], str]]] = {
    str: (str, lambda: _("text in quotes")),
    int: (int, lambda: _("a whole number")),
    float: (int | float, lambda: _("a number")),
    bool: (bool, lambda: _("true or false")),
    os.PathLike[str]: (os.PathLike, lambda: _("a path")),
}
_PATH = (str, os.PathLike)
_OF_THE_BOOK = ("count", "exclude", "seed", "jobs", "timeout", "title")


def keys_of(make: Callable[..., object]) -> dict[str, Option]:
    """Return those options of `generate` or `from_image` that a section may set."""
    return {option.name: option for option in options_of(make) if option.name not in _OF_THE_BOOK}


def all_keys() -> list[Option]:
    """Return the options that some section may set. This loads every family."""
    options = [o for name in (*MODULES, GAME) for o in keys_of(kind_named(name).generate).values()]
    options += keys_of(nonogram.from_image).values()
    return [replace(option, default=None) for option in options]  # none is needed by every section


@dataclass(frozen=True, init=False)
class Section:
    """A part of a book. Its puzzles come from `files` or `pictures`, or `count` are generated.

    Any further keywords are options of the family's `generate`, or of `from_image`. Puzzles are
    sorted by difficulty unless `keep_order` is set. A section may instead hold the publisher's own
    `pages`, which are files of Markdown, images or PDF.

    >>> from loshu import book
    >>> book.Section(name="Warming Up", family="latin", count=10, size=5).options
    {'size': 5}
    """

    name: str | None = None
    family: str | None = None
    files: Sequence[File] = ()
    pictures: Sequence[File] = ()
    pages: Sequence[File] = ()
    count: int | None = None
    per_page: int | None = None
    keep_order: bool = False
    options: Keywords = field(default_factory=dict, hash=False)

    def __init__(self, **keys: Any) -> None:
        own = {each.name: keys.pop(each.name) for each in fields(self) if each.name in keys}
        options = {key: v for key, v in (own.get("options", {}) | keys).items() if v is not None}
        vars(self).update(own, options=options)
        _check_fields(self)
        source, allowed = self._source(self.stated_kind())
        for key, value in options.items():
            if key not in allowed:
                cause = _("`{key}` does not apply to {source}")
                raise IllegalError(cause.format(key=key, source=source))
            _require_kind(key, value, allowed[key].types)
        if "grade" in options:
            options["grade"] = as_grade(options["grade"])

    def __getattr__(self, name: str) -> Any:
        """An option is an attribute too, which is None if it was not given."""
        if name.startswith("_") or name == "options" or all(o.name != name for o in all_keys()):
            raise AttributeError(name)
        return self.options.get(name)

    @property
    def is_generated(self) -> bool:
        return not (self.files or self.pictures or self.pages)

    def stated_kind(self) -> Kind | None:
        return None if self.family is None else kind_named(self.family)

    def _source(self, family: Kind | None) -> tuple[str, dict[str, Option]]:
        """Return words for where the puzzles come from, and the options that apply to that."""
        if self.pages:
            if self.files or self.pictures or family or self.count or self.per_page:
                cause = _("a section of `pages` has no puzzles, and takes only a `name`")
                raise IllegalError(cause)
            return _("pages"), {}
        if self.files and self.pictures:
            raise IllegalError(_("give `files` or `pictures`, not both"))
        if self.files:
            return _("puzzles from files"), {"grade": named("grade", GradeName)}
        if self.pictures:
            if family and family.name != "nonogram":
                cause = _("pictures make nonograms, not {family}")
                raise IllegalError(cause.format(family=family.name))
            return _("pictures"), keys_of(nonogram.from_image)
        if not family or not self.count:
            cause = _("give `files`, `pictures` or `pages`, or a `family` and a `count`")
            raise IllegalError(cause)
        if family.name == GAME and "game" not in self.options:
            raise IllegalError(_('say which game, as in `game = "nim"`'))
        return (_("the family {family}").format(family=family.name), keys_of(family.generate))


_words, _pages = partial(Option, "TEXT", group="Words"), partial(Option, group="Pages")
_cover = partial(Option, group="Cover")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """A book's sections, words and page design. The keywords are the keys of a recipe's file.

    >>> from loshu import book
    >>> section = book.Section(files="examples/collection.sdm")
    >>> book.Recipe(title="Sunday Sudoku", trim="6x9", sections=[section]).is_random
    False
    """

    sections: Sequence[Section]
    title: Annotated[str | None, _words("The title.")] = None
    subtitle: Annotated[str | None, _words("A line under it.")] = None
    author: Annotated[str | None, _words("For the title page.")] = None
    publisher: Annotated[str | None, _words("For the title page.")] = None
    copyright: Annotated[str | None, _words("The whole notice.")] = None
    isbn: Annotated[str | None, _words("For the copyright page.")] = None
    # By default, the language in force.
    lang: Annotated[
        str | None, Option("LANG", "en, de, es, fr, pt, or a .po catalogue.", group="Words")
    ] = None
    words: Mapping[str, str] = field(default_factory=dict, hash=False)  # by the English
    instructions: Mapping[str, str] = field(default_factory=dict, hash=False)  # by the family
    front: Annotated[
        Sequence[File],
        _pages("FILE", "Your own Markdown, image or PDF, before the contents.", is_repeated=True),
    ] = ()
    back: Annotated[
        Sequence[File], _pages("FILE", "The same, after the answers.", is_repeated=True)
    ] = ()
    trim: Annotated[str, _pages("SIZE", "a4, letter, 6x9, 8x10, 140x210mm...")] = "a4"
    large_print: Annotated[bool, _pages("", "16-point type, and larger grids.")] = False
    font: Font = None
    bold_font: BoldFont = None
    per_page: Annotated[int | None, _pages("N", "Puzzles a page, from 1 to 6.")] = None
    answers_per_page: Annotated[int | None, _pages("N", "From 1 to 20.")] = None
    min_pages: Annotated[int, _pages("N", "Fill the book out to so many. By default, 24.")] = (
        LEAST_PAGES
    )
    dividers: bool = True
    paper: Annotated[str, _cover("PAPER", f"For the spine's width: {', '.join(PAPERS)}.")] = "white"
    blurb: Annotated[str | None, _cover("TEXT", "For the back, in Markdown.")] = None
    cover_colour: Annotated[
        str, _cover("#RRGGBB", "Of the background.", flags=("--cover-colour", "--cover-color"))
    ] = "#17456b"
    cover_art: Annotated[
        File | None, _cover("FILE", "A picture for the front, under the title.")
    ] = None
    cover_design: Annotated[
        File | None, _cover("FILE", "Your own finished front, or whole cover.")
    ] = None
    seed: Seed = None
    exclude: Annotated[
        Sequence[File],
        Option("FILE", "Print none that is equivalent to one in here.", is_repeated=True),
    ] = ()
    file: File | None = None  # that it was read from
    version: int | None = None  # of that file

    def __post_init__(self) -> None:
        _check_fields(self)
        if all(section.pages for section in self.sections):
            raise IllegalError(_("a book needs at least one [[section]] of puzzles"))
        trim_of(self.trim)
        paper_named(self.paper)
        if not re.fullmatch("#[0-9a-fA-F]{6}", self.cover_colour):
            cause = _("`cover_colour` must be such as #17456b, not {value}")
            raise IllegalError(cause.format(value=quoted(self.cover_colour)))
        for english, words in self.words.items():
            require_rewordable(english, words)
        for name in self.instructions:
            kind_named(name)

    @property
    def page_size(self) -> Trim:
        return trim_of(self.trim)

    @property
    def is_random(self) -> bool:
        return any(section.is_generated for section in self.sections)

    def sources(self) -> list[File]:
        """Return the files and folders that the puzzles come from."""
        return [path for section in self.sections for path in (*section.files, *section.pictures)]

    def inputs(self) -> Iterator[Path]:
        """Yield every path that the recipe names, apart from `exclude`."""
        own = (self.file, self.font, self.bold_font, self.lang, self.cover_art, self.cover_design)
        pages = [path for section in self.sections for path in section.pages]
        return on_disk(filter(None, (*own, *self.front, *pages, *self.back, *self.sources())))


def _check_fields(owner: Section | Recipe) -> None:
    """Check each field's type and range. A lone item stands for a list of one."""
    for each in fields(owner):
        types, given = types_in(each.type), getattr(owner, each.name)
        if get_origin(types[0]) is Sequence:
            given = tuple(given) if isinstance(given, list | tuple) else (given,)
            kind, items = (
                (Section, _("sections")) if each.name == "sections" else (_PATH, _("paths"))
            )
            if not all(isinstance(item, kind) for item in given):
                cause = _("`{key}` must be a list of {items}, not {value}")
                raise IllegalError(cause.format(key=each.name, items=items, value=quoted(given)))
            vars(owner)[each.name] = given
        elif get_origin(types[0]) is Mapping:
            texts = [*given, *given.values()] if isinstance(given, Mapping) else [None]
            if not all(isinstance(text, str) for text in texts):
                cause = _("`{key}` must be a table of texts, not {value}")
                raise IllegalError(cause.format(key=each.name, value=quoted(given)))
        elif each.name != "options" and not (given is None and each.default is None):
            _require_kind(each.name, given, types)
    for key, (least, most) in RANGES.items():
        if (value := getattr(owner, key, None)) is not None and not least <= value <= most:
            cause = _("`{key}` must be from {least} to {most}, not {value}")
            raise IllegalError(
                cause.format(key=key, least=least, most=grouped(most), value=quoted(value))
            )


def _require_kind(key: str, value: object, types: tuple[object, ...]) -> None:
    """Raise unless the value has one of the types, naming them in a recipe's words."""
    kinds = [_KINDS[kind] for kind in types if kind in _KINDS]
    takes_list = len(kinds) < len(types)
    classes = (*(kind for kind, _words in kinds), *(list, tuple) * takes_list)
    if not (bool in types if isinstance(value, bool) else isinstance(value, classes)):
        wanted = either(words() for _kind, words in kinds)
        cause = _("`{key}` must be {wanted}, not {value}")
        raise IllegalError(cause.format(key=key, wanted=wanted, value=quoted(value)))
