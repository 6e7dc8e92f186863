"""The names, flags and fields that the manual shows, as words under headings.

`scripts/python tests/interface.py` adds what is new to released/interface.txt. It removes nothing.
"""

import base64
import dataclasses
import enum
import inspect
import io
import json
import os
import re
import shlex
import tempfile
import textwrap
from collections import defaultdict
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import typer
from support import EXAMPLES, RELEASED, ROOT

from loshu import book, games, reproduce, sudoku
from loshu.cli import app
from loshu.families import families
from loshu.io import share
from loshu.reproduce.claims import claims
from loshu.web.api import all_routes

RECORD = ROOT / "tests" / "released" / "interface.txt"
PACKAGES = ("", ".sudoku", ".nonogram", ".latin", ".magic", ".games", ".book", ".reproduce")
PACKAGES += (".grid.rules",)
RESULTS = {"Result", "Report", "Count", "Explanation", "Step", "Hint", "Rating", "Solution"}
RESULTS |= {"Sequence", "Disguise", "Book", "Outcome"}  # their constructors are not public
FOR_DEVELOPERS = {"architecture", "performance", "adding-a-technique"}
NAMED_BY_COMMANDS = {"names", "members", "techniques", "games", "claims"}  # or by `__all__`
KEYED_BY_DATA = {"uses", "by_centre", "words", "games", "game_titles", "record", "sizes"}
KEYED_BY_DATA |= {"variant_titles"}

FOUR, GRID = "1..4.4...1.....1", "1234341221434321"
(FLAWED,) = json.loads((RELEASED / "sudoku-steps.json").read_bytes())
del FLAWED["steps"][0]
RECTANGLE = ".7..15..331.2.6785.25378..159..8..1.24..518..18.6.2...4518.76..76......8.3..6..7."
LO_SHU = "8 1 6/3 5 7/4 9 2"
PUZZLES = {  # unique, with several solutions, and with none
    "sudoku": ["classic.txt", "miscopied.txt", "11..............", "jigsaw.json"],
    "nonogram": ["tulip.xml", "stars.txt", "turtle-mistyped.txt", "rows: 3/1 columns: 1/1"],
    "latin": ["A B ./. . A/. . .", "1 . ./. . ./. . .", "1 1/. ."],
    "magic": ["8 1 6/3 . 7/4 9 2", ". . ./. 5 ./. . .", "1 . ./. 2 ./. . 3", "8 1 6/3 5 7/4 9 9"],
}
COMMANDS = [
    *(
        f"{family} {verb} {shlex.join(puzzles)}"
        for family, puzzles in PUZZLES.items()
        for verb in ("solve", "check", "check --duplicates", "count", "convert")
    ),
    *(f"{family} {verb}" for family in PUZZLES for verb in ("generate --seed 1", "census 4")),
    *(
        f"{family} {verb} {PUZZLES[family][0]}"
        for family in ("sudoku", "nonogram")
        for verb in ("explain --verify", "hint", "rate")
    ),
    *(f"{family} show {shlex.quote(puzzles[0])}" for family, puzzles in PUZZLES.items()),
    *(
        f"{family} model {shlex.quote(PUZZLES[family][0])}"
        for family in ("sudoku", "latin", "magic")
    ),
    *(f"{f} check {shlex.quote(str(RELEASED / 'puzzles.jsonl'))}" for f in ("sudoku", "nonogram")),
    f"sudoku explain {shlex.quote(str(RELEASED / 'sudoku-steps.json'))} --only nets",
    f"sudoku explain {shlex.quote(json.dumps(FLAWED))} --verify",
    f"sudoku hint {RECTANGLE} --only uniqueness",
    f"sudoku unavoidable {GRID} --cells r1c1",
    "latin check '1 ./. .' --answer '1 2/2 1'",
    "sudoku solve 123",
    "sudoku solve branching.txt --method ip --steps",
    f"sudoku check {FOUR} --answer {GRID}",
    "sudoku explain branching.txt",
    "sudoku hint word.txt --only pointing",
    f"sudoku hint .{GRID[1:]} --entries 2{GRID[1:]}",
    "sudoku techniques",
    f"sudoku minimise {GRID}",
    f"sudoku transform {FOUR} --seed 1",
    f"sudoku canonical {FOUR}",
    f"sudoku equivalent {FOUR} {FOUR}",
    f"sudoku automorphisms {GRID}",
    f"sudoku unavoidable {GRID}",
    f"sudoku search {GRID} --clues 4",
    "sudoku census 4 --distinct --tables",
    "sudoku minimum 4",
    "nonogram check '##/.#' --answer '##/#.'",
    "nonogram explain 'rows: 2/2/2/2 columns: 2/1 1/1 1/2'",
    "nonogram hint '##/.#' --entries '#./#.'",
    "nonogram techniques",
    "nonogram from-image '#./.#'",
    "nonogram experiment --size 5 --density 0.5 --samples 3 --seed 1",
    f"magic check '8 1 6/3 . 7/4 9 2' --answer '{LO_SHU}'",
    "magic count '. . ./. . ./. . .' --sum any",
    "magic build 3 --steps",
    f"magic transform '{LO_SHU}' --complement",
    "magic census 3",
    "magic census 4 --estimate --samples 200 --seed 1",
    "latin build 3",
    "latin transform '1 2/2 1' --conjugate all",
    "game list",
    "game solve nim 1 2 4 + turtles DU",
    "game solve nim 1 2 4 --retrograde",
    "game solve --rules turtle_heaps.py 1 2 4",
    "game sequence 0.77 --heaps 200",
    "reproduce magic-4",
]
EVERY_FAMILY = ["{}.solve(puzzle)", "{}.check(puzzle)", "{}.count(puzzle)", "{}.census(4)"]
EVERY_FAMILY += ["next({}.generate(seed=1))"]
TEACHING = ["{}.explain(puzzle)", "{}.explain(puzzle)[0]", "{}.hint(puzzle)", "{}.rate(puzzle)"]
TEACHING += ["{0}.verify({0}.explain(puzzle))"]
CALLS = [
    *(f"sudoku.{verb}(rows)" for verb in ("solve_many", "canonical_many")),
    *(f"sudoku.{verb}(grid)" for verb in ("branch_and_bound", "minimise", "canonical")),
    *(f"sudoku.{verb}(grid)" for verb in ("automorphisms", "unavoidable")),
    "sudoku.Symmetry()",
    "sudoku.equivalent(grid, grid)",
    "sudoku.degree_of(grid, ['r1c1'])",
    "sudoku.search(grid, 4)",
    "sudoku.minimum(4)",
    "nonogram.repair(nonogram.parse('#./.#'))",
    "nonogram.experiment([5], [0.5], samples=3)",
    "nonogram.experiment([5], [0.5], samples=3).findings[0].unique",
    "latin.build(3)",
    "magic.build(3)",
    "magic.walk(3)",
    "magic.estimate(4, samples=200)",
    "games.Nim(1)",
    "games.Nim(1).winning_moves()[0]",
    "games.solve(nim)",
    "games.Player()",
    "games.sequence('0.77', 9)",
    "games.check_disguise(nim, games.Nim.heaps)",
    "book.make(book.Recipe(sections=[book.Section(family='latin', count=1)]))",
    "next(reproduce.run(['magic-4']))",
]


