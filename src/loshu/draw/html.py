"""Figures one after another, as a page of HTML that needs no other file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from loshu.core.messages import language_code
from loshu.core.text import escaped
from loshu.draw import svg
from loshu.draw.layout import page_of
from loshu.draw.look import Look
from loshu.draw.scene import Figure

_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
  max-width: 66rem; margin: 2rem auto; padding: 0 1rem }
section { display: flex; flex-wrap: wrap; gap: 0 2rem; padding: 1rem 0;
  border-top: 1px solid #d5d9de; break-inside: avoid;
  content-visibility: auto; contain-intrinsic-size: auto 28rem }
section > div { flex: 1 1 20rem }
h1 { line-height: 1.2; overflow-wrap: anywhere }
h2 { font-size: 1.15rem; margin: 1rem 0 .5rem }
p { margin: 0 0 .5rem }
svg { max-width: 100%; height: auto; align-self: start }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(figures: Iterable[Figure], look: Look) -> bytes:
    """Return the page. The first figure's title is the whole page's."""
    first, *rest = figures
    title = escaped(first.title)
    lines = [
        f'<!DOCTYPE html>\n<html lang="{escaped(language_code())}">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
    ]
    for figure in (replace(first, title=""), *rest):
        lines += _section(figure, look)
    return "\n".join([*lines, "</html>\n"]).encode()


def _section(figure: Figure, look: Look) -> Iterator[str]:
    yield "<section>"
    if figure.panels:
        page = replace(page_of(Figure(figure.panels), look), title=figure.title)
        yield svg.render(page, look).decode()
    yield "<div>"
    if figure.title:
        yield f"<h2>{escaped(figure.title)}</h2>"
    for note in figure.notes:
        indent = len(note) - len(text := note.lstrip(" "))
        style = f' style="margin-left: {indent * 0.6:.1f}em"' if indent else ""
        yield f"<p{style}>{escaped(text)}</p>"
    if figure.credit:
        yield f"<small>{escaped(figure.credit)}</small>"
    yield "</div></section>"
