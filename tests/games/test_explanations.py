"""What each step of an explanation claims, against the plain rules of the game."""

import random
from functools import reduce
from operator import xor

import games_oracle as oracle
import pytest
from game_cases import ALL, CYCLIC, IMPARTIAL
from support import loshu, objects

from loshu import LoshuError, games
from loshu.games import catalogue


def sample(name, count):
    states = ALL[name][0]
    return random.Random(3).sample(states, min(count, len(states)))


def check(name, state, misere, known):
    _states, options, build, state_of = ALL[name]
    value = oracle.valuer(options) if name in IMPARTIAL else None
    position = build(state)
    found = games.explain(position, misere=misere)

    def outcome(of):
        known.update(
            {} if state_of(of) in known else oracle.distances([state_of(of)], options, misere)
        )
        return known.get(state_of(of), ["draw"])[0]

    def played(start, move):
        after = start.after(move["typed"])
        assert state_of(after) in options(state_of(start))
        return after

    assert found.outcome == outcome(position)
    for step in found.steps:
        facts = step.facts
        assert step.sentences
        if step.id in ("binary", "disguise"):
            total = reduce(xor, map(int, facts["heaps"]), 0)
            assert bool(total) == (outcome(position) == "win")
            assert misere or not value or total == value(state)
            assert step.id == "disguise" or sum(map(int, facts["odd"])) == total
        if step.id == "leading-bit":
            before, after, leading = (int(facts[key]) for key in ("from", "to", "leading"))
            assert before & leading
            assert after == before ^ total < before
        if step.id == "zeckendorf":
            assert sum(map(int, facts["terms"])) == position.sizes[0]
        if step.id == "move":
            assert outcome(after := played(position, facts["move"])) == "loss"
            assert after.spelt() == facts["position"]
        if step.id == "replies":
            assert outcome(lost := games.parse(facts["position"])) == "loss"
            assert ("reply" in facts) == bool(options(state_of(lost)))
            if "reply" in facts:
                assert outcome(played(played(lost, facts["reply"]), facts["answer"])) == "loss"
        for row in facts["rows"] if step.id in ("mex", "values") else ():
            own = state_of(games.parse(row["position"]))
            assert set(map(int, row["options"])) == set(map(value, options(own)))
            assert int(row["value"]) == value(own)
        for row in facts["rows"] if step.id == "backwards" else ():
            assert row["outcome"] == outcome(games.parse(row["position"]))
        for option in facts.get("options", ()):
            assert option["leaves"] == outcome(played(position, option["move"]))
    return [step.id for step in found.steps]


@pytest.mark.parametrize("name", ALL)
def test_every_claim_holds_by_the_rules(name):
    known = {}
    for state in sample(name, 6 if name in CYCLIC else 15):
        assert check(name, state, False, known)[-1] == "replies"


@pytest.mark.parametrize("name", IMPARTIAL)
def test_misere_claims_hold_by_the_rules(name):
    known = {}
    for state in sample(name, 60 if name == "nim" else 4):
        assert {"misere", "backwards"} & set(check(name, state, True, known))


def test_one_fibonacci_heap_goes_by_its_zeckendorf_sum():
    known = {}
    for state in [((size, limit),) for size in range(1, 23) for limit in (1, 2, 4, size - 1)]:
        if state[0][1] <= state[0][0]:
            assert "zeckendorf" in check("fibonacci", state, False, known)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("nim 3 4 5", "Choose such a one: heap A, of size 3."),
        ("northcott W..B .W.B", "A retreat widens a gap"),
        ("poker 3 4 reserves 2 2", "Adding beans does not help"),
        ("kayles 7 3", "Nim heap for B, of size 3"),
        ("wythoff 2 3", "This move brings it down to 0"),
        ("nim 3 + turtles DU", "heap A of game 1"),
        ("nim 10^100 7", "leftmost odd column"),
        ("kayles 10^20", "too long to show"),
        ("wythoff 10^30 10^31", "from heap B"),
    ],
)
def test_the_reasons_are_said(position, words):
    assert words in " ".join(step.text for step in games.explain(games.parse(position)).steps)


def test_a_game_of_ones_own_gets_its_table():
    halving = games.Ruleset(lambda heap: [heap - 1, heap // 2] if heap else [])
    (_game, table, *_rest) = games.explain(halving(6)).steps
    assert [int(row["value"]) for row in table.facts["rows"]] == [
        halving(heap).value() for heap in range(7)
    ]


@pytest.mark.parametrize("suffix", ["html", "pdf"])
def test_a_walk_through_is_written(tmp_path, suffix):
    path = tmp_path / f"nim.{suffix}"
    assert loshu("game", "explain", "nim", "3", "4", "5", "-o", path).returncode == 0
    assert path.read_bytes().count(b"<svg") >= 5 or path.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("game", catalogue.GAMES, ids=lambda game: game.name)
@pytest.mark.parametrize("outcome", ["win", "loss"])
def test_exercises_are_different_and_have_their_outcome(game, outcome):
    made = list(games.generate(game.name, 4, outcome=outcome, seed=1))
    assert len({each.id for each in made}) == 4
    assert made == list(games.generate(game.name, 4, outcome=outcome, seed=1))
    for each in made:
        position = games.parse(each.to_json()["position"])
        assert position.figure().panels
        assert each.outcome == outcome
        assert any(o.outcome() == "loss" for o in position.options()) == (outcome == "win")


def test_generated_records_are_read_back(tmp_path):
    path = tmp_path / "lost.jsonl"
    loshu("game", "generate", "kayles", "--count", "3", "--outcome", "loss", "-o", path)
    assert [r["outcome"] for r in objects(loshu("game", "solve", path, "--json"))] == ["loss"] * 3
    loshu("game", "generate", "nim", "--misere", "-o", path)
    assert objects(loshu("game", "solve", path, "--json"))[0]["misere"]


@pytest.mark.parametrize(
    ("game", "keys", "cause"),
    [("nym", {}, "nim"), ("nim", {"outcome": "draw"}, "outcome"), ("nim", {"count": 0}, "count")],
)
def test_a_bad_wish_is_refused_at_once(game, keys, cause):
    with pytest.raises(LoshuError, match=cause):
        games.generate(game, **keys)


def test_heaps_have_letters_and_may_be_typed_either_way():
    position = games.Nim(*[1] * 27, 5)
    assert str(position.read_move("28 2")) == "Take 2 from heap AB, leaving 3."
    assert position.after("ab 2") == position.after("28 2")
    wythoff = games.Wythoff(4, 6)
    assert (wythoff.after("b 2").sizes, wythoff.after("both 2").sizes) == ((4, 4), (2, 4))
