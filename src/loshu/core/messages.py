"""Sentences for users, errors among them, from gettext catalogues."""

import gettext
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial, reduce
from pathlib import Path
from typing import Any, TypeVar

from loshu.core.errors import IllegalError, UnreadableError, quoted, unknown_name
from loshu.core.translation import (
    ENGLISH,
    _ as _,
    current,
    ngettext as ngettext,
    pgettext as pgettext,
)

T = TypeVar("T")

CATALOGUES = Path(__file__).parent.parent / "locale"

_LONG_LIST, _SHORT_LIST = 60, 30


def language_code() -> str:
    """Return the current language for HTML's `lang`, or "" if its catalogue names none."""
    catalogue = current.get()
    return "en" if catalogue is ENGLISH else catalogue.info().get("language", "").replace("_", "-")


def listed(items: Iterable[object]) -> str:
    """Join the items as in "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return _("{items} and {last}").format(items=", ".join(words[:-1]), last=words[-1])


def either(items: Iterable[str]) -> str:
    """Join the items as in "a or b"."""
    return reduce(lambda one, other: _("{one} or {other}").format(one=one, other=other), items)


def grouped(number: float) -> str:
    """Write a whole number with the language's mark between its thousands."""
    return f"{number:,}".replace(",", _("1,000")[1:-3])


def some(items: Sequence[T], shown: Callable[[T], str] = str) -> str:
    """Join the items as `listed` does, but end a very long list with "and 50 more"."""
    if len(items) <= _LONG_LIST:
        return listed(map(shown, items))
    more = _("{n} more").format(n=len(items) - _SHORT_LIST)
    return listed([*map(shown, items[:_SHORT_LIST]), more])


@contextmanager
def language(name: str | os.PathLike[str]) -> Iterator[None]:
    """Make sentences in a language: "en", "de", "es", "fr", "pt", or the path of a .po file.

    >>> from loshu import language, latin
    >>> with language("pt"):
    ...     print(latin.count("1 . / . ."))
    Exatamente 1 solução.
    """
    with _using(_catalogue(os.fspath(name))):
        yield


@contextmanager
def reworded(words: Mapping[str, str]) -> Iterator[None]:
    """Use other words for some of the English sentences, whatever the language."""
    with _using(_Reworded(words, current.get())):
        yield


def in_this_language(function: Callable[..., T]) -> Callable[..., T]:
    """Bind a function to the current language, so that it keeps it in another process."""
    catalogue = current.get()
    return function if catalogue is ENGLISH else partial(_call_using, catalogue, function)


def _call_using(catalogue: gettext.NullTranslations, function: Callable[..., T], *given: Any) -> T:
    with _using(catalogue):
        return function(*given)


@contextmanager
def _using(catalogue: gettext.NullTranslations) -> Iterator[None]:
    token = current.set(catalogue)
    try:
        yield
    finally:
        current.reset(token)


class _Compiled(gettext.GNUTranslations):
    """A catalogue that can be pickled."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._data = data

    def __reduce__(self) -> tuple[Any, ...]:
        return _Compiled, (self._data,)


class _Reworded(gettext.NullTranslations):
    def __init__(self, words: Mapping[str, str], under: gettext.NullTranslations) -> None:
        super().__init__()
        self._words, self._info = dict(words), {"language": language_code()}
        self.add_fallback(under)

    def gettext(self, message: str) -> str:
        return self._words[message] if message in self._words else super().gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._words.get(msgid1 if n == 1 else msgid2) or super().ngettext(msgid1, msgid2, n)


def require_rewordable(english: str, words: str) -> None:
    """Raise unless `english` is one of Loshu's sentences, and `words` has none but its fields."""
    import difflib

    if english not in (known := _english_sentences()):
        close = difflib.get_close_matches(english, known, 1)
        cause = _("Loshu has no words {english} to replace")
        error = IllegalError(cause.format(english=quoted(english)))
        if close:
            error.adding(_("did you mean {name}?").format(name=quoted(close[0], 200)))
        raise error
    if stray := _stray_field(english, words):
        cause = _("{stray} is not a field of {english}")
        raise IllegalError(cause.format(stray=quoted(stray), english=quoted(english)))


@cache
def _english_sentences() -> list[str]:
    import polib

    entries = polib.pofile(str(CATALOGUES / f"{shipped()[1]}.po"))
    return [text for e in entries if not e.msgctxt for text in (e.msgid, e.msgid_plural) if text]


def _stray_field(english: str, text: str) -> str | None:
    """Return a brace or a field of the text that the English does not have."""
    found = set(re.findall(r"\{[^{}]*\}|[{}]", text))
    return min(found.difference(re.findall(r"\{\w+\}", english)), default=None)


def _catalogue(name: str) -> gettext.NullTranslations:
    if name.lower().endswith(".po"):
        return _compile(Path(name))
    code = re.split("[-_]", name.lower())[0]
    if code == "en":
        return ENGLISH
    if code not in shipped():
        raise unknown_name(_("language"), name, [*shipped(), _("or give a .po file")])
    return _shipped_catalogue(code)


def shipped() -> list[str]:
    """Return the codes of the languages that come with Loshu."""
    return ["en", *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


@cache
def _shipped_catalogue(code: str) -> gettext.NullTranslations:
    return _compile(CATALOGUES / f"{code}.po")


@cache
def translations(code: str) -> dict[str, str]:
    """Return a shipped catalogue as a dictionary for the workbench's page, without plurals."""
    import polib

    if code == "en":
        return {}
    entries = polib.pofile(str(CATALOGUES / f"{code}.po")).translated_entries()
    return {
        entry.msgid: entry.msgstr or entry.msgstr_plural[0]
        for entry in entries
        if not entry.msgctxt
    }


def _compile(path: Path) -> gettext.NullTranslations:
    """Load a .po file directly, so that a translator needs no compiler, and check its fields."""
    import polib

    try:
        catalogue = polib.pofile(path.read_text(encoding="utf-8-sig"))
        catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        translations = _Compiled(catalogue.to_binary())
    except (OSError, ValueError, IndexError) as error:
        cause = _("can't read the catalogue: {error}")
        raise UnreadableError(cause.format(error=error), str(path)) from None
    for entry in catalogue.translated_entries():
        for text in (entry.msgstr, *entry.msgstr_plural.values()):
            if stray := _stray_field(entry.msgid + entry.msgid_plural, text):
                cause = _("{stray} is not a field of the English sentence")
                raise UnreadableError(cause.format(stray=quoted(stray)), str(path), entry.linenum)
    return translations
