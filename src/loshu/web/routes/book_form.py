"""The fields of the forms for books and worksheets, for the page to show.

They come from the requests' models and the generators' options, so a new option is in the form at
once. The tables here give it a label, and perhaps choices or an example.
"""

from collections.abc import Iterable
from typing import Any

from loshu import nonogram
from loshu.book import Recipe
from loshu.book.kinds import GAME, kind_named
from loshu.book.printer import PAPERS
from loshu.book.recipe import keys_of
from loshu.core.messages import _, shipped
from loshu.core.options import Option
from loshu.core.stored import Record
from loshu.draw import icons
from loshu.families import MODULES
from loshu.games.catalogue import GAMES
from loshu.grid.report import symmetry_words
from loshu.steps.rating import Grade
from loshu.sudoku.generating import symbol_sets
from loshu.web.bodies import Body, Fields
from loshu.web.routes import book
from loshu.web.routes.page import variant_titles

Choices = dict[Any, str]  # each value's label. The value "" leaves the key out.

_UNSHOWN = "lang", "timeout", "version", "preview", "sections"
_TYPES = {"boolean": "switch", "integer": "number", "object": "table", "array": "files"}
_ALSO_TYPED = "size", "variant", "theme", "symmetry", "game", "trim"  # their choices are not all
_SIDES = {
    "sudoku": (4, 6, 8, 9, 12, 16),
    "latin": range(4, 10),
    "magic": range(3, 7),
    "nonogram": range(5, 35, 5),
}
_EXAMPLES = {
    "variant": "thermo,anti-knight",
    "rating": "2.6-4.0",
    "technique": "x-wing",
    "clues": "24-28",
    "box": "2x3",
    "symbols": "0-F",
    "density": "0.5",
    "numbers": "2,4,...,18",
    "sum": "30-99",
    "game": "nim 3 5 7",
    "crop": "0,0,400,300",
    "trim": "140x210mm",
}


def form(body: Body) -> Record:
    """The fields of a `book` and of a `worksheet`, and those of each kind of section."""
    own = _fields_of(book.Part)
    sections = {}
    for name in (*MODULES, GAME):
        kind = kind_named(name)
        keys = [own["name"], own["count"] | {"is_required": True}]
        keys += [*_fields_for(keys_of(kind.generate).values(), name), own["per_page"]]
        sections[name] = kind.pages.heading(), [*keys, own["keep_order"]]
    taken = [own["count"] | {"placeholder": _("all")}, own["per_page"], own["keep_order"]]
    of_images = _fields_for(keys_of(nonogram.from_image).values(), "pictures")
    sections |= {
        "files": (
            _("My own puzzles"),
            [own["name"], own["files"], own["family"], _grade(), *taken],
        ),
        "pictures": (_("My own pictures"), [own["name"], own["pictures"], *of_images, *taken]),
        "pages": (_("My own pages"), [own["name"], own["pages"]]),
    }
    return {
        "book": list(_fields_of(book.Recipe).values()),
        "worksheet": list(_fields_of(book.Worksheet).values()),
        "sections": {k: {"label": label, "fields": each} for k, (label, each) in sections.items()},
    }


def _fields_of(model: type[Fields]) -> dict[str, Record]:
    """Return a field for each of the model's, by its name."""
    found = {}
    for name, schema in model.model_json_schema()["properties"].items():
        facts = schema.get("anyOf", [schema])[0]
        kind = _TYPES.get(facts.get("type"), "file" if "$ref" in facts else "text")
        is_long = facts.get("maxLength", 0) > 1_000
        if name not in _UNSHOWN:
            found[name] = _field(name, "prose" if is_long else kind) | {
                "least": facts.get("minimum"),
                "most": facts.get("maximum"),
                "default": schema.get("default") or getattr(Recipe, name, None) or None,
            }
    return found


def _fields_for(options: Iterable[Option], source: str) -> list[Record]:
    """Return the fields for the options of a generator, or of `from_image`."""
    found = []
    for option in options:
        kind = {(bool,): "switch", (int,): "number"}.get(option.types, "text")
        found.append(
            _field(option.name, "grid" if option.is_source else kind, source)
            | {"least": option.least, "most": option.most, "is_required": option.is_required}
            | {"default": None if option.is_required else option.default}
        )
    return found


def _grade() -> Record:
    return _field("grade", "text") | {"label": _("Only this grade")}


def _field(name: str, kind: str, source: str = "") -> Record:
    example = name in _EXAMPLES and _("e.g. {example}").format(example=_EXAMPLES[name])
    is_top_grade = (name, source) == ("grade", "pictures")
    return {
        "name": name,
        "kind": kind,
        "label": _("Hardest grade") if is_top_grade else _labels().get(name, name),
        "choices": list(_choices(name, source).items()),
        "takes_others": name in _ALSO_TYPED,
        "placeholder": example or {"name": _("automatic"), "blurb": "Markdown"}.get(name),
    }


