"""The publisher's own words, in Markdown. HTML in it stays text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from loshu.book.artwork import Artwork, artwork_in
from loshu.book.flow import Flow, Span
from loshu.core.errors import LimitError, UnreadableError, quoted
from loshu.core.limits import MAX_MARKDOWN_CHARACTERS
from loshu.core.messages import _, grouped

_FRONT_MATTER = re.compile(r"\A--- *\n\w+:.*\n(?:.*\n)*?--- *\n")  # a writing program's settings
_INDENT = 1.8  # times the size of the type


class Markdown:
    """Parsed text. Its images are found from `folder`, and without one it may have none."""

    def __init__(self, text: str, folder: Path | None = None) -> None:
        if len(text) > MAX_MARKDOWN_CHARACTERS:
            cause = _("the text is over the limit of {most} characters")
            raise LimitError(cause.format(most=grouped(MAX_MARKDOWN_CHARACTERS)))
        text = re.sub(r"\r*\n|\r", "\n", text).rstrip("\x1a")
        text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
        self._tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)
        self.images: dict[str, Artwork] = {}
        for token in self._tokens:
            for child in (child for child in token.children or () if child.type == "image"):
                line = token.map[0] + 1 if token.map else None
                self.images[str(child.attrs["src"])] = _image(str(child.attrs["src"]), folder, line)

    @property
    def title(self) -> str:
        """Its first heading, if it starts with one."""
        is_headed = self._tokens and self._tokens[0].type == "heading_open"
        return _plain(self._tokens[1]) if is_headed else ""

    def set_in(self, flow: Flow) -> None:
        """Add it to a column. A heading of the first level starts a page."""
        numbers: list[int | None] = []  # for each open list or quotation, its next item's
        marker, cells, opening = "", list[list[Span]](), Token("", "", 0)
        for token in self._tokens:
            kind, indent = token.type, _INDENT * flow.size * len(numbers)
            if kind in ("bullet_list_open", "ordered_list_open", "blockquote_open"):
                numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            elif kind in ("bullet_list_close", "ordered_list_close", "blockquote_close"):
                numbers.pop()
                flow.y += 0.5 * flow.size * (not numbers and token.tag != "blockquote")
            elif kind == "list_item_open":
                marker = "•" if numbers[-1] is None else f"{numbers[-1]}."
                numbers[-1] = None if numbers[-1] is None else numbers[-1] + 1
            elif kind in ("fence", "code_block"):
                flow.paragraph(token.content.rstrip(), indent + _INDENT * flow.size)
            elif kind == "hr":
                flow.need(2 * flow.size)
                flow.page.rule(flow.left, flow.left + flow.width, flow.y + flow.size / 2)
                flow.y += 1.3 * flow.size
            elif kind == "tr_close":
                flow.row(cells)
                cells = []
            elif kind == "table_close":
                flow.y += 0.6 * flow.size
            elif kind != "inline":
                opening = token
            elif opening.tag in ("th", "td"):
                cells.append(list(_spans(token.children or (), bold=opening.tag == "th")))
            elif opening.tag == "h1":
                flow.heading(_plain(token))
            elif opening.type == "heading_open":
                flow.subheading(_plain(token), 1.25 if opening.tag == "h2" else 1)
            elif spans := list(_spans(token.children or ())):
                flow.paragraph(spans, indent, marker, gap=0.3 if opening.hidden else 0.8)
                marker = ""
            for child in (child for child in token.children or () if child.type == "image"):
                flow.picture(self.images[str(child.attrs["src"])])


def _image(address: str, folder: Path | None, line: int | None) -> Artwork:
    if folder is None or "://" in address or address.startswith("data:"):
        cause = _("only a Markdown file can show images, and they must be files too; not {address}")
        raise UnreadableError(cause.format(address=quoted(address)), line=line)
    pages = artwork_in(path := folder / unquote(address).replace("\\", "/"))
    if not pages or not pages[0].is_image:
        raise UnreadableError(_("this is no PNG, JPEG, WebP, GIF or BMP image"), str(path))
    return pages[0]


def _plain(token: Token) -> str:
    return "".join(span.text for span in _spans(token.children or ()))


def _spans(tokens: Sequence[Token], bold: bool = False) -> Iterator[Span]:
    """Yield a paragraph's text in its styles. A link's address follows its words, for print."""
    strong, emphasis, address = int(bold), 0, ""
    for token in tokens:
        strong += token.nesting * (token.tag == "strong")
        emphasis += token.nesting * (token.tag == "em")
        text = {"softbreak": " ", "hardbreak": "\n", "image": ""}.get(token.type, token.content)
        if token.type == "link_open":
            address = unquote(str(token.attrs["href"])).removeprefix("mailto:")
        elif token.type == "link_close" and address:
            text = f" ({address})"
        elif text and text.removesuffix("/") in (address, address.partition("://")[2]):
            address = ""
        if text:
            yield Span(text, bool(strong), bool(emphasis))
