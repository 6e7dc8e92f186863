"""The errors that bad input raises. Each is in the language that was in force when it was made."""

from collections.abc import Iterable
from typing import Self

from loshu.core.translation import _


class LoshuError(Exception):
    """A fault in what the user gave. It names the file and the line where they are known."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.file, self.line = cause, file, line
        self.advice: tuple[str, ...] = ()  # the clauses of the cause that name a flag
        # An error is often printed after its language's block has ended.
        self._line_words, self._layout = _("line {n}"), _("{place}: {cause}")

    def adding(self, remark: str) -> Self:
        """Add a clause to the cause, and return the error."""
        self.cause = _("{cause}; {remark}").format(cause=self.cause, remark=remark)
        return self

    def advising(self, advice: str) -> Self:
        """Add advice that names a flag. A front end that has no flags shows `without_advice`."""
        before = self.cause
        self.advice += (self.adding(advice).cause.removeprefix(before),)
        return self

    def without_advice(self) -> str:
        """Return the message without the parts that `advising` added."""
        message = str(self)
        for clause in self.advice:
            message = message.replace(clause, "")
        return message

    def unplaced(self, part: str = "") -> Self:
        """Drop the file and the line, and return the error. `part` names another place."""
        if part:
            self.cause = _("in {part}, {cause}").format(part=part, cause=self.cause)
        self.file = self.line = None
        return self

    def at(self, file: str | None = None, line: int | None = None) -> Self:
        """Set the file and the line, unless they are set already, and return the error."""
        self.file = self.file or file
        self.line = self.line or line
        return self

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line:
            place.append(self._line_words.format(n=self.line))
        return (
            self._layout.format(place=", ".join(place), cause=self.cause) if place else self.cause
        )


class UnreadableError(LoshuError, ValueError):
    """The input is not in a form that can be read, or can be read in several ways."""


class IllegalError(LoshuError, ValueError):
    """The input was read, but describes something that can't be, such as a 9×8 Sudoku."""


class UnsupportedError(LoshuError, ValueError):
    """A rule, a format or a version that Loshu lacks, or a format that can't hold the puzzle."""


class LimitError(LoshuError, ValueError):
    """The input is past one of the stated limits."""


class JobError(LoshuError):
    """A long job's journal or cluster can't be used. Unlike a bad record, this ends a batch."""


def quoted(text: object, width: int = 30) -> str:
    """Return a user's text in quotes, cut short and escaped for a one-line message."""
    try:
        shown = str(text)
    except ValueError:  # Python refuses to print it
        return _("a number of thousands of digits")
    return repr(shown if len(shown) <= width else shown[:width] + "...")


def unknown_name(kind: str, name: object, names: list[str]) -> UnsupportedError:
    """Return the error for a name that is not among `names`, with the choices.

    `kind` is a translated noun, such as `_("theme")`.
    """
    cause = _("unknown {kind} {name}{suggestion}; choose from {choices}")
    near, choices = suggestion(name, names), ", ".join(names)
    return UnsupportedError(
        cause.format(kind=kind, name=quoted(name), suggestion=near, choices=choices)
    )


def suggestion(name: object, names: Iterable[str]) -> str:
    """Return " (is it X?)" if one of the names is close, and else nothing."""
    from difflib import get_close_matches

    close = get_close_matches(quoted(name).strip("'").lower(), list(names), 1, cutoff=0.7)
    return " " + _("(is it {name}?)").format(name=close[0]) if close else ""
