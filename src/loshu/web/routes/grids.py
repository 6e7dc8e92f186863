"""Sudoku and Latin squares."""

from loshu import sudoku
from loshu.core.cell import names, packed
from loshu.core.deadline import OutOfTime
from loshu.core.errors import IllegalError
from loshu.core.messages import _
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.families import AnyFamily
from loshu.grid import picture, progress as standing
from loshu.web import pictures
from loshu.web.bodies import OnePuzzle


def frame(family: AnyFamily, body: OnePuzzle) -> Record:
    """The grid's lines, as `paths` in SVG; its `shaded` cells; `notes` on further rules; each
    rule's name, in `rules`; and a variant's `markings`."""
    puzzle = body.of(family)
    scene = picture.scene(puzzle)
    found = pictures.frame(scene) | {"notes": puzzle.figure().notes}
    found["rules"] = [rule.name() for rule in puzzle.rules]
    if scene.lettering:
        found["markings"] = pictures.markings(scene, picture.mark_padding(puzzle))
    return found


def progress(family: AnyFamily, body: OnePuzzle) -> Record:
    """The cells with `clashes`, and whether the player has `solved` it."""
    grid = packed((puzzle := body.of(family)).position())
    solved = all(grid) and puzzle.board.accepts(grid)
    return {"clashes": names(standing.clashing_cells(puzzle)), "solved": solved}


def candidates(family: AnyFamily, body: OnePuzzle) -> Record:
    """Pencil marks for every empty cell: the values that none of its peers has."""
    return {"candidates": standing.candidates(body.of(family))}


def unavoidable(family: AnyFamily, body: OnePuzzle) -> Record:
    """As the command `unavoidable`, for the puzzle's one solution, which is `grid`."""
    puzzle = body.of(family)
    result = sudoku.solve(puzzle, timeout=body.timeout)
    if result.verdict_as_read:
        raise IllegalError(" ".join(result.verdict_sentences()))
    if result.verdict is Verdict.UNKNOWN:
        raise OutOfTime
    if not result.solution:
        cause = (
            _("unavoidable sets belong to one solution, and this puzzle has several")
            if result.solutions
            else _("unavoidable sets belong to one solution, and this puzzle has none")
        )
        raise IllegalError(cause)
    found = sudoku.unavoidable(puzzle.filled(result.solution), timeout=body.timeout)
    return found.to_json() | {"grid": result.solution, "text": found.figure().notes[:1]}
