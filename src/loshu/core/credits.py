"""A puzzle's title, author and other description."""

from dataclasses import field, fields
from typing import Any

from loshu.core.frozen import frozen
from loshu.core.messages import _


@frozen()
class Credits:
    title: str = ""
    author: str = ""
    copyright: str = ""
    licence: str = ""
    description: str = ""
    comment: str = ""
    date: str = ""
    source: str = ""
    level: str = ""
    url: str = ""
    # Other keys of the file, such as `id` and `rating`, with their values. They may be untrue of
    # a puzzle made from this one, so `to_json` leaves them out.
    facts: Any = field(default_factory=dict, compare=False, repr=False)

    def heading(self) -> str:
        if self.title and self.author:
            return _("{title}, by {author}").format(title=self.title, author=self.author)
        return self.title

    def stated(self) -> dict[str, str]:
        """Return the credits that are not empty, by name."""
        return {name: text for name, text in vars(self).items() if text and name != "facts"}


CREDIT_FIELDS = tuple(each.name for each in fields(Credits) if each.compare)
