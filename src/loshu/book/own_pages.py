"""The publisher's own pages, from Markdown, an image or a PDF."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from loshu.book.artwork import Artwork, artwork_in
from loshu.book.design import BookPage, Design
from loshu.book.flow import Flow
from loshu.book.kinds import Kind, kind_named
from loshu.book.markdown import Markdown
from loshu.book.recipe import Recipe
from loshu.core.errors import LoshuError, UnreadableError
from loshu.core.messages import _
from loshu.draw.look import File
from loshu.io.source import HeldFile, Source


class Insert(NamedTuple):
    """One file's pages. `name` is its line in the table of contents, if it has one."""

    name: str
    content: Markdown | list[Artwork]

    def pages(self, design: Design, *, is_numbered: bool = True) -> list[BookPage]:
        if isinstance(self.content, Markdown):
            self.content.set_in(flow := Flow(design, self.name if is_numbered else None))
            if not (is_numbered or self.name or flow.pages[1:]) and flow.y < design.height / 6:
                flow = Flow(design)  # a dedication, which stands lower and further in
                flow.y, flow.left, flow.width = (
                    design.height / 4,
                    design.width / 4,
                    design.width / 2,
                )
                self.content.set_in(flow)
            return flow.pages
        return [_page_of(art, design) for art in self.content]


class Matter(NamedTuple):
    """The publisher's own pages and instructions, as read from the recipe's files."""

    front: list[Insert]
    sections: dict[int, list[Insert]]  # by their places in the recipe
    back: list[Insert]
    instructions: dict[Kind, Markdown]

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        numbered = enumerate(recipe.sections, 1)
        sections = {
            n: list(_inserts_in(each.pages, each.name)) for n, each in numbered if each.pages
        }
        own = {kind_named(name): Markdown(text) for name, text in recipe.instructions.items()}
        return cls(list(_inserts_in(recipe.front)), sections, list(_inserts_in(recipe.back)), own)


def _inserts_in(paths: Iterable[File], name: str | None = None) -> Iterator[Insert]:
    """Read the files. With a `name`, they share that one line of the contents."""
    for number, path in enumerate(paths):
        content = artwork_in(path) or _markdown_in(path)
        own = content.title if isinstance(content, Markdown) else ""
        yield Insert(own if name is None else "" if number else name, content)


def _markdown_in(file: File) -> Markdown:
    path = Path(str(file) if isinstance(file, HeldFile) else file)
    try:
        text = Source.from_path(file).text()
        is_other = text.startswith("{\\rtf") or path.suffix.lower() in (".svg", ".html", ".eps")
        if is_other or "\0" in text:
            cause = _("this is not Markdown, PDF, PNG, JPEG or WebP; save it as a PDF")
            raise UnreadableError(cause)
        if not text.strip():
            raise UnreadableError(_("the file is empty"))
        return Markdown(text, None if isinstance(file, HeldFile) else path.parent)
    except LoshuError as error:
        raise error.at(str(path)) from None


def _page_of(art: Artwork, design: Design) -> BookPage:
    """Fit an image within the margins. A PDF's page has margins of its own, so it fits the trim."""
    page = BookPage(design)
    page.is_whole = not art.is_image
    room = design.trim if page.is_whole else (design.width, design.height)
    width, height = art.fitted(*room)
    page.lay(art, (room[0] - width) / 2, (room[1] - height) / 2, width, height)
    return page
