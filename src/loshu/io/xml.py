"""XML, read as a stream and offline."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from loshu.core.errors import LimitError, UnreadableError
from loshu.core.limits import MAX_NESTING
from loshu.io.description import is_descriptive, unread_field
from loshu.io.pasted import TAG
from loshu.io.source import Source

_ENTITY = re.compile(r"&(\w+);")


@dataclass
class Element:
    """One element, given out when it ends. `parents` are the elements that are still open."""

    tag: str
    attributes: dict[str, str]
    line: int
    parents: tuple["Element", ...]
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def is_xml(source: Source, hints: object = None) -> bool:
    """A forum's <pre> or <code> around a grid does not count."""
    return source.first_text.startswith("<") and not TAG.match(source.first_text)


def unread_parts(element: Element, *used: str) -> list[str]:
    """Its attributes that were not used and are no description."""
    others = (name for name in element.attributes if name not in used and "}" not in name)
    return [p for name in others for p in unread_field("attribute", name, element.attributes[name])]


def unread_element(element: Element) -> list[str]:
    return unread_field(
        "element",
        element.tag,
        element.text.strip() or [element.tag] * (not is_descriptive(element.tag)),
    )


def _numeric(entity: re.Match[str]) -> str:
    """Exports use HTML's entities, such as &copy;, which only their unfetched DTD defines."""
    from html.entities import name2codepoint

    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def elements(source: Source) -> Iterator[Element]:
    """Never fetches a DOCTYPE, and refuses entity declarations, which can expand without end."""
    from xml.etree.ElementTree import ParseError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    ended: list[Element] = []
    path: list[Element] = []

    class Target:
        def start(self, tag: str, attributes: dict[str, str]) -> None:
            if len(path) == MAX_NESTING:
                raise LimitError(f"the XML nests past the limit of {MAX_NESTING} levels")
            name = tag.rpartition("}")[2].lower()
            path.append(Element(name, attributes, source.line, tuple(path)))

        def data(self, text: str) -> None:
            if path and (path[-1].pieces or text.strip()):
                path[-1].pieces.append(text)

        def end(self, tag: str) -> None:
            ended.append(path.pop())

    # The source has decoded the text already, whatever its declaration says.
    parser = DefusedXMLParser(target=Target(), encoding="utf-8")
    started = False
    try:
        for line in source:
            if started or line.strip():
                text = _ENTITY.sub(_numeric, line if started else line.lstrip())
                parser.feed((text + "\n").encode())
                started = True
            yield from ended
            ended.clear()
        parser.close()
        yield from ended
    except ParseError as error:
        yield from ended
        cause = str(error).partition(":")[0]
        raise UnreadableError(f"broken XML: {cause}", line=source.line) from None
    except DefusedXmlException:
        raise UnreadableError("XML that declares entities is refused", line=source.line) from None
