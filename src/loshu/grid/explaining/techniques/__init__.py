"""The techniques, in the order in which they are tried. See docs/adding-a-technique.md.

A technique is a function that finds deductions in a position, a function that describes one of
them in sentences, and a row of the table below. Throughout the package `p` is a `Position`, `d` a
`Deduction` and `w` the `Words` that sentences are made of. `layout` defines the terms.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from loshu.core.messages import _
from loshu.grid.explaining.techniques import (
    aligned,
    almost,
    chains,
    clue_words,
    clues,
    colouring,
    contradictions,
    fish,
    forcing,
    intersections,
    singles,
    subsets,
    turbots,
    uniqueness,
    wings,
)
from loshu.grid.explaining.techniques.deduction import Deduction
from loshu.grid.explaining.techniques.position import Found, Position
from loshu.grid.explaining.techniques.words import Paragraphs, Words
from loshu.steps import techniques


@dataclass(frozen=True, eq=False, repr=False)
class Technique(techniques.Technique):
    """A row of the table. Rows are tried in order, and the first deduction found is taken."""

    find: Callable[[Position], Found]
    describe: Callable[[Deduction, Words], Paragraphs]
    tier: str = ""  # adjacent rows that share this name are all searched, and the easiest wins

    def suits(self, p: Position) -> bool:
        """Return False for a variant's techniques on a plain puzzle, and for its nets on a variant.

        The plain nets know only units, so on a variant they could search without end.
        """
        is_variant = bool(p.layout.ruled)
        return (
            is_variant if "variants" in self.groups else not (is_variant and "nets" in self.groups)
        )

    def rating_with(self, extra: int) -> float:
        """Return the rating of a step that is `extra` tenths harder than the easiest."""
        return round(self.rating + extra / 10, 1)


# fmt: off
TECHNIQUES: tuple[Technique, ...] = (
    Technique(1.0, "last-cell", lambda: _("Last cell"), "classic singles",
        singles.last_cell, singles.describe_last_cell),
    Technique(1.1, "last-cell-of-clue", lambda: _("Last cell of a clue"), "variants clues",
        clues.last_cell, clue_words.describe),
    Technique(1.1, "marked-cell", lambda: _("Marked cell"), "variants clues",
        partial(clues.simple, "cell"), clue_words.describe),
    Technique(1.2, "hidden-single-box", lambda: _("Hidden single in a box"),
        "classic singles hidden-single", partial(singles.hidden, "box"), singles.describe_hidden),
    Technique(1.3, "last-candidate", lambda: _("Last candidate"), "variants singles",
        clues.last_candidate, singles.describe_naked),
    Technique(1.3, "bounds", lambda: _("Bounds"), "variants clues",
        partial(clues.simple, "bounds"), clue_words.describe),
    Technique(1.3, "pairs", lambda: _("Pairs"), "variants clues",
        partial(clues.simple, "pairs"), clue_words.describe),
    Technique(1.3, "combinations", lambda: _("Combinations"), "variants clues",
        partial(clues.simple, "combinations"), clue_words.describe),
    Technique(1.4, "sum-bounds", lambda: _("Bounds of a sum"), "variants clues",
        partial(clues.simple, "sum"), clue_words.describe),
    Technique(1.5, "hidden-single-line", lambda: _("Hidden single in a line"),
        "classic singles hidden-single", partial(singles.hidden, "line"), singles.describe_hidden),
    Technique(1.5, "arrangements", lambda: _("Arrangements"), "variants clues",
        partial(clues.simple, "arrangements"), clue_words.describe),
    Technique(1.5, "rule-of-45", lambda: _("Rule of 45"), "variants leftovers",
        partial(clues.leftovers, most_empty=1, most_units=1), clue_words.describe),
    Technique(1.7, "direct-pointing", lambda: _("Direct pointing"), "classic direct",
        partial(intersections.direct, "box"), intersections.describe),
    Technique(1.9, "direct-claiming", lambda: _("Direct claiming"), "classic direct",
        partial(intersections.direct, "line"), intersections.describe),
    Technique(2.0, "direct-hidden-pair", lambda: _("Direct hidden pair"), "classic direct",
        partial(subsets.direct_hidden, 2), subsets.describe_hidden),
    Technique(2.0, "wide-rule-of-45", lambda: _("Rule of 45, in several units"),
        "variants leftovers", partial(clues.leftovers, most_empty=1), clue_words.describe),
    Technique(2.0, "required-value", lambda: _("Value that a clue must hold"), "variants clues",
        clues.required, clue_words.describe_required),
    Technique(2.2, "many-cases", lambda: _("Clue with many cases"), "variants clues",
        clues.many_cases, clue_words.describe),
    Technique(2.3, "naked-single", lambda: _("Naked single"), "classic singles",
        singles.naked, singles.describe_naked),
    Technique(2.5, "direct-hidden-triple", lambda: _("Direct hidden triple"), "classic direct",
        partial(subsets.direct_hidden, 3), subsets.describe_hidden),
    Technique(2.6, "pointing", lambda: _("Pointing"), "classic intersections",
        partial(intersections.locked_candidates, "box"), intersections.describe),
    Technique(2.8, "claiming", lambda: _("Claiming"), "classic intersections",
        partial(intersections.locked_candidates, "line"), intersections.describe),
    Technique(2.8, "seen-by-all", lambda: _("Cell that sees every place"), "variants intersections",
        clues.seen_by_all, clue_words.describe_seen_by_all),
    Technique(2.9, "innies-outies", lambda: _("Innies and outies"), "variants leftovers",
        partial(clues.leftovers, most_empty=3), clue_words.describe),
    Technique(3.0, "locked-pair", lambda: _("Locked pair"), "subsets",
        partial(subsets.locked, 2), subsets.describe_naked),
    Technique(3.0, "naked-pair", lambda: _("Naked pair"), "classic subsets",
        partial(subsets.naked, 2), subsets.describe_naked),
    Technique(3.1, "claimed-value", lambda: _("Value confined to a clue"), "variants clues",
        clues.claimed, clue_words.describe_claimed),
    Technique(3.2, "x-wing", lambda: _("X-wing"), "classic fish",
        partial(fish.basic, 2), fish.describe),
    Technique(3.4, "hidden-pair", lambda: _("Hidden pair"), "classic subsets",
        partial(subsets.hidden, 2), subsets.describe_hidden),
    Technique(3.6, "locked-triple", lambda: _("Locked triple"), "subsets",
        partial(subsets.locked, 3), subsets.describe_naked),
    Technique(3.6, "naked-triple", lambda: _("Naked triple"), "classic subsets",
        partial(subsets.naked, 3), subsets.describe_naked),
    Technique(3.8, "swordfish", lambda: _("Swordfish"), "classic fish",
        partial(fish.basic, 3), fish.describe),
    Technique(4.0, "hidden-triple", lambda: _("Hidden triple"), "classic subsets",
        partial(subsets.hidden, 3), subsets.describe_hidden),
    Technique(4.0, "long-innies-outies", lambda: _("Many innies and outies"), "variants leftovers",
        partial(clues.leftovers, most_empty=999), clue_words.describe),
    Technique(4.0, "skyscraper", lambda: _("Skyscraper"), "turbots",
        partial(turbots.two_links, "skyscraper"), turbots.describe_two_links),
    Technique(4.1, "two-string-kite", lambda: _("Two-string kite"), "turbots",
        partial(turbots.two_links, "kite"), turbots.describe_two_links),
    Technique(4.2, "xy-wing", lambda: _("XY-wing"), "classic wings",
        partial(wings.wing, 2), wings.describe_wing),
    Technique(4.2, "turbot-fish", lambda: _("Turbot fish"), "turbots",
        partial(turbots.two_links, "turbot"), turbots.describe_two_links),
    Technique(4.3, "finned-x-wing", lambda: _("Finned X-wing"), "fish",
        partial(fish.finned, 2, sashimi=False), fish.describe),
    Technique(4.3, "sashimi-x-wing", lambda: _("Sashimi X-wing"), "fish",
        partial(fish.finned, 2, sashimi=True), fish.describe),
    Technique(4.3, "empty-rectangle", lambda: _("Empty rectangle"), "turbots",
        turbots.empty_rectangle, turbots.describe_empty_rectangle),
    Technique(4.4, "xyz-wing", lambda: _("XYZ-wing"), "classic wings",
        partial(wings.wing, 3), wings.describe_wing),
    Technique(4.4, "remote-pairs", lambda: _("Remote pairs"), "chains",
        chains.remote_pairs, chains.describe_remote_pairs, "remote"),
    Technique(4.4, "w-wing", lambda: _("W-wing"), "wings",
        wings.w_wing, wings.describe_w_wing),
    Technique(4.4, "short-contradiction", lambda: _("Short contradiction"), "variants chains",
        partial(contradictions.chains, lengths=range(1, 4)), contradictions.describe),
    Technique(4.5, "unique-rectangle-1", lambda: _("Unique rectangle, type 1"),
        "classic uniqueness", partial(uniqueness.rectangles, 1), uniqueness.describe, "unique"),
    Technique(4.5, "unique-rectangle-2", lambda: _("Unique rectangle, type 2"),
        "classic uniqueness", partial(uniqueness.rectangles, 2), uniqueness.describe, "unique"),
    Technique(4.5, "unique-rectangle-3", lambda: _("Unique rectangle, type 3"),
        "classic uniqueness", partial(uniqueness.rectangles, 3), uniqueness.describe, "unique"),
    Technique(4.5, "unique-rectangle-4", lambda: _("Unique rectangle, type 4"),
        "classic uniqueness", partial(uniqueness.rectangles, 4), uniqueness.describe, "unique"),
    Technique(4.5, "unique-rectangle-5", lambda: _("Unique rectangle, type 5"),
        "classic uniqueness", partial(uniqueness.rectangles, 5), uniqueness.describe, "unique"),
    Technique(4.6, "unique-rectangle-6", lambda: _("Unique rectangle, type 6"), "uniqueness",
        partial(uniqueness.rectangles, 6), uniqueness.describe, "unique"),
    Technique(4.6, "hidden-rectangle", lambda: _("Hidden rectangle"), "uniqueness",
        partial(uniqueness.rectangles, uniqueness.HIDDEN), uniqueness.describe, "unique"),
    Technique(4.6, "unique-loop", lambda: _("Unique loop"), "classic uniqueness",
        uniqueness.loops, uniqueness.describe, "unique"),
    Technique(4.8, "colour-trap", lambda: _("Colouring, trap"), "colouring",
        colouring.trap, colouring.describe),
    Technique(4.8, "colour-wrap", lambda: _("Colouring, wrap"), "colouring",
        colouring.wrap, colouring.describe),
    Technique(5.0, "naked-quad", lambda: _("Naked quad"), "classic subsets",
        partial(subsets.naked, 4), subsets.describe_naked),
    Technique(5.2, "jellyfish", lambda: _("Jellyfish"), "classic fish",
        partial(fish.basic, 4), fish.describe),
    Technique(5.4, "hidden-quad", lambda: _("Hidden quad"), "classic subsets",
        partial(subsets.hidden, 4), subsets.describe_hidden),
    Technique(5.5, "finned-swordfish", lambda: _("Finned swordfish"), "fish",
        partial(fish.finned, 3, sashimi=False), fish.describe),
    Technique(5.5, "sashimi-swordfish", lambda: _("Sashimi swordfish"), "fish",
        partial(fish.finned, 3, sashimi=True), fish.describe),
    Technique(5.6, "bug-1", lambda: _("BUG, type 1"), "classic uniqueness",
        partial(uniqueness.bugs, 1), uniqueness.describe),
    Technique(5.7, "bug-2", lambda: _("BUG, type 2"), "classic uniqueness",
        partial(uniqueness.bugs, 2), uniqueness.describe),
    Technique(5.7, "bug-4", lambda: _("BUG, type 4"), "classic uniqueness",
        partial(uniqueness.bugs, 4), uniqueness.describe),
    Technique(5.7, "bug-3", lambda: _("BUG, type 3"), "classic uniqueness",
        partial(uniqueness.bugs, 3), uniqueness.describe, "bug"),
    Technique(6.0, "rule-chain", lambda: _("Forcing chain through clues"), "variants chains",
        partial(contradictions.chains, lengths=range(4, 8)), contradictions.describe),
    Technique(6.2, "aligned-pair", lambda: _("Aligned pair exclusion"), "classic aligned",
        partial(aligned.exclusion, 2), partial(aligned.describe, 2)),
    Technique(6.3, "x-chain", lambda: _("X-chain"), "chains",
        partial(chains.find, in_cells=False), chains.describe_chain, "chain"),
    Technique(6.3, "xy-chain", lambda: _("XY-chain"), "chains",
        partial(chains.find, in_units=False), chains.describe_chain, "chain"),
    Technique(6.5, "x-cycle", lambda: _("X-cycle"), "classic chains",
        partial(forcing.search, "cycle", cells=False), forcing.describe_cycle, "chain"),
    Technique(6.5, "y-cycle", lambda: _("Y-cycle"), "classic chains",
        partial(forcing.search, "cycle", places=False), forcing.describe_cycle, "chain"),
    Technique(6.6, "x-forcing-chain", lambda: _("Forcing chain of one symbol"), "classic chains",
        partial(forcing.search, "chain", cells=False), forcing.describe, "chain"),
    Technique(6.7, "aic", lambda: _("Alternating inference chain"), "chains",
        chains.find, chains.describe_chain, "chain"),
    Technique(7.0, "cycle", lambda: _("Cycle"), "classic chains",
        partial(forcing.search, "cycle"), forcing.describe_cycle, "chain"),
    Technique(7.0, "forcing-chain", lambda: _("Forcing chain"), "classic chains",
        partial(forcing.search, "chain"), forcing.describe, "chain"),
    Technique(7.2, "rule-net", lambda: _("Forcing net through clues"), "variants nets",
        partial(contradictions.chains, lengths=range(8, 10**9)), contradictions.describe),
    Technique(7.3, "finned-jellyfish", lambda: _("Finned jellyfish"), "fish",
        partial(fish.finned, 4, sashimi=False), fish.describe),
    Technique(7.3, "sashimi-jellyfish", lambda: _("Sashimi jellyfish"), "fish",
        partial(fish.finned, 4, sashimi=True), fish.describe),
    Technique(7.4, "als-xz", lambda: _("ALS-XZ"), "almost-locked",
        almost.xz, almost.describe, "almost"),
    Technique(7.5, "aligned-triple", lambda: _("Aligned triple exclusion"), "classic aligned",
        partial(aligned.exclusion, 3), partial(aligned.describe, 3)),
    Technique(7.5, "nishio", lambda: _("Nishio"), "classic nets",
        partial(forcing.search, "dynamic", cells=False), forcing.describe),
    Technique(8.0, "cell-forcing-chains", lambda: _("Cell forcing chains"), "classic nets",
        partial(forcing.search, "cell"), forcing.describe, "cases"),
    Technique(8.0, "unit-forcing-chains", lambda: _("Unit forcing chains"), "classic nets",
        partial(forcing.search, "unit"), forcing.describe, "cases"),
    Technique(8.5, "dynamic-chain", lambda: _("Dynamic forcing chain"), "classic nets",
        partial(forcing.search, "dynamic"), forcing.describe),
    Technique(9.0, "dynamic-chain-plus", lambda: _("Dynamic forcing chain with patterns"),
        "classic nets", partial(forcing.search, "dynamic", level=1), forcing.describe),
    Technique(9.5, "nested-chain", lambda: _("Nested forcing chain"), "classic nets",
        forcing.nested, forcing.describe),
    Technique(9.5, "nested-rule-net", lambda: _("Nested net through clues"), "variants nets",
        contradictions.nested, contradictions.describe),
)
# fmt: on

BY_ID = {technique.id: technique for technique in TECHNIQUES}
