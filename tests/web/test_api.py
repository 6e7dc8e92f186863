import base64
import io
import json
import re

import pypdf
import pytest
from hypothesis import given, settings, strategies as st
from support import EXAMPLES, ROOT, loshu, objects
from workbench import CLASSIC, Client

from loshu import games, latin, magic, nonogram, sudoku
from loshu.io import share
from loshu.web.api import all_routes

ROUTES = all_routes()

PUZZLES = {
    "sudoku": sudoku.parse(CLASSIC),
    "nonogram": next(nonogram.read(EXAMPLES / "turtle.non")),
    "latin": latin.parse("A B . / . . A / . . ."),
    "magic": magic.parse("8 1 6 / 3 . 7 / 4 . 2"),
}
FULL = {"latin": latin.build(3).tolist(), "magic": magic.build(3).tolist()}


def upload(name, data):
    return {"name": name, "data": base64.b64encode(data).decode()}


@pytest.mark.parametrize("family", PUZZLES)
def test_answers_are_those_of_the_command_line(client, family):
    record = PUZZLES[family].to_json()
    for verb in ("solve", "check", *(["rate"] if f"{family}/rate" in ROUTES else [])):
        (expected,) = objects(loshu(family, verb, "-", "--json", stdin=json.dumps(record)))
        expected = {key: expected[key] for key in expected.keys() - {"index", "symbols"}}
        assert client.ask(f"{family}/{verb}", puzzle=record).items() >= expected.items()


@pytest.mark.parametrize("family", PUZZLES)
def test_every_export_can_be_opened_again(client, family):
    record = client.ask(f"{family}/read", text=json.dumps(PUZZLES[family].to_json()))["puzzle"]
    starts = {"svg": b"<svg", "png": b"\x89PNG", "pdf": b"%PDF"}
    for format in client.ask("about")["formats"][family]:
        file = client.ask(f"{family}/export", puzzle=record, to=format)
        data = base64.b64decode(file["data"])
        if format in starts:
            assert data.startswith(starts[format])
        else:
            back = client.ask(f"{family}/read", file=upload(f"a.{file['extension']}", data))
            assert back["puzzle"]["puzzle"] == record["puzzle"], format
            assert back["puzzle"].get("rows") == record.get("rows"), format


@pytest.mark.parametrize("family", PUZZLES)
def test_the_command_line_reads_a_link(client, family):
    record = PUZZLES[family].to_json()
    link = f"{client.base_url}#/{family}/play/{client.ask('link', record=record)['token']}"
    assert objects(loshu(family, "solve", link, "--json"))[0]["verdict"] == "unique"
    assert client.ask("unlink", link=f"({link}?step=3).")["record"] == json.loads(
        json.dumps(record)
    )
    assert "cut short" in client.refusal(f"{family}/read", text=link[:-9])


def test_a_title_that_the_font_lacks_is_left_out_of_a_pdf(client):
    record = PUZZLES["sudoku"].to_json() | {"title": "数独"}
    assert client.ask("sudoku/export", puzzle=record, to="pdf")["left_out"] == ["title"]
    cause = client.refusal("book", title="数独", sections=[{"family": "latin", "count": 1}])
    assert "has no '数'" in cause
    assert "--font" not in cause


@pytest.mark.parametrize("family", PUZZLES)
def test_a_stated_solution_that_is_wrong_is_not_exported_as_the_solution(client, family):
    record = PUZZLES[family].to_json()
    right = client.ask(f"{family}/solve", puzzle=record)["solutions"][0]
    to = "picture" if family == "nonogram" else "line"
    files = [
        client.ask(f"{family}/export", puzzle=record | {"solution": grid}, to=to, answer=True)
        for grid in (right, right[::-1])
    ]
    assert files[0]["data"] == files[1]["data"]


