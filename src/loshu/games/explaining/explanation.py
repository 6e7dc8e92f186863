"""`explain`: which argument a position needs, and its steps in order."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from loshu import draw
from loshu.core.deadline import OutOfTime
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _, some
from loshu.core.stored import Record
from loshu.draw import Drawable, terminal
from loshu.draw.scene import Figure, Panel
from loshu.games import picture
from loshu.games.budget import Budget
from loshu.games.explaining import backwards, balance, mex, zeckendorf
from loshu.games.explaining.step import Step
from loshu.games.moves import in_game
from loshu.games.notation import shorten
from loshu.games.position import Position, Sum, rules_of, summands
from loshu.games.retrograde import Outcome
from loshu.games.rules.fibonacci import Fibonacci
from loshu.games.rules.nim import Nim
from loshu.games.solution import Solution, solve


@dataclass(frozen=True)
class Explanation(Drawable):
    """The `steps` that prove a `solution`. Saved as .html or .pdf, it is a walk-through."""

    solution: Solution
    steps: tuple[Step, ...]
    timed_out: bool = False

    @property
    def outcome(self) -> Outcome:
        return self.solution.outcome

    def pages(self) -> Iterator[Figure]:
        yield Figure((), shorten(self.solution.position.spelt())[:80], (self.solution.headline(),))
        for number, step in enumerate(self.steps, 1):
            title = _("Step {number}: {name}").format(number=number, name=step.name)
            yield replace(step.figure(), title=title)
        ending = [_("Time ran out before the explanation was complete.")] * self.timed_out
        yield Figure((), _("End"), (*ending, self.solution.headline()))

    def figure(self) -> Figure:
        """Return the position, with every step's sentences."""
        first, *pages = self.pages()
        notes = (line for page in pages for line in ("", page.title, *page.notes))
        return Figure(tuple(self.solution.position.scenes()), first.title, (*first.notes, *notes))

    def as_text(self) -> Figure:
        """Return it as a terminal shows it, with every step's picture."""
        first, *pages = self.pages()
        return replace(first, sequel=tuple(pages))

    def __str__(self) -> str:
        return terminal.plain_text(terminal.render(self.as_text()))

    def _repr_html_(self) -> str:
        return "".join(f"<div>{draw.picture(page, 'svg').decode()}</div>" for page in self.pages())

    def to_json(self) -> Record:
        steps = [step.to_json() for step in self.steps]
        return self.solution.to_json() | {"steps": steps, "timed_out": self.timed_out}


def explain(
    position: Position,
    *,
    misere: bool = False,
    timeout: float | None = None,
    max_states: int = MAX_STATES,
) -> Explanation:
    """Return an `Explanation`, whose `steps` prove who wins the position, and how.

    The options are those of `solve`.

    >>> from loshu import games
    >>> [step.id for step in games.explain(games.Nim(3, 4, 5)).steps]
    ['position', 'binary', 'leading-bit', 'move', 'replies']
    """
    budget, steps = Budget(timeout, max_states), list[Step]()
    solution = solve(position, misere=misere, limit=1, timeout=timeout, max_states=max_states)
    with suppress(OutOfTime):
        if not solution.timed_out:
            steps.extend(_steps(solution, budget))
            return Explanation(solution, tuple(steps))
    return Explanation(solution, tuple(steps), timed_out=True)


def _steps(solution: Solution, budget: Budget) -> Iterator[Step]:
    position, misere = solution.position, solution.misere
    said = [*rules_of(position, misere), *position.figure().notes]
    yield Step("position", _("The game"), said, position.scenes(), position=position.spelt())
    if isinstance(position, Nim) and misere:
        yield from _misere_nim(position, solution, budget)
    elif isinstance(position, Fibonacci) and len(position.sizes) == 1 and not misere:
        yield from zeckendorf.steps(position)
    elif solution.value is not None:
        for number, part in enumerate(summands(position), 1):
            for step in _heaps_of(part, budget):
                name = in_game(number, step.name)
                yield step.named(name) if isinstance(position, Sum) else step
        yield from balance.steps(position, budget)
    elif solution.distance is None and solution.outcome is not Outcome.DRAW:  # by a formula
        said = [*position.theory(), *map(str, solution.moves)]
        yield Step("formula", _("The formula"), said, position.scenes())
    else:
        yield from backwards.steps(position, misere, budget)


def _heaps_of(part: Position, budget: Budget) -> Iterator[Step]:
    """Yield the steps that turn one game into Nim heaps."""
    if reasons := list(part.disguise()):
        heaps, names = part.nim_heaps(budget) or (), part.heap_names()
        pairs = [f"{name} → {heap}" for name, heap in zip(names, heaps, strict=True)]
        found = _("The Nim heaps: {heaps}.").format(heaps=some(pairs) or _("nothing"))
        said = [reasons[0], found, *reasons[1:]]
        panels: list[Panel] = [*part.scenes(), *picture.heap_sizes(heaps, names)]
        yield Step("disguise", _("Nim in disguise"), said, panels, heaps=list(map(str, heaps)))
    elif not isinstance(part, Nim):
        yield from mex.steps(part, budget)


def _misere_nim(position: Nim, solution: Solution, budget: Budget) -> Iterator[Step]:
    """Yield the argument for misère Nim, which differs from Bouton's only at the end of play."""
    large, ones = sum(size > 1 for size in position.sizes), position.sizes.count(1)
    said = [
        _(
            "If every heap has just one bean, the players take them in turn. Whoever faces an odd "
            "number of them takes the last, and loses."
        ),
        _(
            "If just one heap is larger, the player to move wins. They take all of it, or all but "
            "one, whichever leaves an odd number of heaps of one."
        ),
    ]
    if large > 1:
        text = _(
            "While two heaps are larger, play as in normal Nim, which the next steps explain. A "
            "position with just one larger heap is never balanced, so it is the winner who meets "
            "it, and only then changes plan."
        )
        said.append(text)
    else:
        text = _("Heaps of one here: {ones}. Larger heaps: {large}.")
        said += [text.format(ones=ones, large=large), *map(str, solution.moves)]
    yield Step("misere", _("The end of misère Nim"), said, position.scenes())
    if large > 1:
        yield from balance.steps(position, budget, is_to_the_end=False)
