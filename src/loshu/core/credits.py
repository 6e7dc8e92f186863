"""What a file says about a puzzle."""

from dataclasses import dataclass, fields

from loshu.core.messages import _


@dataclass(frozen=True)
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

    def heading(self) -> str:
        if self.title and self.author:
            return _("{title}, by {author}").format(title=self.title, author=self.author)
        return self.title

    def stated(self) -> dict[str, str]:
        return {name: text for name, text in vars(self).items() if text}


CREDIT_FIELDS = tuple(field.name for field in fields(Credits))