def _labels() -> dict[str, str]:
    return {
        "title": _("Title"),
        "subtitle": _("Subtitle"),
        "author": _("Author"),
        "publisher": _("Publisher"),
        "copyright": _("Copyright notice"),
        "isbn": "ISBN",
        "language": _("Language of the pages"),
        "words": _("Your own words"),
        "instructions": _("Your own instructions"),
        "front": _("Your own pages at the front"),
        "back": _("Your own pages at the back"),
        "trim": _("Page size"),
        "large_print": _("Large print"),
        "per_page": _("Puzzles a page"),
        "answers_per_page": _("Answers a page"),
        "min_pages": _("Fewest pages"),
        "dividers": _("A divider before each section"),
        "paper": _("Paper"),
        "blurb": _("Text on the back"),
        "cover_colour": _("Background"),
        "cover_art": _("Art for the front"),
        "cover_design": _("Your own finished cover"),
        "seed": _("Seed"),
        "exclude": _("Puzzles to avoid, such as an earlier volume's"),
        "versions": _("Versions"),
        "name": _("Heading"),
        "family": _("Only this kind"),
        "count": _("How many"),
        "files": _("Puzzles"),
        "pictures": _("Pictures, to make into nonograms"),
        "pages": _("Markdown, images or PDF"),
        "keep_order": _("Keep the order, and don't sort by difficulty"),
        "size": _("Size"),
        "variant": _("Variant"),
        "theme": _("Theme"),
        "grade": _("Grade"),
        "rating": _("Range of ratings"),
        "technique": _("Technique needed"),
        "bands": _("Top rating of each grade"),
        "clues": _("Number of clues"),
        "symmetry": _("Symmetry"),
        "pattern": _("Pattern of clues, in x and dots"),
        "minimal": _("Every clue is needed"),
        "repeats": _("Allow equivalent puzzles"),
        "box": _("Shape of the boxes"),
        "diagonal": _("The diagonals count too"),
        "regions": _("Jigsaw regions, a letter a cell"),
        "symbols": _("Symbols"),
        "density": _("Share of filled cells"),
        "colours": _("Colours"),
        "numbers": _("Numbers"),
        "sum": _("The magic sum"),
        "game": _("Game"),
        "outcome": _("For the player to move"),
        "misere": _("Whoever can't move wins"),
        "crop": _("Crop"),
        "contrast": _("Least contrast"),
        "keep_picture": _("Give starting cells, and keep the picture"),
    }


def _choices(name: str, source: str) -> Choices:
    automatic, any_one = {"": _("automatic")}, {"": _("any")}
    match name, source:
        case "size", "pictures":
            return automatic | {side: str(side) for side in range(10, 55, 5)}
        case "size", _:
            return automatic | {side: f"{side}×{side}" for side in _SIDES.get(source, ())}
        case "grade", _:
            blank = automatic if source == "pictures" else any_one
            return blank | {str(grade): grade.word() for grade in Grade}
        case "family" | "instructions", _:
            kinds = {each: kind_named(each).pages.heading() for each in (*MODULES, GAME)}
            return (any_one if name == "family" else {}) | kinds
        case "variant", _:
            return {"": _("none")} | variant_titles()
        case "theme", "sudoku":
            return {"": _("digits")} | _worded(symbol_sets.THEMES)
        case "theme", "nonogram":
            return automatic | _worded([*icons.themes(), "all", "abstract"])
        case "symmetry", _:
            return automatic | symmetry_words() | _worded(["none"])
        case "game", _:
            return _worded(game.name for game in GAMES)
        case "outcome", _:
            return any_one | {"win": _("won"), "loss": _("lost")}
        case "language", _:
            return automatic | {code: code for code in shipped()}
        case "trim", _:
            inches = {size: f"{size.replace('x', '×')} in" for size in ("6x9", "8x10")}
            return {"a4": "A4", "a5": "A5", "b5": "B5", "letter": "Letter"} | inches
        case "paper", _:
            return _worded(PAPERS)
    return {}


def _worded(names: Iterable[str]) -> Choices:
    """Label each name. One that is not listed here, such as a game's, is a proper name."""
    words = {
        "letters": _("letters"),
        "shapes": _("shapes"),
        "animals": _("animals"),
        "food": _("food"),
        "drinks": _("drinks"),
        "nature": _("nature"),
        "transport": _("transport"),
        "buildings": _("buildings"),
        "home": _("the home"),
        "clothes": _("clothes"),
        "tools": _("tools"),
        "sport": _("sport"),
        "music": _("music"),
        "play": _("toys and play"),
        "people": _("people"),
        "all": _("all"),
        "abstract": _("abstract shapes"),
        "none": _("none"),
        "white": _("white"),
        "cream": _("cream"),
        "colour": _("premium colour"),
        "standard-colour": _("standard colour"),
    }
    return {name: words.get(name, name.replace("-", " ").title()) for name in names}