def test_links_that_are_refused(client):
    bomb = share.token_of(" " * 50_000_000)
    assert "limit" in client.refusal("unlink", link=f"#/sudoku/play/{bomb}")
    assert "version 2" in client.refusal("sudoku/read", text="http://a/#/sudoku/play/2.AAAA")
    assert "no record" in client.refusal("unlink", link=f"#/a/b/{share.token_of('[]')}")


@pytest.mark.parametrize("family", ["sudoku", "nonogram"])
def test_following_the_hints_solves_a_puzzle(client, family):
    name = {"sudoku": "branching.txt", "nonogram": "tulip.xml"}[family]
    record = client.ask(f"{family}/read", text=(EXAMPLES / name).read_text())["puzzle"]
    for _step in range(200):
        if (hint := client.ask(f"{family}/hint", puzzle=record))["solved"]:
            break
        assert not hint["mistakes"]
        assert "--" not in " ".join(hint["text"])
        record = hint["after"]
    assert client.ask(f"{family}/progress", puzzle=record)["solved"]


def test_a_file_of_several(client):
    file = upload("a.sdm", (EXAMPLES / "collection.sdm").read_bytes())
    first, second, *_ = sudoku.read(EXAMPLES / "collection.sdm")
    assert client.ask("sudoku/read", file=file)["more"]
    assert (
        sudoku.Puzzle.from_json(client.ask("sudoku/read", file=file, index=2)["puzzle"]) == second
    )
    assert first != second
    assert "no puzzle 99" in client.refusal("sudoku/read", file=file, index=99)


@pytest.mark.parametrize("name", ["nim", "fibonacci", "turtles", "tiouk-tiouk", "poker"])
def test_the_computers_moves_win(client, name):
    match = {"position": f"{name} {client.ask('about')['games'][name]}", "moves": []}
    assert games.parse(match["position"]).outcome() == "win"
    while move := client.ask("game/choose", **match)["move"]:
        match["moves"].append(move["typed"])
        game = client.ask("game/play", **match)
        assert game["turns"][-1]["value"] == "0"
        match["moves"] += [move["typed"] for move in game["moves"][-1:]]  # a retreat, if it can
    assert len(match["moves"]) % 2


def test_a_book(client):
    sections = [{"family": family, "count": 2} for family in PUZZLES]
    made = client.ask("book", title="Manhã <b>", sections=sections, seed=1, lang="pt")
    pages = pypdf.PdfReader(io.BytesIO(base64.b64decode(made["pdf"]["data"]))).pages
    assert len(pages) == made["pages"]
    assert "Manhã <b>" in pages[0].extract_text()
    assert "Quadrados mágicos" in "".join(page.extract_text() for page in pages)
    assert len(base64.b64decode(made["puzzles"]["data"]).splitlines()) == 8


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("sudoku/read", {"text": "12345"}, "line 1"),
        ("sudoku/read", {}, "either"),
        ("sudoku/read", {"file": {"data": "é"}}, "base64"),
        ("sudoku/solve", {}, "'puzzle': this can't be left empty"),
        ("sudoku/solve", {"puzzle": {"puzzle": [[0] * 36] * 36}}, "up to 25"),
        ("sudoku/generate", {"colours": 2}, "'colours'"),
        ("sudoku/unavoidable", {"puzzle": {"puzzle": [[0] * 4] * 4}}, "has several"),
        ("nonogram/generate", {"size": [5, 400]}, "up to 100"),
        ("nonogram/from-image", {"file": upload("a.png", b"\x89PNG")}, "damaged"),
        ("magic/solve", {"puzzle": {"puzzle": [[10**20]]}}, "numbers up to"),
        ("magic/walk", {"size": 4}, "odd order"),
        ("game/play", {"position": "nim 10^100"}, "200 beans"),
        ("game/play", {"position": "nim 150 + nim 150"}, "200 beans"),
        ("game/play", {"position": "nim 1 2", "moves": ["1 5"]}, "only 1"),
        ("book", {"sections": [{"family": "sudoku", "count": 300}] * 2}, "up to 500"),
    ],
)
def test_bad_input_gets_its_cause(client, path, body, cause):
    assert cause in client.refusal(path, **body)


