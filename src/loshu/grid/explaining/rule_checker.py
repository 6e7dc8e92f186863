"""The checker's knowledge of a variant's rules. It shares no reasoning with the techniques.

A step cites a rule's constraint, and holds if no way to fill that constraint is left once the
step's result is denied. The checker takes no constraint on trust: it first asks the rule's plain
`holds` about the fillings that the constraint forbids. That is all of them, where the candidates
allow up to 20,000, and otherwise a sample.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, product

from loshu.core.chance import Chance
from loshu.core.errors import quoted
from loshu.core.stored import Record
from loshu.grid.constraints import AllDifferent, Constraint, Sum, machine_of
from loshu.grid.geometry import Geometry, Imposed
from loshu.steps.verification import Flaw

Values = Callable[[int], Sequence[int]]
"""Gives a cell's candidates."""
Test = Callable[[Values], bool]
"""Says whether a premise can hold, given each cell's candidates."""
_Step = Callable[
    [int, int, int], int | None
]  # from a state, a cell and its value to the next state

_MOST_AUDITED, _SAMPLE = 20_000, 200
_MOST_STATES = 200_000


class RuleChecker:
    """Reads the premises that cite rules. `values` gives the candidates outside any assumption."""

    def __init__(self, geometry: Geometry, values: Values) -> None:
        self.geometry, self.values = geometry, values
        self.peers: list[set[int]] = [set() for _cell in geometry.frame.cells]
        for unit in geometry.units:
            for cell in unit.cells:
                self.peers[cell] |= {*unit.cells} - {cell}
        self.ruled = {cell for _rule, each in geometry.constraints for cell in each.cells}
        self._by_cells: dict[tuple[str, frozenset[int]], list[Imposed]] = {}
        self._audited: dict[
            int, bool
        ] = {}  # by a constraint's id: whether that was of every filling
        for imposed in geometry.constraints:
            rule, each = imposed
            self._by_cells.setdefault((rule.type, frozenset(each.cells)), []).append(imposed)
            for a, b in combinations(each.cells, 2) if isinstance(each, AllDifferent) else ():
                if b not in self.peers[a]:
                    self._require_broken(
                        imposed, ({a: v, b: v} for v in range(1, geometry.size + 1))
                    )
                    self.peers[a].add(b)
                    self.peers[b].add(a)
        self._group_sums = lru_cache(maxsize=1 << 14)(self._sums_of_group)

    def read(
        self, premise: Record, cell: Callable[[object], int], units: Mapping[str, Sequence[int]]
    ) -> Test:
        """Return the test for a premise of type `rule` or `leftover`."""
        cited = [self._cited(each["type"], map(cell, each["cells"])) for each in premise["rules"]]
        groups = [tuple(map(cell, group)) for group in premise.get("groups", ())]
        if premise["type"] == "rule":
            (constraints,) = cited
            return lambda values: all(self._can_fill(each, groups, values) for each in constraints)
        size, terms = self.geometry.size, list[tuple[int, int]]()
        total = len(premise["units"]) * size * (size + 1) // 2
        for name in premise["units"]:
            if name not in units:
                raise Flaw(f"{quoted(name)} is no unit of the puzzle")
            terms += ((at, 1) for at in units[name])
        for constraints in cited:
            if not (cage := next((each for each in constraints if isinstance(each, Sum)), None)):
                raise Flaw("it takes away a rule that has no sum")
            terms += ((at, -weight) for at, weight in zip(cage.cells, cage.weights, strict=True))
            total -= cage.total
        return partial(self._can_fill, Sum.weighted(terms, total), groups)

    def _cited(self, type: str, cells: Iterable[int]) -> list[Constraint]:
        if not (found := self._by_cells.get((type, frozenset(cells)))):
            raise Flaw(f"the puzzle has no rule {quoted(type)} on the cells that it cites")
        for imposed in found:
            self._audit(imposed)
        return sorted(
            (each for _rule, each in found), key=lambda each: isinstance(each, AllDifferent)
        )

    def _audit(self, imposed: Imposed) -> None:
        """Raise Flaw if the constraint forbids a filling that its rule's `holds` allows."""
        constraint = imposed.constraint
        if self._audited.get(id(constraint)) or isinstance(constraint, AllDifferent):
            return
        cells = list(dict.fromkeys(constraint.cells))
        options = list(map(self.values, cells))
        is_whole = math.prod(map(len, options)) <= _MOST_AUDITED
        if is_whole or id(constraint) not in self._audited:
            seeing = [(a, b) for a, b in combinations(cells, 2) if b in self.peers[a]]
            every = product(*options) if is_whole else self._sample(cells, options)
            fillings = (dict(zip(cells, values, strict=True)) for values in every)
            legal = (each for each in fillings if all(each[a] != each[b] for a, b in seeing))
            self._require_broken(
                imposed, (each for each in legal if not self._allows(constraint, each))
            )
            self._audited[id(constraint)] = is_whole

    def _sample(self, cells: list[int], options: list[Sequence[int]]) -> Iterator[Iterable[int]]:
        chance = Chance(0)
        for _try in range(_SAMPLE):
            filling: dict[int, int] = {}
            for cell, values in zip(cells, options, strict=True):
                seen = {filling[peer] for peer in self.peers[cell] & filling.keys()}
                filling[cell] = chance.choice([v for v in values if v not in seen] or values)
            yield filling.values()

    def _require_broken(self, imposed: Imposed, fillings: Iterable[dict[int, int]]) -> None:
        rule, frame = imposed.rule, self.geometry.frame
        for filling in fillings:
            if rule.holds({frame.cells[at]: value for at, value in filling.items()}, frame):
                raise Flaw(f"a constraint of the rule {rule.type!r} forbids what the rule allows")

    def _machine(self, constraint: Constraint) -> tuple[_Step, Callable[[int], object]]:
        """Return how a constraint moves from state 0, and which states it may end in."""
        if isinstance(constraint, AllDifferent):  # the peers see to that
            return lambda state, cell, value: state, lambda state: True
        if isinstance(constraint, Sum):
            weights = dict(zip(constraint.cells, constraint.weights, strict=True))
            return lambda state, cell, value: state + weights[cell] * value, constraint.total.__eq__
        machine = machine_of(constraint, size := self.geometry.size)

        def step(state: int, cell: int, value: int) -> int | None:
            return None if (moved := machine.moves[state * size + value - 1]) < 0 else moved

        return step, machine.accepting.__getitem__

    def _allows(self, constraint: Constraint, filling: dict[int, int]) -> bool:
        step, accepts = self._machine(constraint)
        state: int | None = 0
        for cell in constraint.cells:
            state = None if state is None else step(state, cell, filling[cell])
        return state is not None and bool(accepts(state))

    def _can_fill(
        self, constraint: Constraint, groups: list[tuple[int, ...]], values: Values
    ) -> bool:
        if isinstance(constraint, Sum):
            return self._can_add_up(constraint, groups, values)
        step, accepts = self._machine(constraint)
        options = [values(cell) for cell in constraint.cells]
        # It is quicker to let peers agree, and often enough.
        return all(
            any(map(accepts, self._ends(constraint.cells, options, step, differ)))
            for differ in (False, True)
        )

    def _can_add_up(self, equation: Sum, groups: list[tuple[int, ...]], values: Values) -> bool:
        """Peers differ only within a group here, so that a long sum stays quick."""
        weights = {cell: w for cell, w in zip(equation.cells, equation.weights, strict=True) if w}
        reached, least = 1, 0  # bit i says that `least` + i can be reached
        for group in (*groups, *((cell,) for cell in equation.cells)):
            if terms := tuple((c, weights.pop(c), tuple(values(c))) for c in group if c in weights):
                if not (sums := self._group_sums(terms)):
                    return False
                before, reached, least = reached, 0, least + sums[0]
                for each in sums:
                    reached |= before << each - sums[0]
        return equation.total >= least and bool(reached >> equation.total - least & 1)

    def _sums_of_group(self, terms: tuple[tuple[int, int, tuple[int, ...]], ...]) -> list[int]:
        cells, weights, options = zip(*terms, strict=True)
        return sorted(self._ends(cells, options, self._machine(Sum(cells, weights, 0))[0], True))

    def _ends(
        self, cells: Sequence[int], options: Sequence[Sequence[int]], step: _Step, differ: bool
    ) -> set[int]:
        """Return the states in which the cells' fillings end. With `differ`, peers must differ.

        Fillings are merged if they reach the same state, and leave the later cells the same values.
        """
        layer = {(0, tuple(sum(1 << value for value in values) for values in options))}
        for place, cell in enumerate(cells):
            later = cells[place + 1 :]
            seeing, same = (
                [differ and c in self.peers[cell] for c in later],
                [differ and c == cell for c in later],
            )
            layer = {
                (
                    moved,
                    tuple(
                        [
                            m & 1 << v if e else m & ~(s << v)
                            for m, s, e in zip(masks[1:], seeing, same, strict=True)
                        ]
                    ),
                )
                for state, masks in layer
                for v in options[place]
                if masks[0] >> v & 1 and (moved := step(state, cell, v)) is not None
            }
            if len(layer) > _MOST_STATES:
                raise Flaw("its premises are too tangled to check")
        return {state for state, _masks in layer}
