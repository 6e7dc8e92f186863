"""What a book prints for any square of symbols."""

from collections.abc import Iterator, Mapping, Sequence

from loshu.core.errors import UnsupportedError
from loshu.core.messages import _, listed
from loshu.core.options import Keywords
from loshu.grid import picture
from loshu.grid.puzzle import Puzzle, numbers
from loshu.grid.rules import Rule
from loshu.verbs.family import Illustrated

_PLAIN = ("boxes", "regions", "diagonals", "allowed")
_LONGEST_NOTE = 100  # characters; longer rules are only named under a puzzle
_COMPANIONS = {"ratio": "kropki", "even": "odd-even"}  # rules that come with another's variant


def variant_rules(puzzle: Puzzle) -> list[Rule]:
    """Return the rules that the usual words on how to play don't cover."""
    return [rule for rule in puzzle.rules if rule.type not in _PLAIN]


def variant_name(puzzle: Puzzle, names: Mapping[str, str], otherwise: str) -> str:
    """Return the name of the puzzle's one variant, or `otherwise`. A plain puzzle has none."""
    rules = variant_rules(puzzle)
    marked = (rule for rule in rules if rule.type != "unmarked")
    variants = {_COMPANIONS.get(rule.type, rule.variant) for rule in marked}
    if len(variants) == 1:
        return names.get(variants.pop(), otherwise)
    return otherwise if rules else ""


def options_like(puzzle: Puzzle) -> Keywords:
    """Return the options of `generate` for the puzzle's size and variants."""
    rules = variant_rules(puzzle)
    names = {_COMPANIONS.get(rule.type, rule.variant) for rule in rules if rule.type != "unmarked"}
    if not all(names) or any(rule.type == "allowed" for rule in puzzle.rules):
        cause = _("puzzles with these rules can't be generated, so there is one version")
        raise UnsupportedError(cause)
    return {"size": puzzle.size, "variant": ",".join(sorted(names)) or None}


def _is_explained_once(rule: Rule, puzzle: Puzzle) -> bool:
    """Return True if a marking reminds the solver of the rule, and means the same everywhere."""
    markings = rule.drawing(puzzle.board.geometry.frame)
    return rule.type != "table" and any(True for _marking in markings)


def notes(puzzle: Puzzle) -> Iterator[str]:
    """Yield whatever the solver must know, beyond the page that says how to play."""
    geometry = puzzle.board.geometry
    marked = dict.fromkeys(rule for rule in geometry.rules if _is_explained_once(rule, puzzle))
    if len(" ".join(picture.sentences(marked, geometry))) <= _LONGEST_NOTE:
        marked = {}
    else:
        phrases = dict.fromkeys(rule.phrase() for rule in marked)
        yield _("The instructions explain {rules}.").format(rules=listed(phrases))
    yield from picture.sentences((r for r in geometry.rules if r not in marked), geometry)
    yield from picture.remarks(puzzle)
    if puzzle.symbols != numbers(puzzle.size):
        yield _("Use {symbols}.").format(symbols=" ".join(puzzle.symbols))
    yield from picture.sentences(set(puzzle.rules).difference(geometry.rules), geometry)


def further_rules(puzzles: Sequence[Puzzle]) -> Iterator[str | Illustrated]:
    """Yield each variant rule of these puzzles once, with a picture of any marking."""
    if not any(map(variant_rules, puzzles)):
        return
    from loshu.grid.drawing.samples import sample

    yield _("Under each grid, its own further rules are stated or named.")
    found: dict[str, dict[str, Illustrated]] = {}
    for puzzle in puzzles:
        frame = puzzle.board.geometry.frame
        # A marking of a single cell is seldom typical, so those come last.
        for rule in sorted(variant_rules(puzzle), key=lambda rule: len(rule.named_cells()) == 1):
            if _is_explained_once(rule, puzzle):
                phrase, text = rule.phrase(), rule.sentence(frame)
                if text not in (known := found.setdefault(phrase, {})):
                    scene = sample(list(rule.drawing(frame)), puzzle.symbols)
                    known[text] = Illustrated(phrase[:1].upper() + phrase[1:], text, scene)
    yield from (entry for entries in found.values() for entry in entries.values())
    unmarked = (
        rule.sentence(puzzle.board.geometry.frame)
        for puzzle in puzzles
        for rule in variant_rules(puzzle)
        if rule.type != "table" and not _is_explained_once(rule, puzzle)
    )
    if sentences := list(filter(None, dict.fromkeys(unmarked))):
        yield _("These rules have no marking, and hold only where a puzzle states them:")
        yield from sentences


def with_advice(start: str, puzzles: Sequence[Puzzle]) -> str:
    """Add to the words on where to start, if some of the puzzles have markings."""
    if not any(picture.has_markings(puzzle.board.geometry) for puzzle in puzzles):
        return start
    advice = _(
        "Where few numbers are given, begin with the markings that leave the fewest choices."
    )
    return f"{start} {advice}"
