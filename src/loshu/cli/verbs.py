"""The verbs that mean the same in every family."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, TypeVar

from loshu.cli.options import Art
from loshu.cli.status import Status, of_timed
from loshu.cli.verb import P, Verb
from loshu.core.errors import UnsupportedError
from loshu.core.outcome import Count
from loshu.core.stored import Record
from loshu.core.verdict import Verdict
from loshu.draw.scene import Figure
from loshu.io.formats import Writer, whole_record, with_level


class Shown(Protocol):
    def figure(self) -> Figure: ...
    def to_json(self) -> Record: ...


class Judged(Shown, Protocol):
    @property
    def verdict(self) -> Verdict: ...


class Reported(Judged, Protocol):
    @property
    def timed_out(self) -> bool: ...
    @property
    def ok(self) -> bool: ...
    def sentences(self) -> Iterator[str]: ...


S = TypeVar("S", bound=Shown)
J = TypeVar("J", bound=Judged)


def solving(
    work: Callable[[P], J],
    line: Callable[[J], str] | None = None,
    writers: Sequence[Writer[J]] = (),
) -> Verb[P, J]:
    return Verb(
        work,
        json=lambda result: result.to_json(),
        figure=lambda result: result.figure(),
        line=line,
        writers=writers,
        verdict=lambda result: result.verdict,
        status=lambda result: (
            Status.OUT_OF_TIME if result.verdict is Verdict.UNKNOWN else Status.ANSWERED
        ),
    )


def no_one_solution(verdict: Verdict) -> UnsupportedError:
    return UnsupportedError(f"the verdict is {verdict}, so there is no one solution")


def of_solutions(writer: Writer[P], solved: Callable[[J, Writer[P]], P]) -> Writer[J]:
    """Writes results in a format for puzzles. `solved` puts the solution into a puzzle."""

    def puzzle(result: J) -> P:
        if result.verdict is not Verdict.UNIQUE:
            raise no_one_solution(result.verdict)
        return solved(result, writer)

    return writer.of(puzzle)


def checking(work: Callable[[P], Reported], *, has_answer: bool) -> Verb[P, Reported]:
    def status(report: Reported) -> Status:
        if report.timed_out:
            return Status.OUT_OF_TIME
        return Status.ANSWERED if report.ok else Status.INVALID

    def line(report: Reported) -> str:
        return f"{report.verdict:8} {' '.join(list(report.sentences())[1:])}".rstrip()

    def columns(puzzle: Any, report: Reported) -> Record:
        title, text = puzzle.credits.title, " ".join(report.sentences())
        return {"title": title, "verdict": report.verdict, "report": text}

    single = "--answer goes with one puzzle, and the input has several" if has_answer else None
    return replace(solving(work, line), status=status, single=single, columns=columns)


def counting(work: Callable[[P], Count]) -> Verb[P, Count]:
    return Verb(
        work,
        json=Count.to_json,
        figure=lambda count: Figure((), notes=(str(count),)),
        line=lambda count: (
            "infinite" if count.infinite else count.digits() + "+" * (not count.exact)
        ),
        status=of_timed,
    )


def converting(
    writers: Sequence[Writer[Any]],
    left_out: Callable[[Any, Writer[Any]], list[str]],
    *,
    is_same: bool = True,
) -> Verb[Any, Any]:
    """`is_same` is false if options may change the puzzle. JSON then drops its id and rating."""

    def losses(puzzle: Any, writer: Writer[Any] | None) -> list[str]:
        if writer:
            puzzle = with_level(puzzle, writer)
            why = f"the {writer.names[0]} format has no room for"
            lost = [*left_out(puzzle, writer), *puzzle.credits.facts]
        else:
            why = "left out, since the options may change the puzzle"
            lost = [] if is_same else list(puzzle.credits.facts)
        return [f"{why}: {', '.join(lost)}"] if lost else []

    return Verb(
        lambda puzzle: puzzle,
        whole_record if is_same else lambda puzzle: puzzle.to_json(),
        writers=[writer.of(partial(with_level, writer=writer)) for writer in writers],
        remarks=losses,
    )


def modelling(model: Callable[[P, str], str], *formats: tuple[str, ...]) -> Verb[P, P]:
    def writer(names: tuple[str, ...]) -> Writer[P]:
        return Writer(names, lambda puzzle: model(puzzle, names[0]), many=False)

    return Verb(
        lambda puzzle: puzzle,
        json=lambda puzzle: {"format": "lp", "model": model(puzzle, "lp")},
        writers=list(map(writer, formats)),
    )


def showing(art: Art, solve: Callable[[Any], Judged]) -> Verb[Any, Shown]:
    def work(puzzle: Shown) -> Shown:
        if not art.solution:
            return puzzle
        if (result := solve(puzzle)).verdict is not Verdict.UNIQUE:
            raise no_one_solution(result.verdict)
        return result

    def figure(shown: Any) -> Figure:
        drawn: Figure = shown.figure()
        if art.solution:  # with the puzzle's rules, and no verdict
            drawn = replace(drawn, notes=shown.puzzle.figure().notes)
        return replace(drawn, title="") if art.no_title else drawn

    return Verb(work, lambda shown: shown.to_json(), figure, look=art.look(), fits_a_book=True)