def parameters(function):
    """A positional one has its place, and an optional one ends in `=`."""
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if function is book.Section:
            keys = (*dataclasses.fields(function), *book.recipe.all_keys())
            yield from (f"{key.name}=" for key in keys)
        elif each.kind is each.VAR_KEYWORD:
            hints = inspect.get_annotations(function, eval_str=True)
            yield from (f"{key}=" for key in hints[each.name].__args__[0].__annotations__)
        else:
            at = "" if each.kind is each.KEYWORD_ONLY else f"{place}:"
            yield f"{at}{each.name}{'' if each.default is each.empty else '='}"


def functions():
    for package in (import_module(f"loshu{name}") for name in PACKAGES):
        yield f"names in {package.__name__}", package.__all__
        for name in package.__all__:
            value, heading = getattr(package, name), f"{package.__name__}.{name}"
            if isinstance(value, enum.EnumType):
                yield f"members of {heading}", [f"{each.name}={each}" for each in value]
            elif name not in RESULTS and callable(value):
                yield f"arguments of {heading}", parameters(value)


def attributes():
    """Those that the library's reference names in the rows that speak of the call."""
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    scope = {module.__name__.split(".")[1]: module for module in (book, games, reproduce)}
    scope |= {family.name: family.library for family in families()}
    scope |= {"grid": sudoku.parse(GRID), "nim": games.Nim(1), "rows": [[0] * 81]}
    calls = [(call, None) for call in CALLS]
    for family in families():
        verbs, text = family.library, PUZZLES[family.name][0]
        puzzle = next(verbs.read(text)) if Path(text).exists() else verbs.parse(text)
        shared = [*EVERY_FAMILY, *(TEACHING if family.teacher else ())]
        calls += [(call.format(family.name), puzzle) for call in shared]
        calls += [(f"{family.name}.Puzzle and puzzle", puzzle)]
    for call, puzzle in calls:
        name = re.search(r"\.(\w+)", call)[1].replace("Nim", "Position")
        rows = " ".join(re.findall(rf"(?m)^\|[^|]*\b{name}\b.*", page))
        named = {"to_json", "to_svg", "save", *re.findall(r"`([a-z_]+)(?:\([^`]*\))?`", rows)}
        value = eval(call, scope | {"puzzle": puzzle})
        yield f"attributes of {call.replace(' and puzzle', '')}", named.intersection(dir(value))


def flags(command=None, name="loshu"):
    command = command or typer.main.get_command(app.tree([]))
    options = (each for each in command.params if each.param_type_name == "option")
    yield f"flags of {name}", [flag for each in options for flag in each.opts]
    for verb, inner in getattr(command, "commands", {}).items():
        yield f"verbs of {name}", [verb]
        yield from flags(inner, f"{name} {verb}")


