"""What a file says about a puzzle."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Credits:
    title: str = ""
    author: str = ""
    copyright: str = ""
    description: str = ""
    comment: str = ""
    date: str = ""
    source: str = ""
    level: str = ""
    url: str = ""

    def stated(self) -> dict[str, str]:
        return {name: text for name, text in vars(self).items() if text}


CREDIT_FIELDS = tuple(field.name for field in fields(Credits))
