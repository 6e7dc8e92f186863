"""Forcing chains and nets that pass through a variant's rules.

Each assumes a candidate, and follows singles and the rules' parts to a contradiction. The search is
native, and native/grid/refutation.hpp has the form of its proofs.
"""

from array import array
from itertools import groupby
from typing import Any, NamedTuple

from loshu import _native
from loshu.core.deadline import OutOfTime
from loshu.core.messages import _
from loshu.grid.board import Board
from loshu.grid.constraints import AllDifferent
from loshu.grid.diagnosis import find, true_candidates
from loshu.grid.explaining.techniques.deduction import (
    Case,
    Claim,
    Deduction,
    Options,
    Ruled,
    length_bonus,
)
from loshu.grid.explaining.techniques.layout import bit, values_of
from loshu.grid.explaining.techniques.parts import parts_of
from loshu.grid.explaining.techniques.position import Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words, name_of

_NAKED, _HIDDEN, _PART, _LEMMA = range(4)


class Proof(NamedTuple):
    cell: int
    value: int
    length: int  # in steps; removals in a row by one part are one step
    links: list[tuple[Any, ...]]  # the last is the contradiction


def _step_of(link: tuple[Any, ...]) -> object:
    return link[1] if link[0] == _PART and link[3] else link


def _proofs(p: Position, possible: "array[int] | None" = None, every: bool = False) -> list[Proof]:
    """Return the shortest proofs, first those in cells of few candidates, which do most."""
    solver, masks = p.layout.geometry.solver, array("Q", p.domains())
    deadline = p.deadline.without_progress()
    found = _native.grid_refute(solver, masks, every or p.find_all, possible, deadline)
    if found is None:
        raise OutOfTime
    proofs = map(Proof._make, found)
    return sorted(proofs, key=lambda proof: (proof.length, p.masks[proof.cell].bit_count()))


def chains(p: Position, *, lengths: range) -> Found:
    """Find the contradictions that take so many steps. The longer ones rate higher."""
    proofs = p.cached(_proofs)
    if proofs and proofs[-1].length < lengths.start:  # the shorter ones were not asked for
        proofs = _proofs(p, every=True)
    for proof in proofs:
        if proof.length in lengths:
            extra = length_bonus(2 * proof.length) - length_bonus(2 * lengths.start)
            yield _deduction(p, proof)._replace(extra=extra)


def nested(p: Position) -> Found:
    """Find a contradiction that needs further assumptions inside its own."""
    if p.possible is None:  # only a candidate that is in no solution can be refuted
        board = Board(p.layout.geometry, bytes(p.values), tuple(p.domains()))
        found = find(board, 2, deadline := p.deadline.without_progress())
        only = [bit(value) for value in found[0]] if found else [0] * len(p.masks)
        p.possible = true_candidates(board, found, deadline) if len(found) > 1 else only
    for proof in _proofs(p, array("Q", p.possible)):
        deduction = _deduction(p, proof)
        yield deduction._replace(extra=length_bonus(_size(deduction)))


def _size(d: Deduction) -> int:
    return 1 + sum(_size(step) for case in d.cases for step in case.steps)


def _deduction(p: Position, proof: Proof) -> Deduction:
    candidates, steps = p.layout.candidates, []
    for _key, group in groupby(proof.links[:-1], _step_of):
        links = list(group)
        kind, _number, cell, mask, lemma = links[0]
        if kind == _LEMMA:
            steps.append(_deduction(p, Proof(*lemma))._replace(technique="rule-net"))
        elif kind == _PART:
            gone = sorted(
                candidates[link[2]][value] for link in links for value in values_of(link[3])
            )
            steps.append(Deduction((_premise(p, links[0]),), tuple(gone), technique="many-cases"))
        else:
            name = "naked-single" if kind == _NAKED else "hidden-single"
            placed = candidates[cell][mask.bit_length()]
            steps.append(Deduction((_premise(p, links[0]),), place=(placed,), technique=name))
    clash, assumed = _premise(p, proof.links[-1]), candidates[proof.cell][proof.value]
    if isinstance(clash, Options) and clash.unit:
        clash = clash._replace(cells=())
    return Deduction((Case(Claim(assumed, True), tuple(steps), clash, ()),), (assumed,))


def _premise(p: Position, link: tuple[Any, ...]) -> Options | Ruled:
    kind, number, cell, mask, _lemma = link
    geometry, parts = p.layout.geometry, parts_of(p.layout.geometry)
    if kind == _PART:
        return Ruled(parts[number])
    if kind == _HIDDEN and number >= len(geometry.units):  # in a cage that has every value
        full = [
            part
            for part in parts.values()
            if isinstance(part.constraint, AllDifferent) and len(part.cells) == p.size
        ]
        return Ruled(full[number - len(geometry.units)])
    unit = geometry.units[number] if kind == _HIDDEN else None
    return Options((p.layout.cells[cell],), values_of(mask), unit)


def describe(d: Deduction, w: Words) -> Paragraphs:
    (case,) = d.cases
    assert case.clash
    yield w.suppose(*case.assume)
    for step in case.steps:
        if step.cases:
            yield from (f"  {line}" for line in w.describe(step.technique, step))
        elif step.ruled:
            text = _("Then {rule} removes {clause}.")
            yield "  " + text.format(rule=name_of(step.ruled.part), clause=w.removals(step.remove))
        else:
            text = _("Then {clause}: {reason}.")
            yield "  " + text.format(
                clause=w.clause(step.place[0]), reason=w.last_option(step.options[0])
            )
    yield "  " + _("But then {clash}. That is a contradiction.").format(
        clash=w.contradiction(case.clash)
    )
