"""`loshu game`."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Any

from loshu import games
from loshu.cli import batch
from loshu.cli.game_input import MaxStates, Rules, Setting
from loshu.cli.game_play import Match
from loshu.cli.inputs import Inputs
from loshu.cli.options import Command, Effort, Lang, Output, command_of
from loshu.cli.status import Status
from loshu.cli.style import Style, style_of
from loshu.core.deadline import OutOfTime
from loshu.core.errors import UnreadableError, unknown_name
from loshu.core.limits import MAX_STATES
from loshu.core.messages import _
from loshu.core.options import Option, Seed, Timeout
from loshu.draw.look import Look
from loshu.draw.scene import Figure
from loshu.games import Sequence, Solution, catalogue
from loshu.games.disguise import custom_parts
from loshu.games.exercises import Wanted
from loshu.games.notation import read_number, shorten
from loshu.games.rulefile import RuleFile
from loshu.games.setup import Start
from loshu.games.solution import SHOWN_MOVES
from loshu.io.writer import Writer
from loshu.verbs.generated import HowMany
from loshu.verbs.verb import Display, Ending, Purpose

SUMMARY = "Solve, explain and play Nim, its disguises, and your own games."
_FALLIBLE_SHARE = 0.35
_MOVES_IN_JSON = 10_000


class Opponent(StrEnum):
    PERFECT = "perfect"
    FALLIBLE = "fallible"


def commands() -> Iterator[Command]:
    yield command_of("game solve", solve, "turtles UDDDUUUDUD")
    yield command_of("game explain", explain, "nim 3 4 5 -o nim.html", Purpose.EXPLAIN)
    yield command_of("game generate", generate, "nim --count 6 --outcome win", Purpose.MAKE)
    yield command_of("game show", show, "northcott W..B. .W..B -o board.svg", Purpose.MAKE)
    yield command_of("game play", play, "nim 3 4 5 --opponent fallible")
    yield command_of("game list", list_)
    yield command_of("game sequence", sequence, "0.77 --heaps 200 -o kayles.svg", Purpose.RESEARCH)


def list_(output: Output) -> Status:
    """Name the built-in games, each with its rules and a position."""

    def figure(game: catalogue.Game) -> Figure:
        return Figure((), notes=(f"{game.name} {game.example}", f"  {game.kind.rules()}"))

    def record(game: catalogue.Game) -> dict[str, Any]:
        names = {"name": game.name, "aliases": game.aliases}
        return names | {"rules": game.kind.rules(), "example": game.example}

    style = style_of(Display(json=record, figure=figure), output)
    return batch.listing(style, Inputs.of_files(), catalogue.GAMES)


def solve(
    setting: Setting,
    output: Output,
    effort: Effort,
    limit: Annotated[int | None, Option("N", "List at most so many moves.", least=1)] = None,
    retrograde: Annotated[
        bool, Option("", "Use no theory: search all positions, and give the distance.")
    ] = False,
) -> Status:
    """Say who wins a position and how, and show the Nim heaps that it stands for."""
    rebuild = partial(_solving, setting, output, effort, limit, retrograde)
    style, work = rebuild()
    work = work._replace(rebuild=None if setting.rules else rebuild)  # a user's file is run once
    inputs = Inputs.of_files(setting.rules, *setting.paths())
    return batch.run(style, inputs, setting.records(), work)


def _solving(
    setting: Setting, output: Output, effort: Effort, limit: int | None, retrograde: bool
) -> tuple[Style[Solution], batch.Work]:
    def work(start: Start) -> Solution:
        file = setting.rule_file if custom_parts(start.position) else None
        return games.solve(
            start.position,
            misere=start.misere,
            retrograde=retrograde,
            disguise=file.heap_map if file else None,
            limit=limit or (_MOVES_IN_JSON if style.name == "json" else SHOWN_MOVES),
            timeout=effort.timeout,
            max_states=setting.max_states,
        )

    def line(solution: Solution) -> str:
        return shorten(" ".join([f"{solution.outcome:7}", *map(str, solution.moves[:1])])).rstrip()

    def progress() -> str:
        return _("{n} positions so far. Ctrl-C stops; --timeout sets a bound.")

    style = style_of(Display(line=line, progress=progress), output)
    return style, batch.Work(work, effort.jobs)


def explain(setting: Setting, output: Output, effort: Effort) -> Status:
    """Prove who wins, step by step. html and pdf have a picture for each step."""
    limits: Any = {"timeout": effort.timeout, "max_states": setting.max_states}

    def work(start: Start) -> games.Explanation:
        return games.explain(start.position, misere=start.misere, **limits)

    display = Display[games.Explanation](
        text=games.Explanation.as_text, pages=games.Explanation.pages
    )
    inputs = Inputs.of_files(setting.rules, *setting.paths())
    return batch.run(style_of(display, output), inputs, setting.records(), batch.Work(work, 1))


def generate(
    setting: Setting,
    output: Output,
    count: HowMany = 1,
    outcome: Wanted = None,
    seed: Seed = None,
    timeout: Timeout = None,
) -> Status:
    """Make positions to solve. Give a game's name, or a position for the new ones to take after."""
    model, misere = setting.start() if setting.rules else (setting.modelled(), setting.misere)
    wishes: Any = {"outcome": outcome, "misere": misere, "seed": seed, "timeout": timeout}
    display = Display[games.Exercise](line=lambda made: made.start.spelt(), fits_a_book=True)
    style = style_of(replace(display, text=_spelt), output)

    def made() -> Iterator[games.Exercise]:
        try:
            yield from games.generate(model, count, **wishes)
        except OutOfTime:
            raise Ending(_("Time ran out."), timed_out=True) from None

    return batch.listing(style, Inputs.of_files(setting.rules), made())


