"""Explaining and rating Latin puzzles, on the techniques that they share with Sudoku."""

from loshu.core.deadline import Deadline
from loshu.core.options import Timeout
from loshu.core.stored import Record
from loshu.grid.explaining import explanation, hinting, rating, verifier
from loshu.grid.explaining.explanation import Explanation
from loshu.grid.explaining.hinting import Entries, Hint, Onward
from loshu.grid.puzzle import Puzzle
from loshu.latin.formats import as_puzzle, takes_puzzle
from loshu.steps.hint import WHOLE, All, Strength
from loshu.steps.rating import Rating, StatedBands, as_bands
from loshu.steps.techniques import Only, Without
from loshu.steps.verification import Verification


@takes_puzzle
def explain(
    puzzle: Puzzle, *, only: Only = None, without: Without = None, timeout: Timeout = None
) -> Explanation[Puzzle]:
    """Solve a Latin puzzle step by step, always by the easiest technique that applies.

    The options and the result are those of `sudoku.explain`.

    >>> from loshu import latin
    >>> print(latin.explain("1 2 . / . . 1 / . . .")[0].text)
    Only one cell is empty in row 1, and only 3 is missing there. So r1c3 is 3.
    """
    return explanation.explain(puzzle, only, without, timeout)


@takes_puzzle
def hint(
    puzzle: Puzzle,
    *,
    strength: Strength = WHOLE,
    all: All = False,
    onward: Onward = False,
    entries: Entries = None,
    only: Only = None,
    without: Without = None,
    timeout: Timeout = None,
) -> Hint[Puzzle]:
    """Return a `Hint` with the player's mistakes or, if there are none, the easiest next step.

    The options are those of `sudoku.hint`.

    >>> from loshu import latin
    >>> print(latin.hint("1 2 . / . . 1 / . . .", strength=1).text)
    Look in row 1.
    """
    played = None if entries is None else as_puzzle(entries, symbols=puzzle.symbols)
    return hinting.hint(puzzle, played, strength, all, onward, only, without, timeout)


@takes_puzzle
def rate(puzzle: Puzzle, *, bands: StatedBands = None, timeout: Timeout = None) -> Rating:
    """Return a Latin puzzle's `Rating`, on the scale of `sudoku.rate`.

    >>> from loshu import latin
    >>> print(latin.rate("1 2 . / . . 1 / . . .").grade)
    easy
    """
    return rating.rate(puzzle.board, as_bands(bands), Deadline(timeout))


def verify(explanation: Explanation[Puzzle] | Record, *, timeout: Timeout = None) -> Verification:
    """Check that each step of an explanation, or of its JSON record, follows from its premises.

    >>> from loshu import latin
    >>> latin.verify(latin.explain("1 2 . / . . 1 / . . .")).ok
    True
    """
    return verifier.verify(Puzzle, explanation, timeout)
