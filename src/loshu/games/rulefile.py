"""A user's game from a Python file, which is run as any script would be."""

import ast
import functools
import inspect
import os
import sys
import traceback
import types
from collections.abc import Callable, Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any

from loshu.core.errors import IllegalError, LoshuError, UnreadableError, quoted
from loshu.core.messages import _
from loshu.games.notation import first_word
from loshu.games.ruleset import Custom, Ruleset, frozen
from loshu.games.values import Split
from loshu.io.source import Source


class RuleFile:
    """A file whose function `options` is a game, as is each of its other public functions.

    Two names are special: `heaps` is a suspected disguise, and `parse` reads a position.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path, self._stem = os.fspath(path), Path(path).stem
        text = Source.from_path(path).text()
        module = types.ModuleType("loshu_rules")
        module.__file__ = self.path
        sys.modules[module.__name__] = module  # dataclasses look their module up
        vars(module)["Split"] = Split
        sys.path.append(str(Path(path).resolve().parent))  # last, so it hides no library
        try:
            exec(compile(text, self.path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise self._fault(error, _("the file")) from None
        self._functions: dict[str, Callable[..., Any]] = {}
        for name, value in vars(module).items():
            function = value.function if isinstance(value, Ruleset) else value
            is_own = getattr(function, "__module__", None) == module.__name__
            if is_own and callable(function) and not inspect.isclass(function) and name[0] != "_":
                self._functions[name] = function
        self.names = [name for name in self._functions if name not in ("heaps", "parse")]
        self.heap_map = self._guarded("heaps", self._heaps) if "heaps" in self._functions else None
        self._rulesets: dict[str, Ruleset] = {}

    def has_game(self, name: str) -> bool:
        """Return True for the name of one of the file's games, or of the file itself."""
        return name in self.names or name == self._stem

    def ruleset(self, name: str) -> Ruleset:
        """Return the game of that name, or else `options`, or else the only game."""
        if name not in (names := self.names):
            if "options" not in names and len(names) != 1:
                cause = (
                    _(
                        "define a function `options(position)`, "
                        "or name one of {names} before the position"
                    )
                    if names
                    else _("define a function `options(position)`")
                )
                raise UnreadableError(cause.format(names=", ".join(names)), self.path)
            name = "options" if "options" in names else names[0]
        if name not in self._rulesets:
            try:
                self._rulesets[name] = ruleset = Ruleset(self._guarded(name, self._functions[name]))
            except LoshuError as error:
                raise error.at(self.path) from None
            ruleset.name = self._stem if name == "options" else name
        return self._rulesets[name]

    def position(self, text: str, mover: str) -> Custom:
        """Read a position, which may start with the name of its game."""
        name, rest = first_word(text)
        return self.ruleset(name)(self._state(rest if self.has_game(name) else text), mover=mover)

    def _state(self, text: str) -> Hashable:
        """Read by the file's `parse`, or else as a Python literal, a tuple of words, or text."""
        if parse := self._functions.get("parse"):
            state: Hashable = self._guarded("parse", lambda text: frozen(parse(text)))(text)
            return state
        if not text:
            raise UnreadableError(_("the position is missing"))
        whole, parts = _literal(text), text.split()
        if len(parts) > 1 and (whole is text or text[0] not in "([{'\""):
            return tuple(_literal(part.strip(",")) for part in parts)
        return whole

    def _heaps(self, state: Hashable) -> object:
        given = self._functions["heaps"](state)
        return list(given) if isinstance(given, Iterable) else given

    def _guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a function, or a generator, so that its exceptions name the user's file and line."""

        def guarded_items(items: Iterator[object], argument: object) -> Iterator[object]:
            try:
                yield from items
            except (Exception, SystemExit) as error:
                raise self._fault(error, name, argument) from None

        @functools.wraps(function)
        def guarded(argument: object, *player: str) -> Any:
            try:
                given = function(argument, *player)
            except (Exception, SystemExit) as error:
                raise self._fault(error, name, argument) from None
            return guarded_items(given, argument) if isinstance(given, Iterator) else given

        return guarded

    def _fault(self, error: BaseException, name: str, *arguments: object) -> LoshuError:
        """Return an error that says where the user's code raised, and in which call."""
        if isinstance(error, SyntaxError) and error.filename == self.path:
            cause = _("this is not Python: {reason}")
            return UnreadableError(cause.format(reason=error.msg), self.path, error.lineno)
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.path]
        given = [quoted(a) if isinstance(a, str) else quoted(a).strip("'\"") for a in arguments]
        call = f"{name}({given[0]})" if given else name
        cause = _("{call} raised {kind}: {error}")
        return IllegalError(
            cause.format(call=call, kind=type(error).__name__, error=error),
            self.path,
            lines[-1] if lines else None,
        )


def _literal(text: str) -> Hashable:
    """Read a Python literal. A word such as 0110, which is no Python number, stays text."""
    try:
        value = ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return text
    is_mark = value is ... or isinstance(value, float) or (value == 0 and text != "0")
    return text if is_mark else frozen(value)
