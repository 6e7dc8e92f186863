"""Cycles, forcing chains and nets, as the classic ladder defines them. The search is native."""

from array import array
from itertools import count

from loshu import _native
from loshu.core.deadline import OutOfTime
from loshu.core.messages import _
from loshu.sudoku.explaining.techniques import links
from loshu.sudoku.explaining.techniques.deduction import Case, Claim, Deduction
from loshu.sudoku.explaining.techniques.position import Found, Position
from loshu.sudoku.explaining.techniques.proofs import deduction_of
from loshu.sudoku.explaining.techniques.words import Told, Words

# Nodes after which an explanation takes the shortest chain so far: about a tenth of a second.
# It is not a time, so that the steps are the same on every machine. A rating needs the shortest.
_PATIENCE, _ENDLESS = 5_000_000, 2**64 - 1
_SHAPES = ("cycle", "chain", "cell", "unit", "dynamic")


def search(
    shape: str, p: Position, cells: bool = True, places: bool = True, level: int = 0
) -> Found:
    """Links are those of cells, of a value's places, or both."""
    proofs = _native.sudoku_chains(
        p.size,
        p.layout.packed,
        array("Q", p.masks),
        _SHAPES.index(shape),
        cells,
        places,
        level,
        p.every,
        _ENDLESS if p.classic else _PATIENCE,
        p.deadline,
    )
    if proofs is None:
        raise OutOfTime
    # Of equal chains, the classic ladder takes that of one value, and then that of cells.
    tie = (2 * cells + places, shape == "unit")
    for proof in proofs:
        deduction = deduction_of(p, proof)
        nodes, start = deduction.rank
        yield deduction._replace(rank=(nodes, *tie, start))


def nested(p: Position) -> Found:
    """It nests deeper until it finds something, so the caller must know that something follows."""
    for level in count(2):
        if found := list(search("dynamic", p, level=level)):
            return (d._replace(extra=d.extra + 5 * (level - 2)) for d in found)
    raise AssertionError


def tell(d: Deduction, w: Words) -> Told:
    if d.options:
        yield w.facts(d.options)
    (result,) = [Claim(c, True) for c in d.place] or [Claim(c, False) for c in d.remove]
    for case in d.cases:
        yield _("Suppose that {clause}.").format(clause=w.clause(*case.assume))
        yield from (f"  {line}" for line in _consequences(case, result, w))
    if len(d.cases) > 1:
        yield _("In every case, {clause}.").format(clause=w.clause(*result))


def _consequences(case: Case, result: Claim, w: Words) -> Told:
    for step in case.steps:
        if step.place:
            yield _("Then {clause}: {reason}, given {causes}.").format(
                clause=w.clause(step.place[0]),
                reason=links.reason(step.options[0], w),
                causes=w.claims(step.because),
            )
            continue
        first, *rest = w.tell(step.technique, step)
        given = _("Given {causes}:").format(causes=w.claims(step.because)) if step.because else ""
        yield from (f"{given} {first}".lstrip(), *rest)
    if case.clash:
        text = _("But then {clash}, given {causes}. That is a contradiction.")
        yield text.format(clash=w.nothing(case.clash), causes=w.claims(case.because))
    elif case.because:
        text = _("Then {clause}, given {causes}.")
        yield text.format(clause=w.clause(*result), causes=w.claims(case.because))
