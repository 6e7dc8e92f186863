"""XML, read as a stream and offline, and text that is safe inside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from loshu.core.errors import LimitError, UnreadableError
from loshu.core.limits import MAX_XML_DEPTH
from loshu.core.source import Source
from loshu.core.text import one_line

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


def escaped(text: str) -> str:
    for char, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ('"', "&quot;")):
        text = text.replace(char, entity)
    return one_line(text)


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
            if len(path) == MAX_XML_DEPTH:
                raise LimitError(f"the XML nests past the limit of {MAX_XML_DEPTH} levels")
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
