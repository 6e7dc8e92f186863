"""A family of puzzles as one value. The command line, the workbench and books are made from it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol

from loshu.core.cell import Grid
from loshu.core.frozen import frozen
from loshu.core.options import Keywords
from loshu.core.outcome import Checked, Count, Marked, Outcome
from loshu.draw.scene import Panel, Scene
from loshu.io.formats import Formats
from loshu.io.puzzle import BasePuzzle, P
from loshu.verbs.verb import Verb

if TYPE_CHECKING:
    from loshu.steps.explanation import Explanation
    from loshu.steps.hint import Hint
    from loshu.steps.rating import Rating
    from loshu.steps.step import Step
    from loshu.steps.verification import Verification
    from loshu.verbs.generated import Generated
    from loshu.verbs.sequence import Stream


class Library(Protocol[P]):
    """The functions that every family's package has. Their signatures declare their options."""

    def solve(self, *arguments: Any, **options: Any) -> Outcome[BasePuzzle]: ...
    def check(self, *arguments: Any, **options: Any) -> Checked[BasePuzzle, Marked]: ...
    def count(self, *arguments: Any, **options: Any) -> Count: ...
    def generate(self, *arguments: Any, **options: Any) -> "Stream[Generated[P]]": ...
    def puzzle_id(self, puzzle: P, /) -> str: ...


class Teacher(Protocol[P]):
    """The further functions of a package that can solve as a person would."""

    def explain(self, *arguments: Any, **options: Any) -> "Explanation[P, Step]": ...
    def verify(self, *arguments: Any, **options: Any) -> "Verification": ...
    def hint(self, *arguments: Any, **options: Any) -> "Hint[P, Step]": ...
    def rate(self, *arguments: Any, **options: Any) -> "Rating": ...


class Illustrated(NamedTuple):
    """A rule on the page that says how to play, with a small picture of its marking."""

    name: str
    text: str
    scene: Scene


@frozen(kw_only=True)
class Pages(Generic[P]):
    """What a book prints for a family. Sentences are functions, so that they are translated."""

    heading: Callable[[], str]
    variant: Callable[[P], str] = lambda puzzle: ""  # a heading for its kind, if not the usual
    example: str  # a small puzzle, for the page that says how to play
    posters: Sequence[str] = ()  # pictures that a cover shows solved, in place of the book's own
    like: Callable[[P, Sequence[P]], P] = lambda example, puzzles: example
    """Returns the example as the book's puzzles would show it, such as with their symbols."""
    defaults: Callable[[Keywords], Keywords] = lambda options: {}
    """Returns what a book adds to a section's options of `generate`."""
    how_to_play: Callable[[Sequence[P]], Iterable[str]]
    """The rules of the book's puzzles in paragraphs, and last where to start."""
    further_rules: Callable[[Sequence[P]], Iterable[str | Illustrated]] = lambda puzzles: ()
    """The rules of the variants among the book's puzzles, which follow the usual ones."""
    answer: Callable[[P, Grid], Panel]
    notes: Callable[[P], Iterable[str]] = lambda puzzle: ()  # under a puzzle: its further rules
    answer_notes: Callable[[P], Iterable[str]] = lambda puzzle: ()
    options_like: Callable[[P], Keywords] = lambda puzzle: {"size": puzzle.size}
    """Returns the options of `generate` that make others of its kind, whatever their grade."""
    is_finely_rated: Callable[[P, float], bool] = lambda puzzle, rating: False
    """Whether others of just this rating are quick to generate."""
    symbols: Callable[[P], Sequence[str]] = lambda puzzle: ()
    """Returns what a player enters: the symbols, a picture's palette, or none for any numbers."""
    is_picture: bool = False  # its cells are shaded, and its title would give it away

    def brief_rules(self, puzzles: Sequence[P]) -> list[str]:
        """Return the rules that need no example beside them, for a page of the puzzles."""
        *rules, _start = self.how_to_play(puzzles)
        further = self.further_rules(puzzles)
        marked = [each.text for each in further if isinstance(each, Illustrated)]
        return [*rules[: None if self.is_picture else 1], *marked]


@frozen(kw_only=True, eq=False)
class Family(Generic[P]):
    """All that the front ends know about one kind of puzzle. Each `family.py` defines one."""

    summary: str  # for --help
    sample: str  # an INPUT for the examples in --help
    library: Library[P]  # its package, which imports each function on first use
    teacher: Teacher[P] | None = None  # the same package, if it has techniques
    formats: Formats[P]
    pages: Pages[P]
    verbs: Callable[["Family[P]"], Iterable[Verb]]
    """A generator, so that a command imports nothing for the verbs after its own."""
    extensions: tuple[str, ...] = ()  # of files that no other family has
    is_typical: Callable[[P], bool] = lambda puzzle: True
    """Whether text that reads as this puzzle was likely meant as one."""

    @property
    def name(self) -> str:
        return self.formats.puzzle.family

    def verb(self, name: str) -> Verb | None:
        """Return the verb with this name, or None."""
        return next((verb for verb in self.verbs(self) if verb.name == name), None)