def _spelt(made: games.Exercise) -> Figure:
    return Figure((), notes=(made.start.spelt(),))


def show(setting: Setting, output: Output, look: Look) -> Status:
    """Draw a position, as text, svg, png or pdf."""
    display = Display[Start](json=lambda it: {"position": it.position.spelt(), "misere": it.misere})
    inputs, work = (
        Inputs.of_files(setting.rules, *setting.paths()),
        batch.Work(lambda each: each, 1),
    )
    return batch.run(style_of(display, output, look), inputs, setting.records(), work)


def play(
    setting: Setting,
    opponent: Annotated[
        Opponent, Option("", "A fallible one often moves at random.")
    ] = Opponent.PERFECT,
    second: Annotated[bool, Option("", "Let the computer move first.")] = False,
    seed: Seed = None,
    lang: Lang = "en",
) -> Status:
    """Play against the computer, with hints and undo. The position may be left out."""
    example = setting.example(" ".join(setting.words or ["nim"]))
    start, misere = (example, setting.misere) if example else setting.start()
    mistakes = _FALLIBLE_SHARE if opponent is Opponent.FALLIBLE else 0
    seed = seed if mistakes else 0  # perfect play leaves nothing to chance
    player = games.Player(
        misere=misere, mistakes=mistakes, seed=seed, max_states=setting.max_states
    )
    Match(player, setting.max_states).play(start, computer_starts=second)
    return Status.ANSWERED


def sequence(
    output: Output,
    game: Annotated[
        list[str] | None,
        Option("CODE", "An octal code, or a name: kayles, subtraction 1,3,4.", is_positional=True),
    ] = None,
    heaps: Annotated[str, Option("N", "How many heaps, from 0. 2^20 is a number too.")] = "200",
    rules: Rules = None,
    max_states: MaxStates = MAX_STATES,
    timeout: Timeout = None,
) -> Status:
    """Compute and plot the Grundy values of single heaps, with their period once it is proved."""
    name = " ".join(game or ())
    file = RuleFile(rules) if rules else None
    if file and game and not file.has_game(name):
        raise unknown_name(_("function"), name, file.names).at(rules)
    chosen = file.ruleset(name) if file else name
    if not chosen:
        raise UnreadableError(_("give an octal code or a game's name, such as 0.77 or kayles"))
    count = read_number(heaps.strip().replace(",", "").replace("_", ""), "--heaps")

    def table(answer: Sequence) -> str:
        return "heap,value\n" + "".join(map("{},{}\n".format, range(count), answer.values))

    display = Display(
        writers=[Writer(("csv",), table)],
        progress=lambda: _("{n} heaps so far. Ctrl-C stops; --timeout sets a bound."),
    )
    work = partial(games.sequence, chosen, count, timeout=timeout, max_states=max_states)
    return batch.answer(style_of(display, output), Inputs.of_files(rules), work)
