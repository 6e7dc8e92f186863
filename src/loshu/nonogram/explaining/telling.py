"""Making steps of the ladder's moves."""

from collections.abc import Iterator
from typing import Any

from loshu.core.cell import cell_at
from loshu.core.deadline import Deadline
from loshu.nonogram.explaining.ladder import LineMove, Move, facts_of, simplest
from loshu.nonogram.explaining.position import Position
from loshu.nonogram.explaining.step import Contradiction, Known, LineStep, Step
from loshu.nonogram.explaining.techniques import LINE_TECHNIQUES
from loshu.nonogram.explaining.techniques.contradiction import Link, Proof
from loshu.nonogram.puzzle import Puzzle
from loshu.steps.step import Candidate


def known(position: Position, line: int) -> Known:
    return Known(position.board.line(line), position.lines[line])


def step_of(move: Move, puzzle: Puzzle, position: Position, deadline: Deadline) -> Step:
    """`position` is the one before the move."""
    common: dict[str, Any] = {"puzzle": puzzle, "before": position.snapshot()}
    common["technique"] = move.technique.id
    common["place"], common["remove"] = results(move, position)
    if isinstance(move, LineMove):
        return LineStep(known=known(position, move.line), reasons=tuple(move.reasons), **common)
    trial, steps = position.fork(), []
    trial.remove(trial.others(move.cell, move.colour))
    for link in move.links:
        for inner in [link] if isinstance(link, Proof) else _named(link, trial):
            deadline.check()
            steps.append(step_of(inner, puzzle, trial, deadline))
            trial.remove(facts_of(inner, trial))
    assume = Candidate(cell_at(move.cell, puzzle.width), move.colour)
    clash = known(trial, move.clash)
    return Contradiction(assume=assume, steps=tuple(steps), clash=clash, **common)


def _named(link: Link, trial: Position) -> Iterator[LineMove]:
    """The simplest moves that do what the link does. The caller makes each before the next."""
    while any(unwanted := tuple(map(int.__and__, link.lost, trial.lines[link.line]))):
        move = simplest(LINE_TECHNIQUES, link.line, trial.strip(link.line), unwanted)
        assert move, "line logic gives every link"
        yield move


def results(move: Move, position: Position) -> tuple[tuple[Candidate, ...], ...]:
    """What it places, and what it removes from the cells that stay open."""
    facts, left = sorted(facts_of(move, position)), dict[int, int]()
    for cell, colour in facts:
        left[cell] = left.get(cell, position.cells[cell]) & ~(1 << colour)
    settled = {cell: mask.bit_length() - 1 for cell, mask in left.items() if mask.bit_count() == 1}
    return tuple(
        tuple(Candidate(cell_at(cell, position.board.width), colour) for cell, colour in pairs)
        for pairs in (settled.items(), [fact for fact in facts if fact[0] not in settled])
    )
