import xml.etree.ElementTree as ET

import pytest
from support import EXAMPLES, loshu, objects

from loshu import LoshuError, games, language
from loshu.games.catalogue import GAMES


def solved(*arguments, **settings):
    (record,) = objects(loshu("game", "solve", *arguments, "--json", **settings))
    return record


@pytest.mark.parametrize(
    ("command", "outcome", "value", "heaps", "moves"),
    [
        ("nim 1 5 6 7 9", "win", "12", "1 5 6 7 9", ["5 4"]),
        ("nim 1 1 1 --misere", "loss", None, "1 1 1", []),
        ("turtles UDDDUUUDUD", "win", "12", "1 5 6 7 9", ["9 5"]),
        ("fibonacci 20 --max-take 4", "win", "2", "2", ["1 2"]),
        ("fibonacci 20 4 --max-take 1,2", "win", "1", "0 1", ["1 1", "2 1"]),
        ("fibonacci 10946", "loss", None, None, []),
        ("northcott W..B. .W..B", "loss", "0", "2 2", []),
        ("tiouk-tiouk W.B. W..B --mover black", "win", "3", "1 2", ["2 3"]),
        ("poker 3 4 5 --reserves 2 6", "win", "2", "3 4 5", ["1 2"]),
        ("0.77 4 + nim 1", "loss", "0", "1 1", []),
    ],
)
def test_solve(command, outcome, value, heaps, moves):
    record = solved(*command.split())
    assert (record["outcome"], record["value"]) == (outcome, value)
    assert record["heaps"] == (heaps and heaps.split())
    assert [move["typed"] for move in record["moves"]] == moves


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_listed_game_solves_and_draws_in_both_languages(game):
    solution = games.solve(games.parse(f"{game.name} {game.example}"))
    assert solution.moves
    assert ET.fromstring(solution.to_svg()).findall(".//{*}circle")
    with language("pt"):
        assert "ganha" in str(solution)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Nim: [1, 5, 6]", "nim 1 5 6"),
        ("nim;1;5.0;６\r\n", "nim 1 5 6"),
        ("# mine\nnim\n1\n10³\n2**3+1", "nim 1 1000 9"),
        ("Turning Turtles h t u, d", "turtles UDUD"),
        ("Dawson's chess 5", "dawson 5"),
        ("northcott\nw . . b\n- w - b\nBlack", "northcott W..B .W.B black"),
        ("northcott W,,,B\n,W,,B", "northcott W..B .W.B white"),
        ("tiouk WW/../.B/B.", "tiouk-tiouk W..B W.B. white"),
        ("subtraction {1, 3} 7", "subtraction 1,3 7"),
        ("subtraction 2: 7 8 + 5", "subtraction 2: 7 8 + subtraction 2: 5"),
        ("silver-dollar .o..o", "silver-dollar 2 5"),
    ],
)
def test_positions_as_people_type_them(text, clean):
    assert games.parse(text).spelt() == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nim 1 x", "heap B is 'x'"),
        ("nim 1 -2", "heap B is -2"),
        ("nim 1,000", "one number or several"),
        ("grundy 12,345", "one number or several"),
        ("nim 3,100,200", "one number or several"),
        ("nim 9.85E+80", "spreadsheet has rounded"),
        ("nim 9^999999999", "limit of 4,000 digits"),
        ("nim", "missing"),
        ("nimm 3", "did you mean nim"),
        ("turtles UDX", "turtle 3 is 'X'"),
        ("northcott W.B WW.", "row 2 is 'WW.'"),
        ("subtraction 1 3 4 20", "with commas"),
        ("0.78 3", "digit 8"),
        ("1.7 3", "never ends"),
        ("wythoff 1 2 3", "two heaps"),
        ("fibonacci 10001 3", "up to 10,000"),
        ("fibonacci 10001 + nim 3", "up to 10,000"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(LoshuError, match=cause):
        games.solve(games.parse(text))


@pytest.mark.parametrize(
    ("lines", "position"),
    [
        ("nim 3 4\n5 6", None),
        ("nim\n3 4\n5 6", None),
        ("nim 3\n4", None),
        ("turtles UDU\nDDU", None),
        ("Misere play\nnim 1 1", None),
        ("nim\n3\n4", "nim 3 4"),
        ("nim [3, 4,\n5]", "nim 3 4 5"),
        ("nim 3 4\n+ kayles 5", "nim 3 4 + kayles 5"),
        ("nim,12,345", "nim 12 345"),
        ("nim [12,345]", "nim 12 345"),
    ],
)
def test_a_batchs_lines_join_only_where_that_is_plain(lines, position):
    done = loshu("game", "solve", "--json", stdin=lines + "\n")
    assert (objects(done)[0].get("position"), done.returncode) == (position, 0 if position else 2)


def test_files_and_batches(tmp_path):
    (tmp_path / "heaps.csv").write_text("sep=;\n1.0;2\n4\n", encoding="utf-16")
    assert solved("nim", tmp_path / "heaps.csv")["value"] == "7"
    done = loshu("game", "solve", "--json", stdin="nim 1 1\nnom 2\nnorthcott\nW.B\nWB.\n")
    assert [record.get("outcome") or record["line"] for record in objects(done)] == [
        "loss",
        2,
        "win",
    ]
    assert done.returncode == 2


def test_an_option_of_another_game_is_refused():
    done = loshu("game", "solve", "nim", 3, "--max-take", 2)
    assert (done.returncode, done.stderr) == (2, "loshu: --max-take does not apply to nim\n")


def test_a_rules_file(tmp_path):
    record = solved("--rules", EXAMPLES / "turtle_heaps.py", 1, 5, 6, 7, 9)
    assert (record["value"], record["disguise"]["confirmed"]) == ("12", True)
    assert solved("--rules", EXAMPLES / "squares.py", 13, "+", "nim", 1)["outcome"] == "loss"
    rules = tmp_path / "mine.py"
    rules.write_text("def options(n, player):\n    return [n - 1] if player == 'left' else [n]\n")
    assert "too large" in solved("--rules", rules, 3, "--max-states", 50)["error"]
    assert solved("--rules", rules, 3, "--timeout", 0)["outcome"] == "unknown"
    rules.write_text("def options(n):\n    yield 1 // n - 1\n")
    assert solved("--rules", rules, 1)["line"] == 2


def test_sequence():
    (record,) = objects(loshu("game", "sequence", "0.137", "--heaps", 300, "--json"))
    assert (record["values"][:5], record["period"], record["preperiod"]) == (
        [0, 1, 1, 2, 0],
        34,
        52,
    )
    done = loshu(
        "game", "sequence", "--rules", EXAMPLES / "squares.py", "--heaps", 3, "--to", "csv"
    )
    assert done.stdout == "heap,value\n0,0\n1,1\n2,0\n"
    assert "*" in loshu("game", "sequence", "ruler", encoding="ascii").stdout


def test_play():
    typed = "1 9\nhint\n1 1\nundo\ntake 1 from heap 2\n2 2\n"
    output = loshu("game", "play", "nim", 2, 3, stdin=typed, encoding="cp1252").stdout
    for words in ("Heap A has only 2.", "Type B 1", "gives away the win", "The computer wins."):
        assert words in output
    assert "You win." in loshu("game", "play", "nim", 1, 1, "--second", stdin="2 1\n").stdout
    assert "unfinished" in loshu("game", "play", "turtles").stdout


@pytest.mark.parametrize(
    ("position", "text", "typed"),
    [
        ("nim 5 5", "Take 1 from heap 2.", "2 1"),
        ("nim 5 5", "2, 1", "2 1"),
        ("nim 5", "take 2", "1 2"),
        ("poker 3 4 reserves 2 2", "add 1 to heap 2", "2 +1"),
        ("wythoff 3 4", "take 2 from both", "both 2"),
        ("turtles UUU", "turn 1 and 3", "3 1"),
        ("nim 5 5", "take 1 off heap 2", None),
        ("nim 5 5", "2 +3", None),
        ("nim 7", "leave 2", None),
        ("nim 2000", "1,500", None),
        ("poker 3 4 reserves 2 2", "return 1 to heap 2", None),
        ("northcott W...B W...B W...B", "advance 2 in row 3", None),
        ("kayles 9 9", "heap 1: take 2 from position 3", None),
    ],
)
def test_a_move_in_other_words_is_never_taken_for_another(position, text, typed):
    if typed:
        assert games.parse(position).read_move(text).typed() == typed
    else:
        with pytest.raises(LoshuError, match="Type"):
            games.parse(position).read_move(text)


def test_a_rules_file_with_a_built_in_name_is_not_given_that_games_rules(tmp_path):
    (rules := tmp_path / "nim.py").write_text("def options(n):\n    return [n - 1] if n else []\n")
    assert "Take one or more" in loshu("game", "play", "nim", 3).stdout
    output = loshu("game", "play", "--rules", rules, 3).stdout
    assert "The options are 2." in output
    assert "Take one or more" not in output


@pytest.mark.parametrize("name", ["k.txt", "k.jsonl"])
@pytest.mark.parametrize("count", [1, 3])
def test_misere_play_is_read_back(name, count, tmp_path):
    making = "game", "generate", "kayles", 5, "--misere", "--seed", 1, "--count", count
    loshu(*making, "-o", path := tmp_path / name)
    wanted = [(each["position"], True) for each in objects(loshu(*making, "--json"))]
    sheet = objects(loshu("worksheet", path, "-o", tmp_path / "k.pdf", "--json"))[0]["puzzles"]
    others = (objects(loshu("game", verb, path, "--json")) for verb in ("solve", "explain", "show"))
    for records in (sheet, *others):
        assert [(each["position"], each["misere"]) for each in records] == wanted
    played = loshu("game", "play", path, stdin="quit\n")
    assert (played.returncode, "can't move wins" in played.stdout) == ((0, True), (2, False))[
        count > 1
    ]


def test_each_position_of_a_file_has_its_own_convention(tmp_path):
    done = loshu("game", "solve", "--json", stdin="nim 1 1 --misere\nnim 1 1\nnim,1,1,--misère\n")
    assert [each["outcome"] for each in objects(done)] == ["win", "loss", "win"]
    (path := tmp_path / "one.txt").write_text("nim 1 1 --misere\n")
    assert objects(loshu("game", "solve", "nim", path, "--json"))[0]["outcome"] == "win"
    assert "can't move wins" in loshu("game", "show", path).stdout


@pytest.mark.parametrize("name", [game.name for game in GAMES])
def test_every_games_text_is_read_back(name):
    making = "game", "generate", name, "--seed", 1, "--count", 3
    read = objects(loshu("game", "solve", "--json", stdin=loshu(*making).stdout))
    for made, solved in zip(objects(loshu(*making, "--json")), read, strict=True):
        assert (made["position"], made["outcome"]) == (solved["position"], solved["outcome"])
