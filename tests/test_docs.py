"""The examples of today's manual and of the released one: `pycon` and `console` blocks are run."""

import doctest
import inspect
import re
import shlex
from importlib import import_module

import pytest
from support import RELEASED, ROOT, loshu

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def upgraded(text):
    """Take the changelog's steps for the released examples whose answers have changed."""
    text = text.replace("from heap 71 on", "from size 71 on")
    text = re.sub(r"(?<=from heap )\d", lambda place: " ABCDE"[int(place[0])], text)
    return text.replace('"Eight Sudoku", trim', '"Eight Sudoku", min_pages=0, trim')


def blocks(language):
    return [
        pytest.param(text if page in PAGES else upgraded(text), id=page.name)
        for page in (*PAGES, RELEASED / "examples.md")
        for text in re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))
    ]


@pytest.mark.parametrize("text", blocks("pycon"))
def test_library_examples(text, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "", "", 0)
    )
    assert tried
    assert not failed


def public_functions():
    for name in ("", ".sudoku", ".nonogram", ".latin", ".magic", ".games", ".book", ".reproduce"):
        package = import_module(f"loshu{name}")
        for each in package.__all__:
            if inspect.isfunction(function := getattr(package, each)):
                yield pytest.param(function, id=f"{package.__name__}.{each}")


@pytest.mark.parametrize("function", list(public_functions()))
def test_a_public_function_shows_a_call(function, monkeypatch):
    test_library_examples(inspect.getdoc(function), monkeypatch)


@pytest.mark.parametrize("text", blocks("console"))
def test_command_examples(text):
    for example in text.split("$ loshu ")[1:]:
        command, _, expected = example.partition("\n")
        output = loshu(*shlex.split(command), cwd=ROOT, encoding="utf-8").stdout
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize("text", blocks("json"))
def test_stored_examples(text):
    family = re.search(r'"family": "(\w+)"', text)[1]
    assert loshu(family, "solve", "-", stdin=text).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.long
def test_the_notebook_runs_and_draws():
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "examples" / "lesson.ipynb", as_version=4)
    nbclient.execute(notebook, timeout=120)
    results = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())
    ]
    assert sum("image/svg+xml" in result for result in results) == len(results) - 2
