"""What lessons and walk-throughs say about each technique of Sudoku and Latin squares.

A row gives a technique's idea, its definition, and why it is sound. Each function is a text that
several rows share.
"""

from loshu.core.messages import _
from loshu.steps.texts import Texts, TextTable, nesting, one_of_the_ways, refutation


def _unit_needs_it() -> str:
    return _("A unit must hold every symbol once, and this symbol has nowhere else to go.")


def _shared_cells() -> str:
    return _(
        "The symbol must be in one of the cells that the box and the line share. Whichever "
        "it is, both then have their one copy of it."
    )


def _no_swap() -> str:
    return _(
        "A puzzle with one solution can't end with a pattern whose two symbols could be swapped."
    )


def _rectangle() -> str:
    return _(
        "Find four empty cells in two rows, two columns and two boxes that all have the "
        "same two candidates, the pair."
    )


def _second_solution() -> str:
    return _(
        "If those cells held only the pair, swapping its two symbols would break no rule, "
        "and give a second solution. So one of the cells holds something else. This is "
        "sound only if the puzzle is known to have one solution."
    )


def _extras_as_one_cell() -> str:
    return _(
        "If just two of the cells have extra candidates and share a unit, treat them as "
        "one cell with those extras, and look for a pair, triple or quad with it there."
    )


def _no_grave() -> str:
    return _(
        "A puzzle with one solution can't come down to two candidates in every cell and "
        "two places for every symbol."
    )


def _grave() -> str:
    return _(
        "BUG stands for bivalue universal grave. But for a few extra candidates, each "
        "empty cell has two candidates, and each missing symbol has two places in each "
        "unit."
    )


def _second_grave() -> str:
    return _(
        "If a solution used no extra candidate, taking the other candidate in every empty "
        "cell would give a second solution. So some extra is true, provided that the "
        "puzzle is known to have one solution."
    )


def _linked_pairs() -> str:
    return _(
        "An either-or pair is a cell's only two candidates, or a symbol's only two places "
        "in a unit. Line up such pairs so that the second of each clashes with the first "
        "of the next."
    )


def _assuming() -> str:
    return _(
        "Suppose that a candidate is true, or that it is false, and follow what that "
        "forces. If you reach a contradiction, the opposite holds."
    )


def _one_to_spare() -> str:
    return _("Cells of a unit with one symbol to spare hold all the others once they lose one.")


