"""Sudoku's techniques. A new one is a function that finds it, one that tells it, and a row here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from loshu.core.messages import _
from loshu.steps import techniques
from loshu.sudoku.explaining.techniques import (
    aligned,
    almost,
    chains,
    colouring,
    fish,
    forcing,
    intersections,
    links,
    singles,
    subsets,
    turbots,
    uniqueness,
    wings,
)
from loshu.sudoku.explaining.techniques.deadly import graves, loops, rectangles
from loshu.sudoku.explaining.techniques.deduction import Deduction
from loshu.sudoku.explaining.techniques.position import Found, Position
from loshu.sudoku.explaining.techniques.words import Told, Words

Find = Callable[[Position], Found]
Tell = Callable[[Deduction, Words], Told]


@dataclass(frozen=True)
class Technique(techniques.Technique):
    """Rows are tried in order, but of those in one `contest` the easiest step wins."""

    find: Find = field(compare=False, repr=False)
    tell: Tell = field(compare=False, repr=False)
    contest: str = ""


def _row(
    rating: float,
    id: str,
    name: Callable[[], str],
    groups: str,
    find: Find,
    tell: Tell,
    contest: str = "",
) -> Technique:
    return Technique(id, tuple(groups.split()), rating, name, find, tell, contest)


def _rectangle(test: uniqueness.Test) -> Find:
    return partial(uniqueness.tried, rectangles, test)


def _grave(test: uniqueness.Test) -> Find:
    return partial(uniqueness.tried, graves, test)


# fmt: off
TECHNIQUES: tuple[Technique, ...] = (
    _row(1.0, "last-cell", lambda: _("Last cell"), "classic singles",
         singles.last_cell, singles.tell_last_cell),
    _row(1.2, "hidden-single-box", lambda: _("Hidden single in a box"),
         "classic singles hidden-single", singles.hidden_in_box, singles.tell_hidden),
    _row(1.5, "hidden-single-line", lambda: _("Hidden single in a line"),
         "classic singles hidden-single", singles.hidden_in_line, singles.tell_hidden),
    _row(1.7, "direct-pointing", lambda: _("Direct pointing"), "classic direct",
         intersections.direct_pointing, intersections.tell),
    _row(1.9, "direct-claiming", lambda: _("Direct claiming"), "classic direct",
         intersections.direct_claiming, intersections.tell),
    _row(2.0, "direct-hidden-pair", lambda: _("Direct hidden pair"), "classic direct",
         partial(subsets.direct_hidden, 2), subsets.tell_hidden),
    _row(2.3, "naked-single", lambda: _("Naked single"), "classic singles",
         singles.naked, singles.tell_naked),
    _row(2.5, "direct-hidden-triple", lambda: _("Direct hidden triple"), "classic direct",
         partial(subsets.direct_hidden, 3), subsets.tell_hidden),
    _row(2.6, "pointing", lambda: _("Pointing"), "classic intersections",
         intersections.pointing, intersections.tell),
    _row(2.8, "claiming", lambda: _("Claiming"), "classic intersections",
         intersections.claiming, intersections.tell),
    _row(3.0, "locked-pair", lambda: _("Locked pair"), "subsets",
         partial(subsets.locked, 2), subsets.tell_naked),
    _row(3.0, "naked-pair", lambda: _("Naked pair"), "classic subsets",
         partial(subsets.naked, 2), subsets.tell_naked),
    _row(3.2, "x-wing", lambda: _("X-wing"), "classic fish",
         partial(fish.basic, 2), fish.tell),
    _row(3.4, "hidden-pair", lambda: _("Hidden pair"), "classic subsets",
         partial(subsets.hidden, 2), subsets.tell_hidden),
    _row(3.6, "locked-triple", lambda: _("Locked triple"), "subsets",
         partial(subsets.locked, 3), subsets.tell_naked),
    _row(3.6, "naked-triple", lambda: _("Naked triple"), "classic subsets",
         partial(subsets.naked, 3), subsets.tell_naked),
    _row(3.8, "swordfish", lambda: _("Swordfish"), "classic fish",
         partial(fish.basic, 3), fish.tell),
    _row(4.0, "hidden-triple", lambda: _("Hidden triple"), "classic subsets",
         partial(subsets.hidden, 3), subsets.tell_hidden),
    _row(4.0, "skyscraper", lambda: _("Skyscraper"), "turbots",
         partial(turbots.two_links, "skyscraper"), turbots.tell_two_links),
    _row(4.1, "two-string-kite", lambda: _("Two-string kite"), "turbots",
         partial(turbots.two_links, "kite"), turbots.tell_two_links),
    _row(4.2, "xy-wing", lambda: _("XY-wing"), "classic wings",
         partial(wings.wing, 2), wings.tell_wing),
    _row(4.2, "turbot-fish", lambda: _("Turbot fish"), "turbots",
         partial(turbots.two_links, "turbot"), turbots.tell_two_links),
    _row(4.3, "finned-x-wing", lambda: _("Finned X-wing"), "fish",
         partial(fish.finned, 2, False), fish.tell),
    _row(4.3, "sashimi-x-wing", lambda: _("Sashimi X-wing"), "fish",
         partial(fish.finned, 2, True), fish.tell),
    _row(4.3, "empty-rectangle", lambda: _("Empty rectangle"), "turbots",
         turbots.empty_rectangle, turbots.tell_empty_rectangle),
    _row(4.4, "xyz-wing", lambda: _("XYZ-wing"), "classic wings",
         partial(wings.wing, 3), wings.tell_wing),
    _row(4.4, "remote-pairs", lambda: _("Remote pairs"), "chains",
         chains.remote_pairs, chains.tell_remote_pairs, "remote"),
    _row(4.4, "w-wing", lambda: _("W-wing"), "wings",
         wings.w_wing, wings.tell_w_wing),
    _row(4.5, "unique-rectangle-1", lambda: _("Unique rectangle, type 1"), "classic uniqueness",
         _rectangle(uniqueness.one_cell), uniqueness.tell, "unique"),
    _row(4.5, "unique-rectangle-2", lambda: _("Unique rectangle, type 2"), "classic uniqueness",
         _rectangle(partial(uniqueness.one_value, aligned=True)), uniqueness.tell, "unique"),
    _row(4.5, "unique-rectangle-3", lambda: _("Unique rectangle, type 3"), "classic uniqueness",
         _rectangle(uniqueness.subset), uniqueness.tell, "unique"),
    _row(4.5, "unique-rectangle-4", lambda: _("Unique rectangle, type 4"), "classic uniqueness",
         _rectangle(uniqueness.locked_value), uniqueness.tell, "unique"),
    _row(4.5, "unique-rectangle-5", lambda: _("Unique rectangle, type 5"), "classic uniqueness",
         _rectangle(partial(uniqueness.one_value, aligned=False)), uniqueness.tell, "unique"),
    _row(4.6, "unique-rectangle-6", lambda: _("Unique rectangle, type 6"), "uniqueness",
         _rectangle(uniqueness.crossed), uniqueness.tell, "unique"),
    _row(4.6, "hidden-rectangle", lambda: _("Hidden rectangle"), "uniqueness",
         _rectangle(uniqueness.hidden), uniqueness.tell, "unique"),
    _row(4.6, "unique-loop", lambda: _("Unique loop"), "classic uniqueness",
         partial(uniqueness.on_loops, loops), uniqueness.tell, "unique"),
    _row(4.8, "colour-trap", lambda: _("Colouring, trap"), "colouring",
         colouring.trap, colouring.tell),
    _row(4.8, "colour-wrap", lambda: _("Colouring, wrap"), "colouring",
         colouring.wrap, colouring.tell),
    _row(5.0, "naked-quad", lambda: _("Naked quad"), "classic subsets",
         partial(subsets.naked, 4), subsets.tell_naked),
    _row(5.2, "jellyfish", lambda: _("Jellyfish"), "classic fish",
         partial(fish.basic, 4), fish.tell),
    _row(5.4, "hidden-quad", lambda: _("Hidden quad"), "classic subsets",
         partial(subsets.hidden, 4), subsets.tell_hidden),
    _row(5.5, "finned-swordfish", lambda: _("Finned swordfish"), "fish",
         partial(fish.finned, 3, False), fish.tell),
    _row(5.5, "sashimi-swordfish", lambda: _("Sashimi swordfish"), "fish",
         partial(fish.finned, 3, True), fish.tell),
    _row(5.6, "bug-1", lambda: _("BUG, type 1"), "classic uniqueness",
         _grave(uniqueness.one_cell), uniqueness.tell),
    _row(5.7, "bug-2", lambda: _("BUG, type 2"), "classic uniqueness",
         _grave(uniqueness.one_value), uniqueness.tell),
    _row(5.7, "bug-4", lambda: _("BUG, type 4"), "classic uniqueness",
         _grave(uniqueness.locked_value), uniqueness.tell),
    _row(5.7, "bug-3", lambda: _("BUG, type 3"), "classic uniqueness",
         _grave(uniqueness.subset), uniqueness.tell, "grave"),
    _row(6.2, "aligned-pair", lambda: _("Aligned pair exclusion"), "classic aligned",
         partial(aligned.exclusion, 2), partial(aligned.tell, 2)),
    _row(6.3, "x-chain", lambda: _("X-chain"), "chains",
         partial(chains.chains, False, True), links.tell_chain, "chain"),
    _row(6.3, "xy-chain", lambda: _("XY-chain"), "chains",
         partial(chains.chains, True, False), links.tell_chain, "chain"),
    _row(6.5, "x-cycle", lambda: _("X-cycle"), "classic chains",
         partial(forcing.search, "cycle", cells=False), links.tell_cycle, "chain"),
    _row(6.5, "y-cycle", lambda: _("Y-cycle"), "classic chains",
         partial(forcing.search, "cycle", places=False), links.tell_cycle, "chain"),
    _row(6.6, "x-forcing-chain", lambda: _("Forcing chain of one symbol"), "classic chains",
         partial(forcing.search, "chain", cells=False), forcing.tell, "chain"),
    _row(6.7, "aic", lambda: _("Alternating inference chain"), "chains",
         partial(chains.chains, True, True), links.tell_chain, "chain"),
    _row(7.0, "cycle", lambda: _("Cycle"), "classic chains",
         partial(forcing.search, "cycle"), links.tell_cycle, "chain"),
    _row(7.0, "forcing-chain", lambda: _("Forcing chain"), "classic chains",
         partial(forcing.search, "chain"), forcing.tell, "chain"),
    _row(7.3, "finned-jellyfish", lambda: _("Finned jellyfish"), "fish",
         partial(fish.finned, 4, False), fish.tell),
    _row(7.3, "sashimi-jellyfish", lambda: _("Sashimi jellyfish"), "fish",
         partial(fish.finned, 4, True), fish.tell),
    _row(7.4, "als-xz", lambda: _("ALS-XZ"), "almost-locked",
         almost.xz, almost.tell, "almost"),
    _row(7.5, "aligned-triple", lambda: _("Aligned triple exclusion"), "classic aligned",
         partial(aligned.exclusion, 3), partial(aligned.tell, 3)),
    _row(7.5, "nishio", lambda: _("Nishio"), "classic nets",
         partial(forcing.search, "dynamic", cells=False), forcing.tell),
    _row(8.0, "cell-forcing-chains", lambda: _("Cell forcing chains"), "classic nets",
         partial(forcing.search, "cell"), forcing.tell, "cases"),
    _row(8.0, "unit-forcing-chains", lambda: _("Unit forcing chains"), "classic nets",
         partial(forcing.search, "unit"), forcing.tell, "cases"),
    _row(8.5, "dynamic-chain", lambda: _("Dynamic forcing chain"), "classic nets",
         partial(forcing.search, "dynamic"), forcing.tell),
    _row(9.0, "dynamic-chain-plus", lambda: _("Dynamic forcing chain with patterns"),
         "classic nets", partial(forcing.search, "dynamic", level=1), forcing.tell),
    _row(9.5, "nested-chain", lambda: _("Nested forcing chain"), "classic nets",
         forcing.nested, forcing.tell),
)
# fmt: on

BY_ID = {technique.id: technique for technique in TECHNIQUES}
