"""Books and worksheets from uploads, their previews, and the refusal of bad fields."""

import base64
import io
import json
from xml.etree import ElementTree

import pypdf
import pytest
from support import EXAMPLES
from workbench import CLASSIC

from loshu import book, sudoku
from loshu.book.recipe import all_keys
from loshu.core.options import options_of
from loshu.io.source import HeldFile

SVG = "{http://www.w3.org/2000/svg}"
LATIN = {"family": "latin", "count": 1}


def upload(name, data=None):
    content = (EXAMPLES / name).read_bytes() if data is None else data
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "data": base64.b64encode(content).decode()}


def content(file):
    return base64.b64decode(file["data"])


def test_uploads_make_the_book_that_their_files_make(client):
    names = {"files": ["classic.txt", "turtle.non"], "pictures": ["kite.png"]}
    games = {"family": "game", "game": "nim", "count": 2}
    keys = {"title": "Mine", "seed": 3, "min_pages": 0, "blurb": "**Sixty** words"}
    sections = [{key: list(map(upload, files))} for key, files in names.items()]
    made = client.ask("book", sections=[*sections, games], cover_art=upload("kite.png"), **keys)
    own = [book.Section(**{key: [EXAMPLES / n for n in files]}) for key, files in names.items()]
    recipe = book.Recipe(
        sections=[*own, book.Section(**games)], cover_art=EXAMPLES / "kite.png", **keys
    )
    from_disk = book.make(recipe)
    assert content(made["pdf"]) == from_disk.pdf
    assert content(made["cover"]) == from_disk.cover
    assert made["preview"] is None


@pytest.mark.parametrize("route", ["book", "worksheet"])
def test_the_preview_has_the_pages_of_the_pdf(client, route):
    request = {"title": "A <b> & c", "seed": 1, "sections": [LATIN | {"count": 7}]}
    made = client.ask(route, preview=True, **request)
    assert made["pdf"] == client.ask(route, **request)["pdf"]
    pages = pypdf.PdfReader(io.BytesIO(content(made["pdf"]))).pages
    for page, text in zip(pages, made["preview"]["pages"], strict=True):
        svg, printed = ElementTree.fromstring(text), page.extract_text()
        glyphs = [use.get("href") for use in svg.iter(f"{SVG}use")]
        drawn = "".join(chr(int(glyph.partition("-")[2], 16)) for glyph in glyphs)
        assert "".join(drawn.split()) == "".join(printed.split())
        assert {*glyphs} == {f"#{path.get('id')}" for path in svg.find(f"{SVG}defs")}
        box = [float(n) for n in svg.get("viewBox").split()]
        assert box == pytest.approx(list(page.mediabox), abs=0.01)


def test_the_preview_shows_an_image_and_names_a_pdf(client):
    pdf = content(client.ask("worksheet", sections=[LATIN])["pdf"])
    front = [upload("kite.png"), upload("own.pdf", pdf), upload("to.md", "For Ana")]
    made = client.ask("book", sections=[LATIN], front=front, preview=True, min_pages=0)
    pages = made["preview"]["pages"]
    assert sum("<image " in page for page in pages) == 1
    assert sum("<desc>own.pdf This page of your PDF" in page for page in pages) == 2
    assert sum("<desc>For Ana" in page for page in pages) == 1


def test_a_players_work_is_not_printed(client):
    puzzle = sudoku.parse(CLASSIC)
    played = puzzle.changed(entries=sudoku.solve(puzzle).solution)
    first, second = (
        client.ask(
            "worksheet", sections=[{"files": [upload("a.json", json.dumps(each.to_json()))]}]
        )
        for each in (puzzle, played)
    )
    assert first["pdf"] == second["pdf"]


def test_an_uploads_name_and_text_never_lead_to_a_file(client):
    image, puzzle = str(EXAMPLES / "kite.png"), str(EXAMPLES / "classic.txt")
    assert client.refusal("book", sections=[{"files": [upload(puzzle, "")]}])
    assert client.refusal("book", sections=[{"files": [upload(str(EXAMPLES), "")]}])
    assert client.refusal("book", sections=[{"pictures": [upload(image, "")]}])
    assert client.refusal("book", sections=[LATIN], cover_art=upload(image, ""))
    for address in (image, "kite.png"):
        page = upload(str(EXAMPLES / "a.md"), f"![]({address})")
        assert "can show images" in client.refusal("book", sections=[LATIN], front=[page])
    language = "src/loshu/locale/pt.po"
    assert "unknown language" in client.refusal("book", sections=[LATIN], language=language)
    with pytest.raises(TypeError, match="no path"):
        open(HeldFile(puzzle, b""))  # noqa: PTH123, SIM115


