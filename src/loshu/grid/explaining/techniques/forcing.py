"""Cycles, forcing chains and nets, as Sudoku Explainer's classic ladder defines them.

The search is native, and this module turns its proofs into deductions. native/chains/proof.hpp
has their form. A *literal* is twice a candidate's number, plus 1 if the candidate is true. A
*group* numbers a premise: first each cell's candidates, then each value's places in each house.
"""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from loshu import _native
from loshu.core.deadline import OutOfTime
from loshu.core.messages import _, listed
from loshu.grid.explaining.techniques.deduction import (
    Case,
    Claim,
    Deduction,
    Options,
    length_bonus,
)
from loshu.grid.explaining.techniques.position import Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words
from loshu.steps.step import Candidate

# Nodes after which an explanation takes the shortest chain so far: about a tenth of a second.
# It is not a time, so that the steps are the same on every machine. A rating needs the shortest.
_PATIENCE, _ENDLESS = 5_000_000, 2**64 - 1
_SHAPES = ("cycle", "chain", "cell", "unit", "dynamic")

Gone = frozenset[Candidate]
"""The candidates that outer assumptions have removed."""


class Link(NamedTuple):
    """A literal that follows from earlier ones: by a group, or by a nested proof."""

    literal: int
    group: int
    parents: list[int]  # places among the earlier links
    proof: tuple[Any, ...] | None


class Proof(NamedTuple):
    is_cycle: bool
    nodes: int
    conclusions: list[int]
    bases: list[int]
    cases: list[tuple[list[tuple[Any, ...]], bool]]  # each one's links, and whether they clash


def search(
    shape: str, p: Position, cells: bool = True, places: bool = True, level: int = 0
) -> Found:
    """Find the chains of one shape. Their links may lie in `cells`, among `places`, or both.

    Under an assumption, `level` 1 also allows simple patterns, and higher levels further chains.
    """
    proofs = _native.sudoku_chains(
        p.size,
        p.layout.packed,
        array("Q", p.masks),
        _SHAPES.index(shape),
        cells,
        places,
        level,
        p.find_all,
        _ENDLESS if p.classic else _PATIENCE,
        p.deadline,
    )
    if proofs is None:
        raise OutOfTime
    # Of equal chains, the classic ladder takes that of one value, and then that of cells.
    tie = (2 * cells + places, shape == "unit")
    for proof in proofs:
        deduction = _deduction(p, proof)
        nodes, start = deduction.rank
        yield deduction._replace(rank=(nodes, *tie, start))


def nested(p: Position) -> Found:
    """Nest deeper until something is found. The caller must know that some step remains."""
    level = 2
    while not (found := list(search("dynamic", p, level=level))):
        level += 1
    return (d._replace(extra=d.extra + 5 * (level - 2)) for d in found)


def describe_cycle(d: Deduction, w: Words) -> Paragraphs:
    firsts, seconds = zip(*(options.candidates() for options in d.options), strict=True)
    yield w.facts(d.options)
    yield _(
        "These pairs form a loop, in which the second of each rules out the first of the next. "
        "Either {firsts} are all true, or {seconds} are, so whatever clashes with both is false."
    ).format(firsts=listed(map(w.short, firsts)), seconds=listed(map(w.short, seconds)))


def describe(d: Deduction, w: Words) -> Paragraphs:
    """Describe a forcing chain or a net: each assumption, and what follows from it."""
    if d.options:
        yield w.facts(d.options)
    (result,) = [Claim(c, True) for c in d.place] or [Claim(c, False) for c in d.remove]
    for case in d.cases:
        yield w.suppose(*case.assume)
        yield from (f"  {line}" for line in _consequences(case, result, w))
    if len(d.cases) > 1:
        yield _("In every case, {clause}.").format(clause=w.clause(*result))


def _consequences(case: Case, result: Claim, w: Words) -> Paragraphs:
    for step in case.steps:
        if step.place:
            yield _("Then {clause}: {reason}, given {causes}.").format(
                clause=w.clause(step.place[0]),
                reason=w.last_option(step.options[0]),
                causes=w.claims(step.because),
            )
            continue
        first, *rest = w.describe(step.technique, step)
        given = _("Given {causes}:").format(causes=w.claims(step.because)) if step.because else ""
        yield from (f"{given} {first}".lstrip(), *rest)
    if case.clash:
        text = _("But then {clash}, given {causes}. That is a contradiction.")
        yield text.format(clash=w.contradiction(case.clash), causes=w.claims(case.because))
    elif case.because:
        text = _("Then {clause}, given {causes}.")
        yield text.format(clause=w.clause(*result), causes=w.claims(case.because))


