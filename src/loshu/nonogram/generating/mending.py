"""Greedy repair: make the edits that settle most for their harm, then take back the idle ones."""

from collections.abc import Callable, Sequence

from loshu.core.chance import Chance
from loshu.core.deadline import OutOfTime
from loshu.nonogram.generating.edits import Edit, Editor, Painter
from loshu.nonogram.generating.strokes import strokes

_MOST_REPAIRS, _SOLVES_TO_SPARE = 6, 6_000
_CELLS_A_ROUND, _CELLS_TO_PRUNE = 200_000, 5_000_000
_SAMPLE, _LEAST_SAMPLE = 6, 200  # cells that are looked at for each edit wanted, and in all
_POOR = 0.01  # of the stalled cells: where no edit is worth more, strokes are tried too
_EDITS_A_STROKE = 25  # that could be tried in the same time
_OVERRUN = 4  # cells by which a stroke is tried beyond the first that helps


def shortlist(editor: Editor, cells: Sequence[int], most: int, chance: Chance) -> list[Edit]:
    """A sample of the edits of these cells, in which the harmless ones are likelier."""
    sample = chance.shuffled(cells)[: max(_SAMPLE * most, _LEAST_SAMPLE)]
    edits = [edit for cell in sample for edit in editor.offers(cell)]
    edits = edits or [edit for cell in cells for edit in editor.offers(cell)]
    return sorted(edits, key=lambda edit: edit.cost * edit.cost * (0.2 + chance.fraction()))[:most]


def mend(editor: Editor, breadth: int, chance: Chance) -> None:
    """Until line logic solves the picture. Each round tries up to `breadth` single edits."""
    canvas = editor.canvas
    while stalled := canvas.stalled():
        edits = shortlist(editor, stalled, breadth, chance)
        ranked = sorted(((_worth(editor, e, len(stalled)), e) for e in edits), reverse=True)
        best, stroke = ranked[0][0], []
        if best <= _POOR * len(stalled) and isinstance(editor, Painter):
            for whole in strokes(canvas, stalled, 2 + breadth // _EDITS_A_STROKE, chance):
                worth, start = _best_start(editor, whole, len(stalled))
                if worth > max(best, 0):
                    best, stroke = worth, start
        for edit in stroke:
            editor.put(edit.cell, edit)
        if not stroke:
            _make_best(editor, ranked)


def mend_well(editor: Editor, chance: Chance) -> None:
    """The least harmful of several repairs. Their number depends on work, and not on time."""
    canvas, cells = editor.canvas, len(editor.original)
    repairs: list[dict[int, Edit]] = []
    while not repairs or (len(repairs) < _MOST_REPAIRS and canvas.solves < _SOLVES_TO_SPARE):
        editor.reset({})
        try:
            mend(editor, max(_CELLS_A_ROUND // cells, 20), chance)
            prune(editor, lambda: not canvas.stalled(), _CELLS_TO_PRUNE // cells)
        except OutOfTime:
            if not repairs:
                raise
            break
        repairs.append(dict(editor.made))
        if len(editor.made) == 1:
            break
    editor.reset(min(repairs, key=lambda made: sum(1 + edit.cost for edit in made.values())))


def _make_best(editor: Editor, ranked: list[tuple[float, Edit]]) -> None:
    """Faults that lie apart are mended in the same round."""
    best, edit = ranked[0]
    editor.put(edit.cell, edit)  # even if it gains nothing: two may do what one can't
    left, done = len(editor.canvas.stalled()), {edit.cell}
    for worth, edit in ranked[1:]:
        if not left or worth <= max(best / 2, 0):
            break
        if edit.cell in done or edit not in editor.offers(edit.cell):
            continue
        if _worth(editor, edit, left) >= worth * 0.9:
            editor.put(edit.cell, edit)
            left = len(editor.canvas.stalled())
            done.add(edit.cell)


def _best_start(editor: Editor, stroke: list[Edit], stalled: int) -> tuple[float, list[Edit]]:
    """The worth of as much of it as pays best, and that part."""
    undo, cost, helped, best, length = [], 0.0, 0, 0.0, 0
    for edit in stroke:
        undo.append((edit.cell, editor.put(edit.cell, edit)))
        cost += edit.cost
        worth = (stalled - len(editor.canvas.stalled())) / cost
        if worth > best:
            best, length = worth, len(undo)
        if (helped := helped + (worth > 0)) > _OVERRUN:
            break
    for cell, before in undo:
        editor.put(cell, before)
    return best, stroke[:length]


def _worth(editor: Editor, edit: Edit, stalled: int) -> float:
    before = editor.put(edit.cell, edit)
    gain = stalled - len(editor.canvas.stalled())
    editor.put(edit.cell, before)
    return gain / edit.cost if gain > 0 else gain - edit.cost


def prune(editor: Editor, is_good: Callable[[], bool], most_tries: int) -> None:
    """Takes back each edit that is not needed. If time runs out, the picture is still good."""
    needed: set[int] = set()
    for _try in range(most_tries):
        if not (rest := [edit for cell, edit in editor.made.items() if cell not in needed]):
            return
        edit = max(rest)
        editor.put(edit.cell, None)
        is_idle = False
        try:
            is_idle = is_good()
        finally:
            if not is_idle:
                editor.put(edit.cell, edit)
        needed = set() if is_idle and len(editor.made) ** 2 < most_tries else needed | {edit.cell}
