"""What lessons and walk-throughs say about each technique of nonograms.

A row has the idea, the definition, and why it is sound. The functions are texts that rows share.
"""

from loshu.core.messages import _
from loshu.steps.texts import Texts, TextTable, nesting, one_of_the_ways, refutation


def _pushing() -> str:
    return _(
        "Push all the runs of a line as far as they go to one end, and then to the other. "
        "Fill the cells that the same run covers both times."
    )


def _between_extremes() -> str:
    return _(
        "The run lies somewhere between its two extreme places, so it can't leave a cell "
        "that it covers in both."
    )


def _too_long() -> str:
    return _("Filling such a cell would make a run longer than the clue allows there.")


def _no_run_there() -> str:
    return _("Every filled cell belongs to one of the clue's runs, and none of them can lie there.")


def _assuming() -> str:
    return _(
        "When no single line gives anything, suppose that a cell is filled, or that it is "
        "blank. Follow that through the rows and columns. If some clue no longer fits, the "
        "cell is the opposite."
    )


TEXTS: TextTable = {
    "completed-line": lambda: Texts(
        _("Once a line has all its runs, its other cells are blank."),
        _(
            "Find a row or column whose filled cells already match its clue, and cross out the "
            "rest. The crosses may help the lines that run across it."
        ),
        _("The clue counts every filled cell of the line, so one more would be too many."),
    ),
    "overlap": lambda: Texts(
        _("A run that can slide by less than its length covers some cells wherever it lies."),
        _pushing(),
        _between_extremes(),
    ),
    "forcing": lambda: Texts(
        _("Blank cells leave the runs less room to slide, so more of their cells are certain."),
        _pushing() + " " + _("As you push, keep the runs off the crosses."),
        _between_extremes(),
    ),
    "anchoring": lambda: Texts(
        _("Filled cells hold the runs back, so more of their cells are certain."),
        _pushing()
        + " "
        + _("As you push, keep the runs off the crosses, and keep every filled cell covered."),
        _between_extremes(),
    ),
    "glue": lambda: Texts(
        _("A run that has a filled cell near an edge or a blank must stretch the other way."),
        _(
            "Find a filled cell near an edge or a cross, and the shortest run that could cover "
            "it. Count that length from the edge or the cross, and fill from the filled cell to "
            "where the count ends."
        ),
        _(
            "The run can't start beyond the edge or the cross, so it reaches at least that far "
            "on the other side."
        ),
    ),
    "finished-run": lambda: Texts(
        _("A run that has its full length ends on both sides."),
        _(
            "Find a group of filled cells that is as long as any run that could cover it. Cross "
            "out the cell at each end. In a colour puzzle, those cells only lose that colour."
        ),
        _too_long(),
    ),
    "joining": lambda: Texts(
        _("Filled cells that must belong to the same run are joined."),
        _(
            "Find two groups of filled cells that only one and the same run can cover. Fill the "
            "cells between them."
        ),
        _("A run has no holes, so it covers everything between any two of its cells."),
    ),
    "splitting": lambda: Texts(
        _("A cell is blank if filling it would join its neighbours into too long a run."),
        _(
            "Find one open cell between two groups of filled cells. Add up the groups and that "
            "cell. If no run that can reach there is so long, cross the cell out."
        ),
        _too_long(),
    ),
    "out-of-reach": lambda: Texts(
        _("A cell that no run can reach is blank."),
        _(
            "Work out how far each run can slide both ways, given the cells that are known. "
            "Cross out the cells that lie outside all those stretches."
        ),
        _no_run_there(),
    ),
    "small-gap": lambda: Texts(
        _("A gap that is too short for any run is blank."),
        _(
            "Find open cells that have a cross or an edge on both sides. If every run that "
            "could reach them is longer than the gap, cross them out."
        ),
        _no_run_there(),
    ),
    "line-logic": lambda: Texts(
        _("A cell is certain if every way to place a line's runs agrees on it."),
        _(
            "List every way to place a line's runs that fits its known cells. Fill the cells "
            "that are always filled, and cross out those that never are."
        ),
        one_of_the_ways(),
    ),
    "contradiction": lambda: refutation(_assuming()),
    "nested-contradiction": lambda: refutation(_assuming(), nesting()),
}
