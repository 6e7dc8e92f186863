"""Frozen dataclasses that are quick to define.

`dataclass` compiles six methods for each class, which took a fifth of a command's time. `frozen`
lets it find the fields, and adds methods that need no compiling. It is for the modules that every
`solve` or `check` imports, and its classes mix freely with other frozen dataclasses.
"""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields, is_dataclass
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(
    *, init: bool = True, eq: bool = True, kw_only: bool = False
) -> Callable[[type[T]], type[T]]:
    """Return a decorator that does as `dataclass(frozen=True)` does, with the same options."""

    def decorate(cls: Any) -> Any:
        # `dataclass` would otherwise work out a docstring, or refuse the frozen base.
        cls.__doc__, has_base = cls.__doc__ or cls.__name__, is_dataclass(cls)
        dataclass(init=False, repr=False, eq=False, kw_only=kw_only, frozen=has_base)(cls)
        cls.__dataclass_params__.frozen = True
        methods = {"__repr__": _repr, **_guards(cls)}
        methods |= (_initialiser(cls) if init else {}) | (_comparisons(cls) if eq else {})
        for name, method in methods.items():
            if vars(cls).get(name) is None:
                setattr(cls, name, method)
        return cls

    return decorate


def _guards(cls: Any) -> dict[str, object]:
    def guard(method: str) -> object:
        def change(self: object, name: str, *value: object) -> None:
            if type(self) is cls or name in cls.__dataclass_fields__:
                raise FrozenInstanceError(f"cannot change field {name!r}")
            getattr(super(cls, self), method)(name, *value)

        return change

    return {method: guard(method) for method in ("__setattr__", "__delattr__")}


def _repr(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"


def _comparisons(cls: Any) -> dict[str, object]:
    names = [each.name for each in fields(cls) if each.compare]
    key: Callable[[object], object] = (
        attrgetter(*names) if len(names) > 1 else lambda it: tuple(getattr(it, n) for n in names)
    )

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    return {"__eq__": equals, "__hash__": lambda self: hash(key(self))}


def _initialiser(cls: Any) -> dict[str, object]:
    own: list[Any] = [each for each in fields(cls) if each.init]
    places = [each.name for each in own if not each.kw_only]
    defaults = {each.name: each.default for each in own}
    unset = [(each.name, each.default_factory) for each in own if each.default is MISSING]
    has_more = hasattr(cls, "__post_init__")

    def initialise(self: Any, /, *arguments: object, **keywords: object) -> None:
        given = dict(zip(places, arguments, strict=False), **keywords)
        (values := self.__dict__).update(defaults | given)
        is_right = len(given) == len(arguments) + len(keywords) and given.keys() <= defaults.keys()
        for name, factory in unset:
            if name not in given:
                is_right &= factory is not MISSING
                values[name] = factory is MISSING or factory()
        if not is_right:
            _signature(cls).bind(*arguments, **keywords)  # which raises the usual TypeError
        if has_more:
            self.__post_init__()

    class Signature:
        def __get__(self, instance: object, owner: Any) -> inspect.Signature | None:
            return _signature(cls) if instance is None and owner.__init__ is initialise else None

    return {"__init__": initialise, "__signature__": Signature()}


def _signature(cls: Any) -> inspect.Signature:
    def parameter(each: Any) -> inspect.Parameter:
        kind = inspect.Parameter
        default = each.default if each.default_factory is MISSING else each.default_factory()
        return kind(
            each.name,
            kind.KEYWORD_ONLY if each.kw_only else kind.POSITIONAL_OR_KEYWORD,
            default=kind.empty if default is MISSING else default,
            annotation=each.type,
        )

    own = sorted((each for each in fields(cls) if each.init), key=attrgetter("kw_only"))
    return inspect.Signature(list(map(parameter, own)))