def test_each_unfit_puzzle_is_named(client):
    files = [upload("a.sdm", f"{CLASSIC}\n{CLASSIC}\n"), upload("b.txt", "1" + "." * 80)]
    first, second = client.refusal("book", sections=[{"files": files}]).splitlines()
    assert first.startswith("a.sdm, line 2: the puzzle repeats")
    assert second.startswith("b.txt, line 1: the puzzle has more than one solution")


def test_a_file_of_doubtful_family_says_which_field_settles_it(client):
    section = {"files": [upload("a.txt", "1 2 3\n2 . .\n. . .\n")]}
    unclear = {"files": [upload("a.txt", "nothing here")]}
    assert client.refusal("book", sections=[unclear]).endswith("say which with `family`")
    assert client.ask("worksheet", sections=[section | {"family": "latin"}])["pages"] == 2


def test_a_picture_among_the_puzzles_is_refused_without_naming_a_command(client):
    pytest.importorskip("cv2")
    picture = [upload("kite.png")]
    cause = client.refusal("book", sections=[{"files": picture}])
    assert cause.endswith("no grid was found in the image; say which with `family`")
    cause = client.refusal("book", sections=[LATIN], exclude=picture)
    assert cause.endswith("no grid was found in the image")


def test_uploads_are_held_to_the_workbenchs_limits(client):
    many = {"files": [upload("many.sdm", f"{CLASSIC}\n" * 50_000)]}
    assert "up to 500" in client.refusal("book", sections=[many])
    assert client.ask("worksheet", sections=[many | {"count": 1}])["pages"] == 2
    assert "up to 500" in client.refusal("worksheet", sections=[LATIN | {"count": 6}], versions=99)
    large = upload("large.json", json.dumps({"family": "sudoku", "puzzle": [[0] * 36] * 36}))
    assert "up to 25" in client.refusal("book", sections=[{"files": [large]}])
    wide = {"pictures": [upload("kite.png")], "size": 400}
    assert "up to 100" in client.refusal("book", sections=[wide])


def test_the_form_has_each_key_of_a_recipe_with_a_label(client):
    form = client.ask("book/form")
    of_sections = [field for kind in form["sections"].values() for field in kind["fields"]]
    assert {field["name"] for field in of_sections} > {option.name for option in all_keys()}
    missing = {o.name for o in options_of(book.Recipe)} - {field["name"] for field in form["book"]}
    assert missing == {"lang", "font", "bold_font"}
    assert all(field["label"] != field["name"] for field in (*of_sections, *form["book"]))


@pytest.mark.parametrize(
    ("body", "field", "error"),
    [
        ({}, ["sections"], "'sections': this can't be left empty"),
        ({"sections": []}, ["sections"], "'sections': this can't be left empty"),
        ({"sections": [3]}, ["sections", 0], "'sections': this must be a JSON object"),
        (
            {"sections": [LATIN, LATIN | {"count": 0}]},
            ["sections", 1, "count"],
            "section 2, 'count': this must be at least 1",
        ),
        (
            {"sections": [LATIN | {"size": 2.5}]},
            ["sections", 0, "size"],
            "section 1, 'size': this must be a whole number, text or a list",
        ),
        (
            {"sections": [LATIN | {"size": "9" * 400}]},
            ["sections", 0, "size"],
            "section 1, 'size': this must be under 18446744073709551616",
        ),
        (
            {"sections": [{"files": [{"name": "a"}]}]},
            ["sections", 0, "files", 0, "data"],
            "section 1, 'files.data': this can't be left empty",
        ),
        (
            {"sections": [LATIN], "title": "a" * 301},
            ["title"],
            "'title': this can have at most 300 characters",
        ),
        ({"sections": [LATIN], "per_page": 7}, ["per_page"], "'per_page': this must be at most 6"),
        ({"sections": [LATIN], "colour": 1}, ["colour"], "'colour': there is no such field"),
        (
            {"sections": [LATIN | {"count": 0}], "lang": "pt"},
            ["sections", 0, "count"],
            "seção 1, 'count': o valor deve ser pelo menos 1",
        ),
    ],
)
def test_a_bad_field_is_named_in_a_sentence(client, body, field, error):
    reply = client.post("api/book", json=body)
    problem = error.partition(": ")[2]
    assert reply.status_code == 422
    assert reply.json() == {"error": error, "field": field, "problem": problem}


def test_other_refusals_speak_the_requests_language(client):
    assert client.refusal("nowhere", lang="de") == "diese Route gibt es nicht"
    assert client.refusal("nowhere", lang=["de"]) == "there is no such route"
    reply = client.post("api/book", json={"sections": [LATIN], "timeout": 0, "lang": "es"})
    assert reply.json()["error"].startswith("el tiempo se agotó")
