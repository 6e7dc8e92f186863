"""The verbs that answer for a given puzzle in every family: solve, check, count, show, convert."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from loshu.core.cell import Grid
from loshu.core.chance import seed_or_random
from loshu.core.errors import UnsupportedError
from loshu.core.grounds import unread_sentence, with_unread
from loshu.core.messages import _
from loshu.core.options import RULES, Keywords, Option, Random, Timeout, named, options_of
from loshu.core.outcome import Checked, Count, Outcome
from loshu.core.stored import Record, unread_remark
from loshu.core.verdict import Verdict
from loshu.draw import document
from loshu.draw.look import Look
from loshu.draw.scene import Figure
from loshu.io.formats import JSON, part_name, with_level
from loshu.io.puzzle import BasePuzzle, P
from loshu.io.writer import Writer
from loshu.verbs.family import Family
from loshu.verbs.verb import Display, Purpose, Verb

_solving = partial(Verb, purpose=Purpose.SOLVE)


def solve(family: Family[P], **changes: Any) -> Verb:
    """Return the family's `solve`. `changes` replace fields of its Display."""

    def line(result: Outcome[P]) -> str:
        grids = () if result.verdict is Verdict.UNKNOWN else result.solutions
        lines = list(map(result.puzzle.in_line, grids))
        joint = " | " if " " in "".join(lines) else " "
        return f"{result.verdict} {joint.join(lines)}".rstrip()

    def of_results(writer: Writer[P]) -> Writer[Outcome[P]]:
        def solved(result: Outcome[P]) -> P:
            puzzle = with_solution(family, result.puzzle, only_solution(result), writer)
            # A solution is still right without the rules that a format can't hold.
            family.formats.require_room(puzzle, replace(writer, holds=writer.holds | {"rules"}))
            return puzzle

        return writer.of(solved)

    can_hold = (
        w for w in family.formats.writers if "solution" in w.holds or not family.pages.is_picture
    )
    writers = list(changes.pop("writers", ()))
    taken = {"json", *(writer.name for writer in writers)}
    writers += (of_results(writer) for writer in can_hold if writer.name not in taken)
    display = Display(line=line, writers=writers, **changes)
    summary = "Give each puzzle's verdict and solution."
    return _solving(
        "solve", summary, family.sample, family.library.solve, display, is_resumable=True
    )


def only_solution(result: Outcome[P]) -> Grid:
    """Return the one solution, or raise an error that gives the verdict."""
    if result.solution is None:
        cause = _("the verdict is {verdict}, so there is no one solution")
        raise UnsupportedError(cause.format(verdict=result.verdict))
    return result.solution


def with_solution(family: Family[P], puzzle: P, solution: Grid, writer: Writer[P]) -> P:
    """Put the solution beside the clues if the format has a place for it, and else over them."""
    is_beside = writer is JSON or "solution" in writer.holds or family.pages.is_picture
    return puzzle.changed(solution=solution) if is_beside else puzzle.filled(solution)


def check(family: Family[P], **changes: Any) -> Verb:
    """Return the family's `check`. `changes` replace fields of its Display."""

    def line(report: Checked[P, Any]) -> str:
        verdict = next(report.verdict_sentences())
        sentences = [each for each in report.sentences() if each != verdict]
        return f"{report.verdict:8} {' '.join(sentences)}".rstrip()

    def columns(puzzle: P, report: Checked[P, Any]) -> Record:
        findings = {"verdict": report.verdict, "report": " ".join(report.sentences())}
        return row_start(family, puzzle) | findings

    summary = "Say whether a puzzle is valid, why, and how to fix it."
    display = Display(line=line, columns=columns, **changes)
    return _solving("check", summary, family.sample, family.library.check, display)


def row_start(family: Family[P], puzzle: P) -> Record:
    """Return the first columns of a CSV row: the puzzle, if it fits a field, and its title."""
    field = family.formats.in_field
    return ({"puzzle": field(puzzle)} if field else {}) | {"title": puzzle.credits.title}


def count(family: Family[P]) -> Verb:
    display = Display[Count](
        figure=lambda count: Figure((), notes=(str(count),)),
        line=lambda count: (
            "infinite" if count.infinite else count.digits() + "+" * (not count.exact)
        ),
    )
    summary, example = "Count each puzzle's solutions.", f"{family.sample} --limit 1000"
    return _solving("count", summary, example, family.library.count, display)


def show(family: Family[P]) -> Verb:
    def run(
        puzzle: P,
        *,
        solution: Annotated[bool, Option("", "Draw it solved.", group="Picture")] = False,
        timeout: Timeout = None,
    ) -> object:
        if not solution:
            return puzzle
        only_solution(result := family.library.solve(puzzle, timeout=timeout))
        return result

    def figure(shown: Any) -> Figure:
        """Draw the puzzle, or its solution with the puzzle's notes in place of the verdict."""
        drawn: Figure = shown.figure()
        is_solved = isinstance(shown, Outcome)
        return replace(drawn, notes=shown.puzzle.figure().notes) if is_solved else drawn

    def prepare(verb: Verb, given: Keywords) -> Verb:
        """Offer html, which is a page to play in unless the solution is drawn."""

        def html(shown: Any) -> str:
            from loshu.verbs import playable

            if isinstance(shown, Outcome):
                return document([figure(shown)], "html").decode()
            result = family.library.solve(shown, timeout=given.get("timeout"))
            no_title = bool(given.get("no_title"))
            return playable.page(family, shown, only_solution(result), no_title=no_title)

        writers = [Writer(("html", "htm"), html, many=False)]
        return replace(verb, display=replace(verb.display, writers=writers))

    summary = "Draw puzzles, as text, svg, png or pdf, or as an html page to play in."
    example = f"{family.sample} --width 80 -o puzzle.pdf"
    display = Display(figure=figure, fits_a_book=True)
    verb = Verb("show", summary, example, run, display, purpose=Purpose.MAKE)
    return replace(verb, more_options=options_of(Look), prepare=prepare, is_serial=True)