def _deduction(p: Position, native: tuple[Any, ...], gone: Gone = frozenset()) -> Deduction:
    """Turn a native proof into a deduction."""
    proof = Proof(*native)
    cases = [([Link(*link) for link in links], clashes) for links, clashes in proof.cases]
    claims = [_claim(p, literal) for literal in proof.conclusions]
    premises: list[Options | Case]
    if proof.is_cycle:
        premises = [*_cycle(p, cases[0][0], proof.bases[0])]
    else:
        premises = [_options(p, group, gone) for group in proof.bases]
        premises += [_case(p, links, clashes, gone) for links, clashes in cases]
    starts = [links[0].literal // 2 for links, _clashes in cases]
    return Deduction(
        tuple(premises),
        remove=tuple(claim.candidate for claim in claims if not claim.holds),
        place=tuple(claim.candidate for claim in claims if claim.holds),
        extra=length_bonus(proof.nodes),
        rank=(proof.nodes, *starts[:1]),
        is_chain=proof.is_cycle,
    )


def _claim(p: Position, literal: int) -> Claim:
    cell, index = divmod(literal // 2, p.size)
    return Claim(p.layout.candidates[cell][index + 1], bool(literal % 2))


def _options(p: Position, group: int, gone: Gone = frozenset()) -> Options:
    """Return a group as a premise, without the candidates that are gone."""
    if group < len(p.masks):
        whole = p.in_cell(group)
    else:
        house, index = divmod(group - len(p.masks), p.size)
        whole = p.in_house(p.layout.houses[house], index + 1)
    return _only(whole, [candidate for candidate in whole.candidates() if candidate not in gone])


def _only(options: Options, candidates: Sequence[Candidate]) -> Options:
    """Return the premise with just these of its candidates, in this order."""
    if options.unit:
        return options._replace(cells=tuple(cell for cell, _value in candidates))
    return options._replace(values=tuple(value for _cell, value in candidates))


def _cycle(p: Position, links: list[Link], closing: int) -> list[Options]:
    """Return a cycle's strong links. `links` go on, off, on, off, and `closing` joins the ends."""
    candidates = [_claim(p, link.literal).candidate for link in (*links, links[0])]
    groups = [*(link.group for link in links[2::2]), closing]
    return [
        _only(_options(p, group), candidates[2 * index + 1 : 2 * index + 3])
        for index, group in enumerate(groups)
    ]


def _case(p: Position, links: list[Link], clashes: bool, gone: Gone) -> Case:
    """Turn links into a case. A removal that a placement plainly makes gets no step of its own."""
    claims = [_claim(p, link.literal) for link in links]
    is_plain = [not (c.holds or link.proof) for c, link in zip(claims, links, strict=True)]
    is_plain[0] = False

    def because(link: Link) -> tuple[Claim, ...]:
        places = {links[at].parents[0] if is_plain[at] else at for at in link.parents}
        return tuple(claims[at] for at in sorted(places))

    steps: list[Deduction] = []
    for index in range(1, len(links) - clashes):
        link, candidate = links[index], claims[index].candidate
        if claims[index].holds:
            premise = _only(_options(p, link.group), [candidate])
            name = "hidden-single" if premise.unit else "naked-single"
            single = Deduction((premise,), place=(candidate,), technique=name)
            steps.append(single._replace(because=because(link)))
        elif link.proof and link.proof == links[index - 1].proof:
            steps[-1] = steps[-1]._replace(remove=(*steps[-1].remove, candidate))
        elif link.proof:
            removed = {claims[at].candidate for at in link.parents if not claims[at].holds}
            inner = _named(p, _deduction(p, link.proof, gone | removed))
            steps.append(inner._replace(remove=(candidate,), because=because(link)))
    last = links[-1]
    clash = _only(_options(p, last.group), []) if clashes else None
    return Case(claims[0], tuple(steps), clash, because(last) if clashes or is_plain[-1] else ())


def _named(p: Position, nested: Deduction) -> Deduction:
    """Give a nested deduction its technique's id, which the native search does not know."""
    if nested.cases:
        return nested._replace(technique="dynamic-chain")
    first, second = nested.options[0], nested.options[-1]
    if not first.unit or not second.unit:
        return nested._replace(technique="naked-pair")
    if first == second:
        is_box = first.unit.kind in ("box", "region")
        return nested._replace(technique="pointing" if is_box else "claiming")
    if first.unit == second.unit:
        return nested._replace(technique="hidden-pair")
    cells = {*first.cells, *second.cells}
    is_square = len({cell.row for cell in cells}) == len({cell.column for cell in cells}) == 2
    if len(cells) == 4 and is_square and first.unit.kind == second.unit.kind in ("row", "column"):
        return nested._replace(technique="x-wing")
    (a, b), (c, d) = (map(p.layout.index, options.cells) for options in (first, second))
    sees = p.layout.peers
    if not (b == c or (len(cells) == 4 and sees[b] >> c & sees[d] >> a & 1)):
        second = second._replace(cells=second.cells[::-1])
    return nested._replace(premises=(first, second), technique="cycle", is_chain=True)
