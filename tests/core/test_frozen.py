"""`frozen` against its oracle, which is `dataclass(frozen=True)`."""

import inspect
from dataclasses import KW_ONLY, FrozenInstanceError, dataclass, field, replace
from itertools import combinations, product

import pytest

from loshu.core.frozen import frozen

OURS, THEIRS = frozen(), dataclass(frozen=True)


def family(base, derived):
    @base
    class Base:
        a: int
        b: tuple = field(default=(), repr=False)

    @derived
    class Derived(Base):
        c: list = field(default_factory=list, compare=False)
        _: KW_ONLY
        d: int = 4

        def __post_init__(self):
            vars(self)["total"] = self.a + self.d

    return Base, Derived


def outcome(kind, arguments, keywords):
    try:
        made = kind(*arguments, **keywords)
    except TypeError:
        return None
    for change in (lambda: setattr(made, "a", 0), lambda: delattr(made, "a")):
        with pytest.raises(FrozenInstanceError):
            change()
    equals = made == replace(made), made == replace(made, a=0), made == (made.a, made.b)
    return repr(made), hash(made), list(vars(made).items()), equals


@pytest.mark.parametrize("decorators", [(OURS, OURS), (OURS, THEIRS), (THEIRS, OURS)])
def test_it_does_as_a_frozen_dataclass(decorators):
    for ours, theirs in zip(family(*decorators), family(THEIRS, THEIRS), strict=True):
        shapes = [
            [(each.name, each.kind, each.annotation) for each in signature.parameters.values()]
            for signature in map(inspect.signature, (ours, theirs))
        ]
        assert shapes[0] == shapes[1]
        for count, size in product(range(5), range(4)):
            for names in combinations("abcde", size):
                call = range(1, count + 1), dict.fromkeys(names, 7)
                assert outcome(ours, *call) == outcome(theirs, *call), call
