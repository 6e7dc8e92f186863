"""Explaining a Sudoku, on the techniques that it shares with Latin squares."""

from loshu.core.messages import _
from loshu.core.options import Timeout
from loshu.core.stored import Record
from loshu.grid.explaining import explanation, hinting, verifier
from loshu.grid.explaining.explanation import Explanation as Explanation
from loshu.grid.explaining.hinting import Entries, Hint as Hint, Onward
from loshu.grid.explaining.step import Step as Step
from loshu.steps.hint import WHOLE, All, Strength
from loshu.steps.techniques import Only, Without
from loshu.steps.verification import Verification
from loshu.sudoku.formats import read_beside, takes_puzzle
from loshu.sudoku.puzzle import Puzzle


@takes_puzzle
def explain(
    puzzle: Puzzle, *, only: Only = None, without: Without = None, timeout: Timeout = None
) -> Explanation[Puzzle]:
    """Solve a Sudoku step by step from its clues, always by the easiest technique that applies.

    Return an `Explanation`, which is a sequence of steps. With several solutions it goes as far as
    logic can, and with none it ends at the clash. `only` and `without` switch techniques on and
    off, by id or by group. After `timeout` seconds it returns the steps so far, with `timed_out`
    set.

    >>> from loshu import sudoku
    >>> (puzzle,) = sudoku.read("examples/classic.txt")
    >>> explanation = sudoku.explain(puzzle)
    >>> explanation.solved
    True
    >>> print(explanation[0].text)
    There is only one place left for 3 in box 1. So r3c2 is 3.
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

    The player's work is the puzzle's own, or else `entries`: a grid, which may repeat the clues and
    may have pencil marks. `strength` 1 says where to look, 2 adds the technique, and 3 gives the
    whole step. `all` gives every step that is available, and `onward` goes on until a step fills a
    cell. `only`, `without` and `timeout` are as in `explain`.

    >>> from loshu import sudoku
    >>> (puzzle,) = sudoku.read("examples/classic.txt")
    >>> print(sudoku.hint(puzzle, strength=2).text)
    Look in box 1. The technique is: Hidden single in a box.
    """
    played = None
    if entries is not None:
        played = read_beside(entries, puzzle.filled(puzzle.givens), _("the entries"))
    return hinting.hint(puzzle, played, strength, all, onward, only, without, timeout)


def verify(
    explanation: Explanation[Puzzle] | Record, *, timeout: float | None = None
) -> Verification:
    """Check that each step of an explanation, or of its JSON record, follows from its premises.

    Return a `Verification`, with `ok`, the number of steps `confirmed` and the first `flaw`. Names
    and sentences are not judged. `timeout` bounds the solver, which only confirms the verdict.

    >>> from loshu import sudoku
    >>> (puzzle,) = sudoku.read("examples/classic.txt")
    >>> record = sudoku.explain(puzzle).to_json()
    >>> sudoku.verify(record).ok
    True
    >>> record["steps"][0]["place"][0]["value"] = 7
    >>> sudoku.verify(record).flaw
    "its premises don't show that r3c2 is 7"
    """
    return verifier.verify(Puzzle, explanation, timeout)
