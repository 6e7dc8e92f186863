"""The errors that bad input raises."""

from collections.abc import Iterable
from typing import Self


class LoshuError(Exception):
    """A fault in what the user gave. It names the file and the line where they are known."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line = cause, file, line
        self.advice = ""

    def advising(self, advice: str) -> Self:
        """Add advice that names a flag. A front end that has no flags shows `without_advice`."""
        self.advice = f"; {advice}"
        self.cause += self.advice
        return self

    def without_advice(self) -> str:
        return str(self).removesuffix(self.advice)

    def unplaced(self, part: str = "") -> Self:
        """Forget a place that would mean nothing to the user. `part` says where it is instead."""
        self.cause, self.file, self.line = f"in {part}, " * bool(part) + self.cause, None, None
        return self

    def at(self, file: str | None = None, line: int | None = None) -> Self:
        """Fills in the place, keeping any part of it that an inner reader knew better."""
        self.file = self.file or file
        self.line = self.line or line
        return self

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class UnreadableError(LoshuError, ValueError):
    """The input is not in a form that can be read, or can be read in several ways."""


class IllegalError(LoshuError, ValueError):
    """The input was read, but describes something that can't be, such as a 9×8 Sudoku."""


class UnsupportedError(LoshuError, ValueError):
    """A rule, a format or a version that Loshu lacks, or a format that can't hold the puzzle."""


class LimitError(LoshuError, ValueError):
    """The input is past one of the stated limits."""


class JobError(LoshuError):
    """A long job's journal or cluster can't be used. It ends a batch, being no record's fault."""


def quoted(text: object, width: int = 30) -> str:
    """A user's text, made short and harmless enough for a one-line message."""
    try:
        shown = str(text)
    except ValueError:  # Python refuses to print it
        return "a number of thousands of digits"
    return repr(shown if len(shown) <= width else shown[:width] + "...")


def unknown_name(kind: str, name: object, names: list[str]) -> UnsupportedError:
    cause = f"unknown {kind} {quoted(name)}{suggestion(name, names)}"
    return UnsupportedError(f"{cause}; choose from {', '.join(names)}")


def suggestion(name: object, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(quoted(name).strip("'").lower(), list(names), 1, cutoff=0.7)
    return f" (is it {close[0]}?)" if close else ""
