"""The catalogue in force, and looking a sentence up in it.

This stands apart so that `errors.py` can use it. Other code imports from `messages.py`, which
loads the catalogues and raises errors itself.
"""

import gettext
from contextvars import ContextVar

ENGLISH = gettext.NullTranslations()
current = ContextVar("catalogue", default=ENGLISH)


def _(message: str) -> str:
    """Translate a sentence into the current language."""
    return current.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return current.get().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a word that means something else outside its context."""
    return current.get().pgettext(context, message)
