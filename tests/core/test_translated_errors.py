import ast
import pickle
import re

import pytest
from support import ROOT, loshu, objects

from loshu import LoshuError, games, language, latin, magic, nonogram, rules, sudoku

SOURCE = ROOT / "src" / "loshu"
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py")}
EXEMPT = {"web/api.py"}  # its one error is that the language is unknown
TAKE_WORDS = {"adding", "advising", "unplaced", "fault", "unknown_name", "require_whole"}
TAKE_WORDS |= {
    node.name
    for tree in TREES.values()
    for node in ast.walk(tree)
    if isinstance(node, ast.ClassDef) and node.name.endswith("Error")
}


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def assigned(function, name):
    """The values that a function gives to a variable."""
    return [
        node.value
        for node in ast.walk(function)
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name
    ]


def literals(node, function):
    """Yield the literal text that an expression may hold without translating it."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.Name(name):
            for value in assigned(function, name):
                yield from literals(value, ast.Pass())
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts) | ast.List(parts):
            for part in parts:
                yield from literals(part, function)
        case ast.IfExp(_, one, other) | ast.BinOp(one, _, other):
            yield from literals(ast.List([one, other]), function)
        case ast.FormattedValue(value):
            yield from literals(value, function)
        case ast.Call(ast.Attribute(text, "format" | "join"), parts):
            yield from literals(ast.List([text, *parts]), function)


def untranslated(tree):
    """The English words that errors are made from directly."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return {
        text
        for scope in [ast.Pass(), *functions]
        for call in ast.walk(scope if scope in functions else tree)
        if isinstance(call, ast.Call) and called(call) in TAKE_WORDS
        for text in literals(
            ast.List(call.args[:1] if called(call) == "unknown_name" else call.args), scope
        )
        if re.search(r"\b[a-z]{2,}\b(?!\[)", text)
    }


def test_no_error_is_made_from_an_untranslated_literal():
    found = {path.relative_to(SOURCE).as_posix(): untranslated(t) for path, t in TREES.items()}
    assert {name: texts for name, texts in found.items() if texts and name not in EXEMPT} == {}


@pytest.mark.parametrize(
    "line",
    [
        'raise IllegalError("no good")',
        'raise RefusedError(400, f"{n} is no good")',
        'cause = "{n} is no good"; raise LimitError(cause.format(n=n))',
        'raise LimitError(_("no good") + (", at all" if n else ""))',
        'raise error.advising("try again")',
        'raise unknown_name("theme", n, [])',
    ],
)
def test_an_untranslated_literal_is_noticed(line):
    assert untranslated(ast.parse(f"def refuse(n): {line}"))


def test_every_field_of_a_sentence_is_given():
    """A rare error must not turn into a KeyError."""
    for path, tree in TREES.items():
        templates = {}
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.stmt | ast.expr)]
        for node in sorted(nodes, key=lambda node: (node.end_lineno, node.end_col_offset)):
            match node:
                case ast.Assign([ast.Name(name)], value):
                    templates[name] = value
                case ast.FunctionDef():
                    templates.clear()
                case ast.Name(name, ast.Store()):
                    templates.pop(name, None)
                case ast.Call(ast.Attribute(text, "format"), [], given) | ast.Call(
                    ast.Attribute(_, "fault"), [text], given
                ) if all(each.arg for each in given):
                    text = templates.get(getattr(text, "id", None), text)
                    names = {"rule"} if called(node) == "fault" else set()
                    names.update(each.arg for each in given)
                    for one in (text.body, text.orelse) if isinstance(text, ast.IfExp) else [text]:
                        if isinstance(one, ast.Call) and called(one) == "_":
                            wanted = set(re.findall(r"\{(\w+)\}", one.args[0].value))
                            assert wanted <= names, f"{path}, line {node.lineno}"


@pytest.mark.parametrize(
    ("code", "call", "message"),
    [
        (
            "pt",
            lambda: sudoku.parse("1234\n341\n2143\n4321"),
            "linha 2: a linha 2 tem 3 casas, não 4",
        ),
        (
            "de",
            lambda: sudoku.parse("12..\n....\n..§.\n...."),
            "Zeile 3: r3c3 enthält '§', was weder leer noch eines der Symbole 1234 ist",
        ),
        (
            "es",
            lambda: next(iter(sudoku.generate(1, grade="hardd"))),
            "no existe nivel 'hardd' (¿será hard?); elige entre easy, medium, hard",
        ),
        (
            "fr",
            lambda: rules.Cage("r1c1 r1c1", 3),
            "la règle 'cage' en r1c1 cite r1c1 deux fois",
        ),
        (
            "de",
            lambda: rules.Cage("r1c1 r1c2", "{rule}{0}{"),
            "`sum` der Regel 'cage' muss eine ganze Zahl sein, nicht '{rule}{0}{'",
        ),
        ("pt", lambda: games.parse("nim 1 {x"), "pilha B: 'x' não é um número inteiro"),
        ("de", lambda: latin.build(3000), "die Ordnung 3000 überschreitet die Grenze von 2.000"),
        (
            "es",
            lambda: nonogram.from_image(bytes(range(256))),
            "esto no es PNG, JPEG, GIF, WebP, PBM, BMP ni texto",
        ),
        ("de", lambda: magic.build(2), "es gibt keines der Ordnung 2"),
    ],
)
def test_an_error_keeps_the_language_that_it_was_made_in(code, call, message):
    with pytest.raises(LoshuError) as caught, language(code):
        call()
    assert str(caught.value).startswith(message)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_advice_comes_off_in_any_language():
    with pytest.raises(LoshuError) as caught, language("fr"):
        sudoku.Puzzle([[0] * 5] * 5)
    assert str(caught.value).endswith("blocs\xa0; indiquez ses régions avec --regions")
    assert caught.value.without_advice() == "une grille 5x5 n’a pas de blocs"


@pytest.mark.parametrize("options", [["solve"], ["rate", "--jobs", "2"]])
def test_a_batch_on_the_command_line(options):
    lines = "1234341221434320\n" * 3 + "12343412214343201\n"
    done = loshu("sudoku", *options, "-", "--lang", "pt", "--json", stdin=lines)
    message = "entrada padrão, linha 4: o desafio tem 17 casas, e 4x4 precisa de 16"
    assert (done.returncode, objects(done)[-1]["error"]) == (2, message)
    assert f"loshu: {message}" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sudoku generate --clues 5 --jobs 2", "kein eindeutiges Rätsel hat 5 Vorgaben"),
        ("magic generate --numbers 1,2,x", "'x' ist keine Zahl"),
        ("game solve nimm 1 2", "unbekanntes Spiel 'nimm'; meintest du nim?"),
        ("book absent.toml", "absent.toml: lässt sich nicht lesen"),
    ],
)
def test_an_error_that_ends_a_command(arguments, message, tmp_path):
    done = loshu(*arguments.split(), "--lang", "de", cwd=tmp_path)
    assert done.stderr.startswith(f"loshu: {message}")
