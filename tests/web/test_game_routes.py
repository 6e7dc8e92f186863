"""The games' routes, called without a server."""

import base64
import re
import shlex

import pytest
from support import ROOT, loshu, objects

from loshu import games
from loshu.core.errors import LoshuError
from loshu.games.catalogue import GAMES, Game
from loshu.games.rules.heaps import HeapGame, Take
from loshu.games.setup import read_line
from loshu.web import game_boards
from loshu.web.routes import games as routes

EXAMPLES = [f"{game.name} {game.example}" for game in GAMES]
EXAMPLES += ["4.07 9", "nim 3 + kayles 5 + turtles DU"]


def positions_in_the_manual():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    table = page[page.index("| Position | Class") : page.index("A number may be written")]
    return re.findall("`(.+?)`", " ".join(re.findall(r"(?m)^\| (`[^|]*)", table)))


@pytest.mark.parametrize(
    "line",
    [
        *positions_in_the_manual(),
        "nim 3 4 --misere",
        "--misère kayles 4",
        "fibonacci 20 13 --max-take=4,6",
        "fibonacci 20 13 --max-take 4 --max-take 6",
        "poker --reserves 2 6 3 4",
        "northcott 'W..B. .W..B' --mover=\"black\"",
    ],
)
def test_a_position_is_read_as_the_command_line_reads_it(line):
    (record,) = objects(loshu("game", "solve", *shlex.split(line), "--json"))
    game = routes.play(routes.Match(position=line))
    assert (game["turns"][0]["position"], game["misere"]) == (record["position"], record["misere"])


@pytest.mark.parametrize(
    ("line", "spelt"),
    [
        ("$ loshu game solve nim 3 4 5", "nim 3 4 5"),
        ("kayles --misere", "kayles 11 4 --misere"),
        ("poker --reserves 1 1", "poker 3 4 5 reserves 1 1"),
        ("northcott --W-B --B-W", "northcott ..W.B ..B.W white"),
        ("silver-dollar --o-o", "silver-dollar 3 5"),
        ("dawson's chess 5", "dawson 5"),
    ],
)
def test_other_spellings(line, spelt):
    assert read_line(line).spelt() == spelt


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("poker 3 --reserve 1 2", "is it --reserves"),
        ("poker 3 --reserves 1", "write --reserves N N"),
        ("nim 3 --rules examples/turtle_heaps.py", "unknown option '--rules'"),
        ("nim examples/classic.txt", "not a whole number"),
        ("nim 3 --misere=1", "'=1', not a whole number"),
        ("fibonacci 9:2 --max-take 3", "one or the other"),
        ("turtles " + "U" * 21, "20 turtles"),
        ("silver-dollar 10^100", "200 squares"),
        ("0." + "7" * 200 + " 200", "5000 moves"),
        ("mock-turtles " + "U" * 20 + " --misere", "limit is 100,000 positions"),
    ],
)
@pytest.mark.long
def test_a_bad_position_gets_its_cause(line, cause):
    with pytest.raises(LoshuError, match=cause):
        routes.play(routes.Match(position=line))


@pytest.mark.parametrize("position", EXAMPLES)
def test_every_move_has_spots_of_its_own(position):
    moves = routes.play(routes.Match(position=position))["moves"]
    assert [move["typed"] for move in moves] == [m.typed() for m in games.parse(position).moves()]
    picks = [frozenset(way) for move in moves for way in move["picks"]]
    assert all(move["picks"] for move in moves)
    assert len(set(picks)) == len(picks)


def test_the_spots_of_a_split_are_the_beans_that_go():
    moves = routes.play(routes.Match(position="dawson 7"))["moves"]
    assert {move["typed"]: sorted(move["picks"]) for move in moves} == {
        "1 2": [["1.1.1", "1.1.2"], ["1.1.6", "1.1.7"]],
        "1 3": [["1.1.1", "1.1.3"], ["1.1.5", "1.1.7"]],
        "1 3 1": [["1.1.2", "1.1.4"], ["1.1.4", "1.1.6"]],
        "1 3 2": [["1.1.3", "1.1.5"]],
    }


def test_an_exported_line_keeps_misere_play():
    file = routes.export(routes.Export(position="nim 3 4 --misere", to="line"))
    assert (base64.b64decode(file["data"]), file["left_out"]) == (b"nim 3 4 --misere\n", [])


@pytest.mark.parametrize("misere", ["", " --misere"])
@pytest.mark.parametrize("position", EXAMPLES)
def test_the_hint_is_explained_and_its_moves_keep_the_outcome(position, misere):
    match = routes.Match(position=position + misere)
    outcome = games.parse(position).outcome(misere=bool(misere))
    hint, explained = routes.hint(match), routes.explain(match)
    assert hint["outcome"] == explained["outcome"] == outcome
    assert any(step["figures"] for step in explained["steps"])
    if outcome != "loss":
        assert any(hint["move"]["text"] in step["text"] for step in explained["steps"])
    for _round in range(4):
        hint = routes.hint(match)
        assert hint["outcome"] == outcome
        if not hint["move"]:
            break
        match.moves.append(hint["move"]["typed"])
        assert not re.search("gives away", routes.play(match)["turns"][-1]["remark"] or "")
        if not (reply := routes.choose(routes.Choice(**match.model_dump()))["move"]):
            assert not misere
            break
        match.moves.append(reply["typed"])


@pytest.mark.parametrize("position", [*EXAMPLES, "nim 3 4 5 --misere", "nim 100 100"])
def test_a_random_position_is_new_and_playable(position):
    made = routes.generate(routes.Model(position=position, seed=1))["position"]
    model, game = read_line(position), routes.play(routes.Match(position=made))
    assert made != model.spelt()
    assert game["moves"]
    assert (game["game"], game["misere"]) == (model.position.name, model.misere)


class Halving(HeapGame):
    """Its splits fit no board."""

    name = "halving"

    def moves(self):
        for heap, size in enumerate(self.sizes, 1):
            yield from [Take(heap, size, size - size // 2, size // 2)] * (size > 1)


class Nibbling(Halving):
    name = "nibbling"

    def moves(self):
        yield from (Take(heap, size, size - 1) for heap, size in enumerate(self.sizes, 1) if size)


@pytest.mark.parametrize(("kind", "board"), [(Halving, "list"), (Nibbling, "heaps")])
def test_a_new_game_in_the_table_is_playable(monkeypatch, kind, board):
    monkeypatch.setattr(game_boards, "GAMES", [Game(kind, lambda: "New", "4")])
    described = game_boards.described(kind(4, 5))
    assert described["board"]["kind"] == board
    assert len(described["moves"]) == 2