def fields(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from fields(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from () if key in KEYED_BY_DATA else fields(item, f"{path}{key}.")


def output_of(*words):
    with redirect_stdout(io.TextIOWrapper(data := io.BytesIO(), "utf-8")) as text:
        with suppress(SystemExit), redirect_stderr(messages := io.StringIO()):
            app.run([*words, "--json"])
        text.flush()
        records = [json.loads(line) for line in data.getvalue().splitlines()]
    assert records, f"{shlex.join(words)}: {messages.getvalue()}"
    return records


def outputs():
    with tempfile.TemporaryDirectory() as folder:
        for line in (*COMMANDS, f"book six.txt -o {shlex.quote(folder + os.sep)}book.pdf"):
            words = shlex.split(line)
            name = " ".join(words[: 1 if words[0] in ("book", "reproduce") else 2])
            yield f"JSON of {name}", fields(output_of(*words))


def names():
    for family in families():
        formats = import_module(f"loshu.{family.name}.formats")
        readers = formats.READERS
        for job, table in (("read", readers), ("written", formats.WRITERS)):
            yield f"formats {job} by {family.name}", [n for row in table for n in row.names]
        if family.teacher:
            for row in output_of(family.name, "techniques")[0]["techniques"]:
                yield f"techniques of {family.name}", [row["id"], *row["groups"]]
    yield (
        "games",
        [n for game in output_of("game", "list") for n in (game["name"], *game["aliases"])],
    )
    yield "claims", [claim.id for claim in claims()]


def request_for(route, needed):
    family, _, verb = route.rpartition("/")
    whole = {"magic/transform": LO_SHU, "nonogram/repair": "#./.#"}
    text = whole.get(route) or PUZZLES.get(family, [FOUR])[0]
    puzzle = family in PUZZLES and output_of(family, "convert", text)[0]
    image = base64.b64encode((EXAMPLES / "kite.png").read_bytes()).decode()
    body = {"puzzle": puzzle, "to": "svg", "number": 1, "size": 3, "file": {"data": image}}
    body |= {"position": "nim 1 2", "sections": [{"family": "latin", "count": 1}], "record": {}}
    body |= {"link": f"/#/sudoku/play/{share.token_of('{}')}"}
    body |= {"family": "nonogram", "technique": "overlap"}
    body |= {"puzzle": {"rows": [[2], [1]], "columns": [[1], [2]]}} if family == "learn" else {}
    extra = {"read": {"text": json.dumps(puzzle)}, "play": {"moves": ["1 1"]}}.get(verb, {})
    return {key: body[key] for key in needed} | extra


def routes():
    for route, (body, work, _description) in all_routes().items():
        needed = [name for name, field in body.model_fields.items() if field.is_required()]
        yield f"request to {route}", [n if n in needed else f"{n}=" for n in body.model_fields]
        reply = json.dumps(work(body(**request_for(route, needed))), default=list)
        yield f"reply of {route}", fields(json.loads(reply))


def manual():
    """The user's pages, by name."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    return {p.stem: p.read_text(encoding="utf-8") for p in pages if p.stem not in FOR_DEVELOPERS}


def shown(found, pages):
    """Only what the pages write as code is a promise. The rest may change freely."""

    @cache
    def words_of(*names):
        text = "\n".join(pages[name] for name in names)
        code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`|\w+=", text))
        words = {*re.findall(r"[\w-]+", code), *re.findall(r"\w+", code)}
        return words | {word.lstrip("-").replace("-", "_") for word in words}

    def is_shown(heading, word):
        if heading.split()[0] in NAMED_BY_COMMANDS:
            return True
        is_route = heading.split()[0] in ("request", "reply")
        words = words_of("workbench") if is_route else words_of(*pages.keys() - {"workbench"})
        return {*re.sub(r"^\d+:|=.*", "", word).split(".")} <= words

    kept = {heading: {w for w in words if is_shown(heading, w)} for heading, words in found.items()}
    return {heading: words for heading, words in kept.items() if words}


def today():
    found = defaultdict(set)
    with chdir(EXAMPLES):
        for part in (functions, attributes, flags, outputs, names, routes):
            for heading, words in part():
                found[heading].update(words)
    return found


def recorded():
    entries = re.split(r"\n(?=\S)", RECORD.read_text(encoding="utf-8").strip())
    return {
        heading: set(words.split()) for heading, _, words in (e.partition(":") for e in entries)
    }


def lacking(wanted, found):
    return {
        heading: sorted(words - found.get(heading, set()))
        for heading, words in wanted.items()
        if heading not in found or words - found[heading]
    }


if __name__ == "__main__":
    record = defaultdict(set, shown(today(), manual()))
    for heading, words in recorded().items() if RECORD.exists() else ():
        record[heading] |= words
    wrap = textwrap.TextWrapper(100, subsequent_indent="    ", break_on_hyphens=False).fill
    lines = (wrap(" ".join([f"{heading}:", *sorted(words)])) for heading, words in record.items())
    RECORD.write_text("".join(line + "\n" for line in sorted(lines)), encoding="utf-8")
