"""Regular expressions that are compiled on first use, since a command needs few of them."""

import re
from typing import Any, AnyStr, cast


class _Lazy:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # so that later calls cost nothing more
        return found


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Do as `re.compile`, for a constant. It only stands in, so `re` itself won't take it."""
    return cast(re.Pattern[AnyStr], _Lazy(pattern, flags))
