"""One try at a puzzle: draw shapes, mend them, and draw finer or coarser until the grade fits."""

from collections.abc import Callable
from functools import partial

from loshu.core.chance import Chance
from loshu.core.deadline import Deadline
from loshu.nonogram.generating import hardening, knots, shapes
from loshu.nonogram.generating.canvas import Canvas
from loshu.nonogram.generating.easing import rated
from loshu.nonogram.generating.edits import Painter
from loshu.nonogram.generating.mending import mend
from loshu.nonogram.generating.request import Request
from loshu.nonogram.ids import puzzle_id
from loshu.steps.rating import Grade
from loshu.verbs.sequence import Draft

DRAWINGS = 8
BREADTH = 12
STEPS = 2_000
CELLS_TO_CLIMB = 40_000  # a climb by lines rates each step, so a large grid gets few
LEAST_WANDERING = 25
MOST_ROUGHNESS = 0.85
FINEST = shapes.STEPS_A_CELL + 1
# The grain to start from, in steps for each cell of the side. Larger shapes are easier.
GRAINS = {None: 0.7, Grade.EASY: 2.0, Grade.MEDIUM: 1.2, Grade.HARD: 0.6, Grade.EXTREME: 1.2}


def attempt(request: Request, shard: tuple[int, int], deadline: Deadline) -> list[Draft]:
    """A draft is the id, the picture, and the rating if a grade was asked for."""
    chance, side = Chance(shard[1]), (request.width + request.height) / 2
    usual = 2 + side * GRAINS.get(request.grade, 0.5)
    grain = FINEST + int(usual * (0.6 + 0.8 * chance.fraction()))
    make = MAKERS.get(request.grade, _by_lines)
    canvas = make(request, grain, chance, deadline)
    if not canvas or not _is_fit(request, canvas):
        return []
    rating, grade = rated(canvas) if request.grade else (None, None)
    if grade is not request.grade:
        return []
    return [(puzzle_id(canvas.puzzle()), bytes(canvas.cells), rating)]


def _by_lines(request: Request, grain: int, chance: Chance, deadline: Deadline) -> Canvas | None:
    wanted, too_easy = request.grade, None
    for _drawing in range(DRAWINGS):
        canvas = _drawn(request, grain, {}, chance, deadline)
        if not _is_fit(request, canvas):
            grain += grain // 4
        elif not wanted or (grade := rated(canvas)[1]) is wanted:
            return canvas
        elif list(Grade).index(grade) > list(Grade).index(wanted):
            grain += grain // 3
        else:
            grain, too_easy = max(grain * 3 // 4, FINEST), canvas
    if wanted and too_easy:
        walk = hardening.Walk(too_easy, request.filled, chance)
        hardening.climb_by_lines(walk, wanted, CELLS_TO_CLIMB // request.cells)
    return too_easy


def _expert(request: Request, grain: int, chance: Chance, deadline: Deadline) -> Canvas | None:
    canvas = _drawn(request, grain, {}, chance, deadline)
    walk = hardening.Walk(canvas, request.filled, chance)
    return canvas if hardening.climb_to_expert(walk, STEPS) else None


def _extreme(request: Request, grain: int, chance: Chance, deadline: Deadline) -> Canvas | None:
    knot = knots.placed(request.width, request.height, chance)
    canvas = _drawn(request, grain, knot, chance, deadline)
    walk = hardening.Walk(canvas, request.filled, chance)
    if len(walk.stalled) > hardening.MOST_STALLED:
        return None
    if not canvas.is_unique() or canvas.yields_to_contradictions():
        return None
    is_done = partial(_is_fit, request, canvas)
    return canvas if hardening.wander(walk, is_done, LEAST_WANDERING, STEPS) else None


MAKERS: dict[Grade | None, Callable[[Request, int, Chance, Deadline], Canvas | None]] = {
    Grade.EXPERT: _expert,
    Grade.EXTREME: _extreme,
}


def _drawn(
    request: Request, grain: int, fixed: dict[int, int], chance: Chance, deadline: Deadline
) -> Canvas:
    """A picture that line logic solves, if it is given the `fixed` cells."""
    width, colours, choices = request.width, request.colours, request.filled
    grain = min(grain, 2 * shapes.STEPS_A_CELL * max(width, request.height))
    filled = choices[len(choices) // 2]
    if request.density is None or request.cells < 50:  # variety, where there are few pictures
        filled = chance.choice(choices)
    picture = shapes.blobs(width, request.height, filled, grain, fixed, chance)
    if colours > 1:
        patches = filled * shapes.STEPS_A_CELL**2 // (3 * grain**2)
        picture = shapes.coloured(picture, width, colours, patches, chance)
    canvas = Canvas(picture, width, colours, deadline)
    for cell, colour in fixed.items():
        canvas.paint(cell, colour)
        canvas.give(cell)
    mend(Painter(canvas), BREADTH, chance)
    for cell in fixed:
        canvas.give(cell, False)
    return canvas


def _is_fit(request: Request, canvas: Canvas) -> bool:
    picture = bytes(canvas.cells)
    return (
        len(picture) - picture.count(0) in request.filled
        and len({*picture} - {0}) == request.colours
        and (
            min(request.width, request.height) < shapes.LEAST_SMOOTH_SIDE
            or shapes.roughness(picture, request.width) <= MOST_ROUGHNESS
        )
    )