def test_no_request_names_a_file(client):
    file, section = str(EXAMPLES / "classic.txt"), {"family": "sudoku", "count": 1}
    assert client.refusal("sudoku/read", text=file)
    assert client.refusal("sudoku/read", file=upload(file, b""))
    assert "unknown language" in client.refusal("about", lang="src/loshu/locale/pt.po")
    assert "JSON object" in client.refusal("book", sections=[section | {"files": [file]}])
    assert "no such field" in client.refusal("book", sections=[section], font=file)
    assert "unknown game" in client.refusal("game/play", position="examples/squares.py 5")
    assert client.get("/%2e%2e/server.py").status_code == 404


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 12)
    | st.sampled_from(["", "1", "x", "\ud800", 1e99]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("type"), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("family", PUZZLES)
@pytest.mark.long
def test_a_spoilt_puzzle_never_breaks_the_server(address, family):
    paths = [path for path in ROUTES if path.startswith(family) and "generate" not in path]
    record = PUZZLES[family].to_json()

    @settings(max_examples=150)
    @given(
        st.sampled_from([*record, "entries", "candidates", "solution", "title"]), JUNK, st.data()
    )
    def spoil(key, junk, data):
        body = json.dumps({"puzzle": record | {key: junk}, "timeout": 1})
        path, headers = data.draw(st.sampled_from(paths)), {"content-type": "application/json"}
        assert client.post(f"api/{path}", content=body, headers=headers).status_code != 500

    with Client(address) as client:
        spoil()


def values_of(field):
    """Return a few values of each type that a field of a request may have."""
    samples = {
        "integer": [0, 1, 2, 3, 90, -1],
        "number": [0, 0.5, 3.0],
        "boolean": [True, False],
        "string": ["", "2", "2-4", "x", "all", "any", "1 2 / 2 1", "0.5"],
        "array": [[], [2], [1, 2], ["x"], [None], [[1, 2], [2, 1]], [{}]],
    }
    return [
        value for kind in field.get("anyOf", [field]) for value in samples.get(kind.get("type"), ())
    ]


@pytest.mark.parametrize("path", [p for p, r in ROUTES.items() if r.body.__name__.islower()])
def test_no_option_of_a_verb_breaks_its_route(client, path):
    family, fields = path.split("/")[0], ROUTES[path].body.model_json_schema()["properties"]
    puzzle = PUZZLES[family].to_json()
    body = {"puzzle": puzzle} if "puzzle" in fields else {"size": 5 if "walk" in path else 4}
    body = {"puzzle": {"puzzle": FULL[family]}} if path.endswith("transform") else body
    broken = [
        (name, value)
        for name in fields.keys() - {"puzzle", "lang", "timeout"}
        for value in values_of(fields[name])
        if client.post(f"api/{path}", json=body | {name: value, "timeout": 0.1}).status_code == 500
    ]
    assert not broken


def test_orthogonal_squares_are_built(client):
    built = client.ask("latin/build", size=4, orthogonal=2)
    assert built["grids"] == [list(map(list, grid)) for grid in latin.build(4, orthogonal=2).grids]
    assert built["puzzle"]["puzzle"] == built["grids"][0]


def test_every_route_is_documented(client):
    schema = client.get("api/openapi.json").json()["paths"]
    manual = set(re.findall(r"`([a-z/-]+)`", (ROOT / "docs" / "workbench.md").read_text()))
    for path in ROUTES:
        assert schema[f"/api/{path}"]["post"]["description"]
        assert {path, path.rpartition("/")[2]} & manual, path


def test_no_square_is_generated_with_numbers_that_the_page_cannot_take(client):
    refusal = client.refusal("magic/generate", size=3, numbers="1000000001..1000000009")
    assert "999,999,999" in refusal
