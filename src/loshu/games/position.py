"""The interface that every game fills in. `Sum` is here too, since `+` on a position makes one."""

import inspect
import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple, Self

from loshu.core.chance import Chance
from loshu.core.errors import IllegalError, LimitError, UnreadableError
from loshu.core.messages import _, grouped
from loshu.core.text import plain_numbers
from loshu.draw import Drawable
from loshu.draw.scene import Figure, Scene
from loshu.games.budget import Budget, collector_paused
from loshu.games.moves import OPPONENT, PLAYER_NAMES, InPart, Move, NimMove, in_game
from loshu.games.notation import require_place
from loshu.games.retrograde import Graph, Outcome, tablebase_for
from loshu.games.values import nim_sum


class Analysis(NamedTuple):
    """Who wins a position, and how. The moves are found only as they are asked for."""

    outcome: Outcome
    moves: Iterable[Move] = ()  # that win and make progress or, in a draw, that hold it
    heaps: Sequence[int] | None = None
    value: int | None = None
    distance: int | None = None
    optimal: Iterator[Move] | None = None  # after a search: the fastest wins, or slowest losses


class Position(Drawable):
    """A position of any game. `a + b` is the sum of two.

    >>> from loshu import games
    >>> position = games.Nim(1, 2) + games.Kayles(4)
    >>> position.heaps(), position.value()
    ((1, 2, 1), 2)
    >>> print(position.winning_moves()[0])
    Game 1: Take 2 from heap B, leaving 0.

    A new game is a subclass in `rules/`, and a line in `catalogue.GAMES`. It must give its rules:
    `moves`, `moved` and `read_move`. That is enough to solve small positions by search. Its theory,
    `nim_heaps` and `nim_move`, is optional, and solves large positions and sums.

    A subclass's annotated attributes are its fields. They are compared and hashed, and can't be
    assigned to: `_set` fills them in, and `_with` makes a changed copy.
    """

    name: str
    player: str | None = None  # who is to move, where the players have names
    # A function that gives the game's title, and its largest valued heap.
    value_limit: tuple[Callable[[], str], int] | None = None

    def __init_subclass__(cls) -> None:
        if inspect.get_annotations(cls):
            dataclass(frozen=True, init=False, repr=False)(cls)

    def _set(self, **fields: object) -> None:
        vars(self).update(fields)

    def _with(self, **fields: object) -> Self:
        """Return a changed copy, without the checks of `__init__`."""
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), **fields)
        return changed

    # The rules.

    @staticmethod
    def rules() -> str | None:
        """Return the rules of a built-in game, in a sentence."""
        return None

    @classmethod
    def read(cls, text: str) -> Self:
        """Read a built-in game's position from the text after its name."""
        return cls(text)  # type: ignore[call-arg]

    @abstractmethod
    def moves(self) -> Iterator[Move]:
        """Yield every legal move, the smallest first."""

    @abstractmethod
    def moved(self, move: Any) -> Self:
        """Return the position after one of its own moves, unchecked."""

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """Read a typed move. An illegal one raises an error that gives the reason."""

    @abstractmethod
    def move_help(self) -> str:
        """Return a sentence on how to type a move."""

    def passed(self) -> Self:
        """Return the position with the other player to move, as after a move elsewhere in a sum."""
        return self._with(player=OPPONENT[self.player]) if self.player else self

    @property
    def partisan(self) -> bool:
        """Whether the two players have different moves."""
        return self.player is not None

    # What a user asks.

    def options(self) -> Iterator[Self]:
        """Yield every position that one move reaches."""
        return map(self.moved, self.moves())

    def after(self, move: Move | str) -> Self:
        """Return the position after a move, which may be typed. Raise IllegalError if illegal."""
        if not isinstance(move, str) and not hasattr(move, "typed"):
            raise IllegalError(_("a move is one of `moves()`, or text.") + " " + self.move_help())
        legal = self.read_move(plain_numbers(move) if isinstance(move, str) else move.typed())
        if not isinstance(move, str) and legal != move:
            raise IllegalError(_("that move belongs to another position"))
        return self.moved(legal)

    def outcome(self, *, misere: bool = False) -> Outcome:
        """Return the outcome for the player to move. In misère play, whoever can't move wins."""
        return self.analyse(misere, Budget()).outcome

    def winning_moves(self, *, misere: bool = False) -> list[Move]:
        """Return the moves that win and make progress, unlike a retreat that just keeps the win."""
        analysis = self.analyse(misere, Budget())
        with collector_paused():
            return list(analysis.moves) if analysis.outcome is Outcome.WIN else []

    def heaps(self) -> tuple[int, ...] | None:
        """Return the Nim heaps that the position stands for, or None if it has no value."""
        heaps = self.nim_heaps(Budget())
        return None if heaps is None else tuple(heaps)

    def value(self) -> int | None:
        """Return the Grundy value, or None if the position has none."""
        heaps = self.nim_heaps(Budget())
        return None if heaps is None else nim_sum(heaps)

    def __add__(self, other: "Position") -> "Sum":
        return Sum(self, other) if isinstance(other, Position) else NotImplemented

    # The theory.

    def nim_heaps(self, budget: Budget) -> Sequence[int] | None:
        """Return the Nim heaps that the position stands for, or None if no theory gives them."""
        return None

    def nim_move(self, move: Any) -> NimMove:
        """Return what a move does to its Nim heap. A game that gives `nim_heaps` must give this."""
        raise NotImplementedError

    def moves_changing(self, change: int, budget: Budget) -> Iterator[Move]:
        """Yield the moves that make progress and XOR the value with `change`, which is not 0.

        This tries every move, so a game with huge positions needs a faster way.
        """
        return (move for move in self.moves() if nim_sum(self.nim_move(move)) == change)

    def lists_all_moves(self, budget: Budget) -> bool:
        """Return False if `moves_changing` gives only one of several equivalent moves."""
        return True

    def formula_moves(self) -> list[Any] | None:
        """Return the winning moves of normal play, if a formula gives them past `value_limit`."""
        return None

    def reply_to(self, move: Any) -> tuple[Move, str] | None:
        """If `move` led here and was a retreat, return the move that undoes it, and a comment."""
        return None

    def refuse_past_value_limit(self) -> None:
        """Raise for a part of a sum that is too large for a value, since no search would do."""
        if self.value_limit:
            game, most = self.value_limit
            cause = _("a sum needs Grundy values, and {game} has them for heaps up to {most}")
            raise LimitError(cause.format(game=game(), most=grouped(most)))

    def analyse(self, misere: bool, budget: Budget) -> Analysis:
        """Solve the position by its Nim heaps, or else by a formula, or else by search."""
        if not misere and (heaps := self.nim_heaps(budget)) is not None:
            if value := nim_sum(heaps):
                return Analysis(Outcome.WIN, self.moves_changing(value, budget), heaps, value)
            return Analysis(Outcome.LOSS, (), heaps, value)
        if not misere and (moves := self.formula_moves()) is not None:
            return Analysis(Outcome.WIN if moves else Outcome.LOSS, moves)
        return self.retrograde(misere, budget)

    # Teaching.

    def own_rules(self) -> str:
        """Return the rules of this very position, which may be more exact than the game's."""
        return self.rules() or ""

    def disguise(self) -> Iterable[str]:
        """Return sentences: what the Nim heaps are, and then why the game is Nim on them.

        A game that gives none has its values explained by the mex rule.
        """
        return ()

    def heap_names(self) -> Sequence[str]:
        """Return what each of the Nim heaps stands for, such as "row 2"."""
        return [_("the position")]

    def components(self) -> Sequence["Position"]:
        """Return the independent parts of which it is the sum."""
        return [self.canonical()]

    def small_cases(self) -> Iterable["Position"]:
        """Return the first rows for a table of values, where a game has a natural order."""
        return ()

    def short_name(self) -> str:
        """Return it as a table shows it, without the game's name."""
        return " ".join(map(str, self.words()))

    def mover_note(self) -> str:
        """Return who is to move, if its short name does not say."""
        return ""

    def at_random(self, chance: Chance, growth: int) -> "Position":
        """Return a position of the same game and about this size, or larger by `growth`.

        A game that can't do better plays a few moves from here.
        """
        position = self
        for _move in range(chance.below(3 + growth)):
            position = chance.choice(list(islice(position.options(), 1_000)) or [position])
        return position

    # The search.

    def retrograde(self, misere: bool, budget: Budget) -> Analysis:
        """Solve the position from its rules alone, by searching all that it can reach."""
        graph = self.graph()
        table = tablebase_for(graph, misere, budget)
        outcome, distance = table.outcome(graph.start), table.distance(graph.start)
        nearer = None if distance is None else distance - 1  # a draw is held by another draw

        def node_after(move: Move) -> Hashable:
            return self.moved(move).graph().start

        def winning() -> Iterator[Move]:
            can_return = table.leading_to(graph.start)
            for move in self.moves():
                # Progress is to come nearer the end, or to leave this position for good.
                if table.outcome(node := node_after(move)) is Outcome.LOSS and (
                    table.distance(node) == nearer or not can_return(node)
                ):
                    yield move

        optimal = (move for move in self.moves() if table.distance(node_after(move)) == nearer)
        good: dict[Outcome, Iterable[Move]] = {Outcome.WIN: winning(), Outcome.DRAW: optimal}
        return Analysis(outcome, good.get(outcome, ()), distance=distance, optimal=optimal)

    def graph(self) -> Graph:
        """Return the graph to search, whose nodes are canonical positions."""
        return Graph(self.canonical(), _canonical_options, lambda node: 1 + node.size())

    def canonical(self) -> Self:
        """Return one position for all those that differ only in the order of their parts."""
        return self

    def size(self) -> int:
        """Return how many things describe the position, as a measure of what a copy costs."""
        return len(self.words())

    # Words and pictures.

    @abstractmethod
    def words(self) -> Sequence[object]:
        """Return the words that follow the game's name in `spelt`."""

    def spelt(self) -> str:
        """Return the position as text that `parse` and the command line read."""
        return " ".join([self.name, *map(str, self.words())])

    def scenes(self) -> list[Scene]:
        """Return the picture, or nothing if the position is too large to draw."""
        return []

    def summary(self) -> str:
        """Return the text that stands in for a missing picture."""
        spelt = self.spelt()
        return spelt if len(spelt) < 200 else spelt[:200] + "..."

    def status(self) -> Iterator[str]:
        """Yield sentences on what the picture leaves out."""
        if self.player:
            yield _("{player} is to move.").format(player=PLAYER_NAMES[self.player]())

    def theory(self) -> Iterable[str]:
        """Return sentences that explain the strategy of normal play."""
        return ()

    def nim_move_reason(self, move: Any) -> str | None:
        """Return a sentence on why the move equals its Nim move, where that is not obvious."""
        return None

    def figure(self) -> Figure:
        scenes = self.scenes()
        return Figure(tuple(scenes), notes=(*([] if scenes else [self.summary()]), *self.status()))

    def __repr__(self) -> str:
        return f"<{self.spelt()}>"


