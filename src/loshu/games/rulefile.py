"""A user's game from a Python file, which is run as any script would be."""

import ast
import functools
import inspect
import os
import sys
import traceback
import types
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loshu.core.errors import IllegalError, LoshuError, UnreadableError, quoted
from loshu.games.disguise import HeapMap
from loshu.games.ruleset import Ruleset, frozen
from loshu.games.values import Split
from loshu.io.source import Source

_HELPERS = ("heaps", "parse")


class RuleFile:
    """Its function `options` is the game. `heaps` is a suspected disguise, and `parse` a reader."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        text = Source.from_path(path).text()
        module = types.ModuleType("loshu_rules")
        module.__file__ = self.path
        sys.modules[module.__name__] = module  # dataclasses look their module up
        vars(module)["Split"] = Split
        sys.path.append(str(Path(path).resolve().parent))  # last, so it hides no library
        with self._blamed("the file"):
            exec(compile(text, self.path, "exec", dont_inherit=True), vars(module))
        self._functions: dict[str, Callable[..., Any]] = {}
        for name, value in vars(module).items():
            function = value.function if isinstance(value, Ruleset) else value
            is_own = getattr(function, "__module__", None) == module.__name__
            if is_own and callable(function) and not inspect.isclass(function) and name[0] != "_":
                self._functions[name] = function
        self._rulesets: dict[str, Ruleset] = {}

    def names(self) -> list[str]:
        return [name for name in self._functions if name not in _HELPERS]

    def ruleset(self, name: str | None = None) -> Ruleset:
        """By default `options`, or else the only function."""
        names = self.names()
        if name is None and "options" not in names and len(names) != 1:
            others = f", or name one of {', '.join(names)} before the position" if names else ""
            raise UnreadableError(f"define a function `options(position)`{others}", self.path)
        name = name or ("options" if "options" in names else names[0])
        if name not in self._rulesets:
            try:
                self._rulesets[name] = ruleset = Ruleset(self._guarded_options(name))
            except LoshuError as error:
                raise error.at(self.path) from None
            ruleset.name = self.stem if name == "options" else name
        return self._rulesets[name]

    @property
    def stem(self) -> str:
        return Path(self.path).stem

    def heap_map(self) -> HeapMap | None:
        if "heaps" not in self._functions:
            return None

        def heaps(state: Hashable) -> Iterable[int] | int:
            with self._blamed("heaps", state):
                given = self._functions["heaps"](state)
                return list(given) if isinstance(given, Iterable) else given

        return heaps

    def state(self, text: str) -> Hashable:
        """By the file's `parse`; or a Python literal, a tuple of words, or the text itself."""
        if "parse" in self._functions:
            with self._blamed("parse", text):
                return frozen(self._functions["parse"](text))
        if not text:
            raise UnreadableError("the position is missing")
        whole, parts = _literal(text), text.split()
        if len(parts) > 1 and (whole is text or text[0] not in "([{'\""):
            return tuple(_literal(part.strip(",")) for part in parts)
        return whole

    def _guarded_options(self, name: str) -> Callable[..., Any]:
        function = self._functions[name]

        def drawn(options: Iterator[Hashable], state: Hashable) -> Iterator[Hashable]:
            try:
                yield from options
            except (Exception, SystemExit) as error:
                raise self._fault(error, name, state) from None

        @functools.wraps(function)
        def options(state: Hashable, *player: str) -> Any:
            try:
                given = function(state, *player)
            except (Exception, SystemExit) as error:
                raise self._fault(error, name, state) from None
            return drawn(given, state) if isinstance(given, Iterator) else given

        return options

    @contextmanager
    def _blamed(self, name: str, *arguments: object) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise self._fault(error, name, *arguments) from None

    def _fault(self, error: BaseException, name: str, *arguments: object) -> LoshuError:
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return UnreadableError(f"this is not Python: {error.msg}", self.path, error.lineno)
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.path]
        given = [quoted(a) if isinstance(a, str) else quoted(a).strip("'\"") for a in arguments]
        call = f"{name}({given[0]})" if given else name
        cause = f"{call} raised {type(error).__name__}: {error}"
        return IllegalError(cause, self.path, lines[-1] if lines else None)


def _literal(text: str) -> Hashable:
    """A word such as 0110, which Python does not read as a number, stays text."""
    try:
        value = ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return text
    is_mark = value is ... or isinstance(value, float) or (value == 0 and text != "0")
    return text if is_mark else frozen(value)