def convert(family: Family[P]) -> Verb:
    """Return the family's `convert`, which warns of whatever the chosen format leaves out."""
    formats = family.formats

    def prepare(verb: Verb, given: Keywords) -> Verb:
        is_same = not states_rules(family, given)

        def losses(puzzle: P, writer: Writer[P] | None) -> list[str]:
            if writer:
                why = _("the {format} format has no room for: {parts}")
                lost = formats.left_out(with_level(puzzle, writer), writer)
            else:
                why = _("left out, since the options may change the puzzle: {parts}")
                lost = [] if is_same else list(puzzle.credits.facts)
            parts = ", ".join(map(part_name, lost))
            return [why.format(format=writer and writer.name, parts=parts)] if lost else []

        display = Display[P](
            json=BasePuzzle.with_facts if is_same else verb.display.json,
            figure=None,
            writers=[w.of(partial(with_level, writer=w)) for w in formats.writers if w is not JSON],
            remarks=losses,
        )
        return replace(verb, display=display)

    names = [name for w in formats.writers for name in [w.name] + ["xlsx"] * (w.name == "csv")]
    summary = f"Write puzzles as {', '.join(names[:-1])} or {names[-1]}."
    example = f"{family.sample} -o puzzle.json"
    return Verb("convert", summary, example, _as_read, purpose=Purpose.MAKE, prepare=prepare)


def from_image(family: Family[P], name: str, summary: str, read: Callable[..., P]) -> Verb:
    """Return the verb that shows what was read from an image, which any other verb takes too."""

    def figure(puzzle: P) -> Figure:
        drawn = puzzle.figure()
        said = unread_sentence(puzzle.unread) or _("Nothing is doubtful.")
        theirs = _("The digits that look like a player's are entries, and not clues.")
        return replace(drawn, notes=(*drawn.notes, *[theirs] * bool(puzzle.entries), said))

    display = Display[P](
        json=lambda puzzle: puzzle.to_json() | {"doubtful": puzzle.doubtful},
        figure=figure,
        writers=family.formats.writers_of(_as_read),
        remarks=lambda puzzle, writer: (
            [unread_remark(puzzle.unread)] * bool(writer and puzzle.unread)
        ),
    )
    return _solving(name, summary, "photo.jpg -o puzzle.json", read, display, takes_files=True)


def states_rules(family: Family[P], given: Keywords) -> bool:
    """Return True if the options add a rule to the puzzles that are read."""
    return any(o.group == RULES and o.name in given for o in options_of(family.formats.reader))


def _as_read(puzzle: P) -> P:
    """A doubtful reading is written out to be corrected, so it need not have one solution yet."""
    return with_unread(puzzle, puzzle.unread, ignored=True) if puzzle.doubtful else puzzle


def model(family: Family[P], write: Callable[[P, str], str], *formats: tuple[str, ...]) -> Verb:
    """Return the verb `model`. Each of `formats` is a name for `write`, then other extensions."""

    def writer(names: tuple[str, ...]) -> Writer[P]:
        return Writer(names, lambda puzzle: write(puzzle, names[0]), many=False)

    display = Display[P](
        json=lambda puzzle: {"format": "lp", "model": write(puzzle, "lp")},
        figure=None,
        writers=list(map(writer, formats)),
    )
    summary = f"Write the model for other solvers, as {', '.join(names[0] for names in formats)}."
    return Verb("model", summary, f"{family.sample} -o puzzle.lp", _as_read, display)


def transform(
    example: str,
    run: Callable[..., object],
    display: Display[Any],
    result: str = "an equivalent puzzle or grid",
    **more: Any,
) -> Verb:
    """Return the verb `transform`. `more` replaces fields of the Verb."""
    summary = f"Make {result}. The options apply in the order listed here."
    verb = Verb("transform", summary, example, run, display, prepare=seeded, purpose=Purpose.MAKE)
    return replace(verb, more_options=[named("random", Random, False)], **more)


def seeded(verb: Verb, given: Keywords) -> Verb:
    """Prepare a verb for --random or --seed: one seed serves the batch, and the JSON states it."""
    if given.pop("random", False) or "seed" in given:
        given["seed"] = seed = seed_or_random(given.get("seed"))
        own = verb.display
        return replace(verb, display=replace(own, json=lambda it: own.json(it) | {"seed": seed}))
    return verb


def verbs(family: Family[P], **changes: Any) -> Iterator[Verb]:
    """Yield solve, check, count, show and convert. `changes` are for the first two."""
    yield from (verb(family, **changes) for verb in (solve, check))
    yield from (verb(family) for verb in (count, show, convert))