def _canonical_options(position: Position) -> Iterator[Position]:
    return (option.canonical() for option in position.options())


class Sum(Position):
    """Games side by side: a move is a move in any one of them."""

    name = "sum"

    parts: tuple[Position, ...]

    def __init__(self, *parts: Position) -> None:
        self._set(parts=tuple(chain.from_iterable(map(summands, parts))))

    def moves(self) -> Iterator[InPart]:
        for number, part in enumerate(self.parts, 1):
            yield from (InPart(number, move) for move in part.moves())

    def moved(self, move: InPart) -> Self:
        parts = (
            part.moved(move.move) if number == move.part else part.passed()
            for number, part in enumerate(self.parts, 1)
        )
        return self._with(parts=tuple(parts))

    def read_move(self, text: str) -> InPart:
        if not (found := re.fullmatch(r"\D*(\d{1,9})\s*:(.*)", text.strip())):
            raise UnreadableError(self.move_help())
        require_place(number := int(found[1]), len(self.parts))
        return InPart(number, self.parts[number - 1].read_move(found[2]))

    def move_help(self) -> str:
        forms = (f"{number}: {part.move_help()}" for number, part in enumerate(self.parts, 1))
        return " ".join([_("Type the game's number and a colon, then the move."), *forms])

    def passed(self) -> Self:
        return self._with(parts=tuple(part.passed() for part in self.parts))

    @property
    def partisan(self) -> bool:
        return any(part.partisan for part in self.parts)

    def nim_heaps(self, budget: Budget) -> list[int] | None:
        heaps: list[int] = []
        for part in self.parts:
            if (own := part.nim_heaps(budget)) is None:
                part.refuse_past_value_limit()
                return None
            heaps += own
        return heaps

    def nim_move(self, move: InPart) -> NimMove:
        return self.parts[move.part - 1].nim_move(move.move)

    def moves_changing(self, change: int, budget: Budget) -> Iterator[InPart]:
        for number, part in enumerate(self.parts, 1):
            yield from (InPart(number, move) for move in part.moves_changing(change, budget))

    def lists_all_moves(self, budget: Budget) -> bool:
        return all(part.lists_all_moves(budget) for part in self.parts)

    def reply_to(self, move: InPart) -> tuple[Move, str] | None:
        reply = self.parts[move.part - 1].reply_to(move.move)
        return (InPart(move.part, reply[0]), reply[1]) if reply else None

    def heap_names(self) -> list[str]:
        text, parts = _("{heap} of game {part}"), enumerate(self.parts, 1)
        return [text.format(heap=name, part=n) for n, part in parts for name in part.heap_names()]

    def short_name(self) -> str:
        return " + ".join(part.short_name() or "0" for part in self.parts)

    def at_random(self, chance: Chance, growth: int) -> "Sum":
        return Sum(*(part.at_random(chance, growth) for part in self.parts))

    def canonical(self) -> Self:
        return self._with(parts=tuple(part.canonical() for part in self.parts))

    def size(self) -> int:
        return sum(1 + part.size() for part in self.parts)

    def words(self) -> list[str]:
        return [part.spelt() for part in self.parts]

    def spelt(self) -> str:
        return " + ".join(self.words())

    def scenes(self) -> list[Scene]:
        return [
            replace(scene, label=f"{number}: {part.name}")
            for number, part in enumerate(self.parts, 1)
            for scene in part.scenes()
        ]

    def status(self) -> Iterator[str]:
        is_drawn = bool(self.scenes())
        for number, part in enumerate(self.parts, 1):
            sentences = part.figure().notes if is_drawn else part.status()
            yield from (in_game(number, sentence) for sentence in sentences)

    def theory(self) -> Iterator[str]:
        for number, part in enumerate(self.parts, 1):
            yield from (in_game(number, sentence) for sentence in part.theory())

    def nim_move_reason(self, move: InPart) -> str | None:
        return self.parts[move.part - 1].nim_move_reason(move.move)


def summands(position: Position) -> tuple[Position, ...]:
    """Return the parts of a sum, or else the position alone."""
    return position.parts if isinstance(position, Sum) else (position,)


def rules_of(position: Position, misere: bool) -> list[str]:
    """Return sentences on how each part is played, and on who wins."""
    return [
        *dict.fromkeys(part.own_rules() for part in summands(position)),
        *[_("On each turn, move in any one of the games.")] * isinstance(position, Sum),
        ending_rule(misere),
    ]


def ending_rule(misere: bool) -> str:
    return _("Misère play: whoever can't move wins.") if misere else _("Whoever can't move loses.")