TEXTS: TextTable = {
    "last-cell": lambda: Texts(
        _("A row, column or box with one empty cell takes the one symbol that it lacks."),
        _(
            "Find a unit (a row, a column or a box) with one empty cell, and write in the "
            "missing symbol."
        ),
        _unit_needs_it(),
    ),
    "hidden-single-box hidden-single-line": lambda: Texts(
        _("If a symbol has only one place left in a row, column or box, it goes there."),
        _(
            "Choose a symbol, and a unit (a row, a column or a box) that lacks it. Rule out "
            "each empty cell there that sees that symbol. If one cell is left, write the symbol "
            "in it."
        ),
        _unit_needs_it(),
    ),
    "naked-single last-candidate": lambda: Texts(
        _("If only one symbol can still go in a cell, it goes there."),
        _(
            "Choose a cell, and rule out each symbol that it sees or that an earlier step "
            "removed. If one is left, write it in."
        ),
        _("The cell must hold something, and every other symbol would break a rule."),
    ),
    "pointing direct-pointing": lambda: Texts(
        _("If a box must have a symbol in one line, the rest of that line can't have it."),
        _(
            "Find a box in which all the places for a symbol lie in one row or column. Remove "
            "the symbol from that line outside the box. In the direct form, this leaves the "
            "symbol just one place in another box."
        ),
        _shared_cells(),
    ),
    "claiming direct-claiming": lambda: Texts(
        _("If a line must have a symbol in one box, the rest of that box can't have it."),
        _(
            "Find a row or column in which all the places for a symbol lie in one box. Remove "
            "the symbol from the rest of that box. In the direct form, this leaves the symbol "
            "just one place in another line."
        ),
        _shared_cells(),
    ),
    "naked-pair naked-triple naked-quad locked-pair locked-triple": lambda: Texts(
        _(
            "Cells of a unit that have only as many symbols as there are cells use all those "
            "symbols up."
        ),
        _(
            "In a row, column or box, find two cells with only two candidates between them (a "
            "pair), three with three (a triple), or four with four (a quad). Remove those "
            "symbols from the unit's other cells. A locked set lies in both a line and a box, "
            "and clears both."
        ),
        _(
            "The cells must all differ, so they need every one of those symbols. If another "
            "cell of the unit took one, they would be a symbol short."
        ),
    ),
    ("hidden-pair hidden-triple hidden-quad direct-hidden-pair direct-hidden-triple"): lambda: (
        Texts(
            _(
                "Symbols that have only as many places in a unit as there are symbols fill all "
                "those places."
            ),
            _(
                "In a row, column or box, find two symbols that fit only in the same two cells (a "
                "pair), three in three (a triple), or four in four (a quad). Remove every other "
                "candidate from those cells. In the direct form, this leaves another symbol just "
                "one place."
            ),
            _(
                "Each of those symbols needs a cell of its own. If anything else took one of the "
                "cells, a symbol would have no place."
            ),
        )
    ),
    "x-wing": lambda: Texts(
        _(
            "If two rows can have a symbol only in the same two columns, they supply it to both "
            "columns, and likewise with rows and columns swapped."
        ),
        _(
            "Find two rows in which a symbol has just two places, in the same two columns. The "
            "four cells are the corners of a rectangle. Remove the symbol from the other cells "
            "of those two columns. The same works with rows and columns swapped."
        ),
        _(
            "Each of the two rows needs the symbol, and they can't both use the same column. So "
            "it stands in two opposite corners of the rectangle. Whichever two they are, each "
            "column has the symbol in a corner, and can't have it again."
        ),
    ),
    "swordfish jellyfish": lambda: Texts(
        _(
            "If some rows can have a symbol only in as many columns, they supply it to all "
            "those columns, and likewise with rows and columns swapped."
        ),
        _(
            "Find three rows (a swordfish) or four (a jellyfish) whose places for a symbol all "
            "lie in as many columns. Remove the symbol from those columns in every other row. "
            "The same works with rows and columns swapped."
        ),
        _(
            "Each of the rows needs the symbol, and no two can use the same column. There are "
            "only as many columns as rows, so every one of the columns gets its symbol from "
            "these rows."
        ),
    ),
    (
        "finned-x-wing sashimi-x-wing finned-swordfish "
        "sashimi-swordfish finned-jellyfish sashimi-jellyfish"
    ): lambda: Texts(
        _(
            "An X-wing or a larger fish that has spare places, called fins, still clears the "
            "cells that see every fin."
        ),
        _(
            "Find two, three or four rows whose places for a symbol lie in as many columns, but "
            "for a few fins. In the other rows, remove the symbol from the cells of those "
            "columns that see every fin. It is a sashimi if, without the fins, a row would have "
            "just one place. Rows and columns can be swapped."
        ),
        _(
            "If a fin has the symbol, a cell that sees it can't. If no fin has it, each row "
            "puts it in a different one of the columns, and so uses them all up. The cell loses "
            "the symbol either way."
        ),
    ),
    "skyscraper two-string-kite turbot-fish": lambda: Texts(
        _(
            "If a symbol has two places in each of two units, and one end of each pair see each "
            "other, it is at one of the other two ends."
        ),
        _(
            "Find two units that each have just two places for a symbol, where a place of one "
            "sees a place of the other. Remove the symbol from cells that see both of the far "
            "places. The units are parallel lines in a skyscraper, a row and a column that meet "
            "in a box in a kite, and any others in a turbot fish."
        ),
        _(
            "The two places that see each other can't both have the symbol. So at least one "
            "unit has it in its far place, and a cell that sees both far places can't have it."
        ),
    ),
    "empty-rectangle": lambda: Texts(
        _(
            "If a box has a symbol only in one row and one column, ruling out one of them "
            "forces it into the other."
        ),
        _(
            "Find a box whose places for a symbol lie on one row and one column. Find a line "
            "with just two places for it, one of them on one of those arms. Remove the symbol "
            "from the cell that is on the other arm and sees the far place."
        ),
        _(
            "If the line has the symbol in its far place, the cell sees it there. If it has it "
            "in the near place, the box must use its other arm, and the cell sees it there."
        ),
    ),
    "xy-wing xyz-wing": lambda: Texts(
        _("Whichever symbol one cell takes, one of a few cells ends up with the same symbol Z."),
        _(
            "Find a cell with the candidates X and Y, the pivot, that sees a cell with just X "
            "and Z and another with just Y and Z. Remove Z from cells that see both of those. "
            "In an XYZ-wing the pivot has Z too, so a cell must see all three."
        ),
        _(
            "If the pivot is X, the first cell is Z. If it is Y, the second is Z. Otherwise it "
            "is Z itself. In every case, a cell that sees them all sees a Z."
        ),
    ),
    "w-wing": lambda: Texts(
        _("If two cells are each X or Z, and can't both be X, one of them is Z."),
        _(
            "Find two cells with just the candidates X and Z, and a unit with just two places "
            "for X, of which each of the cells sees one. Remove Z from cells that see both "
            "cells."
        ),
        _(
            "If both cells were X, the unit would have no place for X. So at least one is Z, "
            "and a cell that sees both can't be."
        ),
    ),
    "remote-pairs": lambda: Texts(
        _("Along a chain of cells that have the same two candidates, the two symbols alternate."),
        _(
            "Find four or more cells with the same two candidates, each of which sees the next. "
            "Remove both symbols from any cell that sees an odd-numbered and an even-numbered "
            "cell of the chain."
        ),
        _(
            "Neighbours in the chain differ, so the odd cells have one symbol and the even "
            "cells the other. A cell that sees one of each sees both symbols."
        ),
    ),
    "unique-rectangle-1": lambda: Texts(
        _no_swap(),
        _rectangle() + " " + _("If only one corner has other candidates, remove the pair from it."),
        _second_solution(),
    ),
    "unique-rectangle-2 unique-rectangle-5": lambda: Texts(
        _no_swap(),
        _rectangle()
        + " "
        + _(
            "If the only other candidate is one symbol, remove it from cells that see every "
            "corner that has it. Those corners share a side in type 2, and include opposite "
            "ones in type 5."
        ),
        _second_solution(),
    ),
    "unique-rectangle-3": lambda: Texts(
        _no_swap(),
        _rectangle() + " " + _extras_as_one_cell(),
        _second_solution(),
    ),
    "unique-rectangle-4 unique-rectangle-6 hidden-rectangle": lambda: Texts(
        _no_swap(),
        _rectangle()
        + " "
        + _(
            "Look for units in which one symbol of the pair fits only in corners. Remove any "
            "candidate that would then force all four corners to hold the pair. Type 4 uses one "
            "such unit, type 6 parallel lines, and a hidden rectangle the row and the column of "
            "one corner."
        ),
        _second_solution(),
    ),
    "unique-loop": lambda: Texts(
        _no_swap(),
        _(
            "Find a loop of six or more empty cells that share two candidates, the pair, and in "
            "which each unit that it visits could hold both. Use the cells' other candidates as "
            "in a unique rectangle: at least one of them is true."
        ),
        _second_solution(),
    ),
    "bug-1 bug-2 bug-4": lambda: Texts(
        _no_grave(),
        _grave()
        + " "
        + _(
            "In type 1, one cell has the extras, and must take one. In type 2, the extras are "
            "one symbol, which a cell that sees them all loses. In type 4, two cells with "
            "extras are a symbol's only places in a unit, so they keep just that and their "
            "extras."
        ),
        _second_grave(),
    ),
    "bug-3": lambda: Texts(
        _no_grave(),
        _grave() + " " + _extras_as_one_cell(),
        _second_grave(),
    ),
    "colour-trap colour-wrap": lambda: Texts(
        _(
            "Linked pairs of places for a symbol split into two colours, one all true and the "
            "other all false."
        ),
        _(
            "Wherever a unit has just two places for a symbol, give them opposite colours, and "
            "go on from those cells. In a trap, a cell that sees both colours loses the symbol. "
            "In a wrap, two cells of one colour see each other, so that whole colour loses it."
        ),
        _(
            "Exactly one cell of each pair has the symbol, and that settles the next pair. So "
            "the symbol is in every cell of one colour, and in none of the other."
        ),
    ),
    "aligned-pair aligned-triple": lambda: Texts(
        _(
            "A candidate is false if every way to fill a few cells with it breaks a rule or "
            "leaves another cell with nothing."
        ),
        _(
            "List the ways to fill two or three cells. Strike out each way that repeats a "
            "symbol in a unit, or takes all the candidates of a cell that sees them all. Remove "
            "the candidates that are in no remaining way."
        ),
        one_of_the_ways(),
    ),
    "x-chain xy-chain aic": lambda: Texts(
        _("A chain of either-or facts shows that at least one of its two ends is true."),
        _linked_pairs()
        + " "
        + _(
            "Remove any candidate that clashes with both ends. An X-chain uses only one "
            "symbol's places, an XY-chain only cells, and an alternating inference chain both."
        ),
        _(
            "If the first end is false, its partner is true. That makes the first of the next "
            "pair false, and so on, until the last end is true. So the ends can't both be "
            "false."
        ),
    ),
    "x-cycle y-cycle cycle": lambda: Texts(
        _("A closed loop of either-or facts can be filled in only two ways."),
        _linked_pairs()
        + " "
        + _(
            "If the last pair leads back to the first, remove any candidate that clashes with "
            "both ways to fill the loop. An X-cycle uses only one symbol's places, and a "
            "Y-cycle only cells."
        ),
        _(
            "If the second of one pair is true, so is the second of the next, all the way "
            "round. Otherwise the first of every pair is true. There is no third way."
        ),
    ),
    "als-xz": lambda: Texts(
        _(
            "Of two sets of cells that each have one symbol to spare, one must do without a "
            "symbol that only one of them can hold."
        ),
        _(
            "An almost locked set (ALS) is some cells of a unit with one more candidate than "
            "cells. Find two that share X and Z, where each X of one sees each X of the other. "
            "Remove Z from cells that see every Z of both sets."
        ),
        _(
            "At most one set holds X. The other then has only as many symbols as cells, and so "
            "holds all of them, Z included."
        ),
    ),
    "avoidable-rectangle-1 avoidable-rectangle-2": lambda: Texts(
        _no_swap(),
        _(
            "Find four cells in two rows, two columns and two boxes, none of them a clue. In type "
            "1, three are solved with two symbols: remove from the fourth the symbol of the "
            "opposite corner. In type 2, two are solved, and the others have the same extra "
            "candidate: remove it from cells that see both."
        ),
        _second_solution(),
    ),
    "multi-colour-trap multi-colour-wrap": lambda: Texts(
        _(
            "Where two separate colourings of a symbol meet, the colours that see each other "
            "can't both be true."
        ),
        _(
            "Colour two separate sets of linked pairs, one with colours 1 and 2, the other with 3 "
            "and 4. In a trap, colour 1 sees colour 3, and a cell that sees 2 and 4 loses the "
            "symbol. In a wrap, colour 1 sees both 3 and 4, and all of it loses the symbol."
        ),
        _(
            "Each set has the symbol in exactly one of its two colours. So if a colour is false, "
            "the other of its set is true."
        ),
    ),
    "sue-de-coq": lambda: Texts(
        _(
            "If some cells have just as many symbols as cells, and no symbol can go in two of "
            "them, they use up every one of those symbols."
        ),
        _(
            "Take cells where a box and a line cross, with at least two more candidates than "
            "cells. Add other cells of the line, and others of the box, until there are as "
            "many cells as symbols. Remove each symbol from the rest of the unit that has all "
            "its places among them. The two added sets must share no candidate, unless the "
            "crossing lacks it, and then it counts once for each."
        ),
        _(
            "A symbol whose places lie in one unit can fill only one of the cells. With as many "
            "symbols as cells, each must then fill one."
        ),
    ),
    "franken-fish finned-franken-fish mutant-fish finned-mutant-fish": lambda: Texts(
        _(
            "If some units share no place for a symbol, and can have it only inside as many "
            "other units, they supply it to all of those."
        ),
        _(
            "Find units, the base, whose places for a symbol all lie in as many other units, "
            "the cover. Remove the symbol from the rest of the cover. A Franken fish uses "
            "boxes too, and a mutant fish mixes rows with columns. Places outside the cover "
            "are fins, and then only cells that see every fin lose the symbol. A place that "
            "two base units share is a fin too."
        ),
        _(
            "Each base unit needs the symbol in a cell of its own, and each cover unit takes only "
            "one. So the base uses up the whole cover, unless a fin holds the symbol."
        ),
    ),
    "grouped-chain grouped-als-chain": lambda: Texts(
        _("A link of a chain may be a few cells together, one of which holds the symbol."),
        _(
            "Follow a chain in which a symbol's places where a box and a line cross count as one. "
            "It may also pass through cells of a unit that have one symbol to spare, which hold "
            "all the others once they lose one. Remove what both ends of the chain rule out."
        ),
        _(
            "If the first end is false, the links force the last to be true. So at least one end "
            "is true."
        ),
    ),
    "als-xy-wing als-chain": lambda: Texts(
        _one_to_spare(),
        _(
            "An almost locked set (ALS) is some cells of a unit with one more candidate than "
            "cells. Line up three (a wing) or more, so that neighbours share a symbol that only "
            "one of them can hold, a different one each time. If both end sets have Z, remove Z "
            "from cells that see all its places in them."
        ),
        _(
            "If the first set lacks Z, it holds the symbol that it shares. The next set loses "
            "that, and so holds the one that it shares in turn, until the last set holds Z."
        ),
    ),
    "death-blossom": lambda: Texts(
        _one_to_spare(),
        _(
            "Choose a cell, the stem. For each of its candidates find a petal: cells of a unit "
            "with one more candidate than cells, whose places for that candidate all see the "
            "stem. If every petal has Z, remove Z from cells that see all its places in them."
        ),
        _(
            "Whatever the stem is, one petal loses that symbol, and so holds all its others, Z "
            "included."
        ),
    ),
    "x-forcing-chain forcing-chain": lambda: refutation(
        _assuming(), _("In a chain, each link follows from the one before it alone.")
    ),
    "nishio": lambda: refutation(_assuming(), _("Nishio looks at the places of one symbol only.")),
    "dynamic-chain dynamic-chain-plus": lambda: refutation(
        _assuming(),
        _(
            "In a dynamic chain, a link may rest on several earlier ones. With patterns, it may "
            "also be pointing, a pair or an X-wing."
        ),
    ),
    "nested-chain nested-rule-net": lambda: refutation(_assuming(), nesting()),
    "short-contradiction rule-chain rule-net": lambda: refutation(
        _assuming(),
        _(
            "A link may use any clue, such as a cage. A short contradiction has up to three "
            "links, a chain up to seven, and a net more."
        ),
    ),
    "cell-forcing-chains unit-forcing-chains": lambda: Texts(
        _("Whatever follows from every possible case is true."),
        _(
            "Take each candidate of one cell, or each place for a symbol in one unit. Suppose "
            "each in turn, and follow what it forces. Keep any result that they all reach."
        ),
        _("One of the cases must be the true one, and the result follows whichever it is."),
    ),
    "last-cell-of-clue marked-cell": lambda: Texts(
        _("A clue with just one open cell says directly what that cell can be."),
        _(
            "Find a mark on one cell, such as odd or even, or a cage or line with one empty "
            "cell left. Keep only the symbols with which the clue holds."
        ),
        _("The clue must hold, and no other cell is left to make up for a wrong symbol."),
    ),
    "bounds sum-bounds": lambda: Texts(
        _("The least and the most that a clue's other cells can be set limits on each cell."),
        _(
            "In a sum, a thermometer or an inequality, make the other cells as small as they "
            "can be, and then as large. Remove the candidates that are too large or too small "
            "even then."
        ),
        _("A value that fails even in the most favourable case fails in every case."),
    ),
    "pairs combinations arrangements many-cases": lambda: Texts(
        _("A candidate is false if no way to fill a clue uses it."),
        _(
            "List the ways to fill one clue from its cells' candidates: the pairs that a dot "
            "allows, the combinations that make a cage's total, or the arrangements along a "
            "line. Remove each candidate that is in none of them."
        ),
        one_of_the_ways(),
    ),
    "rule-of-45 wide-rule-of-45 innies-outies long-innies-outies": lambda: Texts(
        _(
            "A row, column or box has a known total, so its cages give the total of the cells "
            "that they leave out (innies) or that stick out (outies)."
        ),
        _(
            "Add up the cages that nearly cover one or more units, and compare that with the "
            "units' total. The difference comes from the innies, which are cells inside the "
            "units but not in those cages, and the outies, which are cells of the cages that "
            "stick out. Use it as a new sum."
        ),
        _(
            "A unit holds each number once, so its total is the same in any order: 45 for 1 to "
            "9, and 21 for 1 to 6."
        ),
    ),
    "required-value seen-by-all": lambda: Texts(
        _("If one of a few cells must hold a symbol, a cell that sees them all can't."),
        _(
            "Find a symbol that a unit needs, or that is in every way to fill a clue, and list "
            "its places there. Remove it from each cell that sees all those places, by any rule "
            "of the puzzle."
        ),
        _("If that cell had the symbol, it would rule out every one of the places."),
    ),
    "claimed-value": lambda: Texts(
        _(
            "If a unit's places for a symbol all lie in one clue, the clue must use that symbol "
            "there."
        ),
        _(
            "Find a row, column or box whose places for a symbol are all in one cage or other "
            "clue. Keep only the ways to fill the clue that have the symbol there, and remove "
            "the candidates that are in none of them."
        ),
        one_of_the_ways(),
    ),
}
