"""XML, read as a stream and offline, and what its writers share."""

import re
from collections.abc import Iterator
from dataclasses import field
from itertools import chain, dropwhile, islice

from loshu.core.credits import Credits
from loshu.core.errors import LimitError, UnreadableError, quoted
from loshu.core.frozen import frozen
from loshu.core.limits import MAX_NESTING
from loshu.core.messages import _
from loshu.core.patterns import regex
from loshu.core.text import escaped
from loshu.io.account import Text
from loshu.io.description import is_descriptive, unread_field, unread_fields
from loshu.io.pasted import TAG
from loshu.io.source import Source

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_ENTITY = regex(r"&(\w+);")


@frozen()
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
    """Return True for XML. A forum's <pre> or <code> around a grid does not count."""
    return source.first_text.startswith("<") and not TAG.match(source.first_text)


def unread_attributes(element: Element, *used: str) -> list[str]:
    """Return what to report of the attributes that were not used."""
    others = (item for item in element.attributes.items() if item[0] not in used)
    return unread_fields("attribute", (item for item in others if "}" not in item[0]))


def unread_element(element: Element) -> list[Text]:
    """Return what to report of an element that was not used. An unknown one counts if empty."""
    value = element.text.strip() or [element.tag] * (not is_descriptive(element.tag))
    return [Text(0, part) for part in unread_field("element", element.tag, value)]


def _numeric(entity: re.Match[str]) -> str:
    """Spell an HTML entity such as &copy; by number, since its DTD is not fetched."""
    from html.entities import name2codepoint

    return f"&#{name2codepoint[entity[1]]};" if entity[1] in name2codepoint else entity[0]


def elements(source: Source, *roots: str) -> Iterator[Element]:
    """Yield each element as it ends. The outermost must be one of `roots`.

    A DOCTYPE is never fetched, and entity declarations, which can expand without end, are refused.
    """
    from xml.etree.ElementTree import ParseError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    ended: list[Element] = []
    path: list[Element] = []

    class Target:
        def start(self, tag: str, attributes: dict[str, str]) -> None:
            if len(path) == MAX_NESTING:
                cause = _("the XML nests past the limit of {most} levels")
                raise LimitError(cause.format(most=MAX_NESTING))
            name = tag.rpartition("}")[2].lower()
            path.append(Element(name, attributes, source.line, tuple(path)))

        def data(self, text: str) -> None:
            if path and (path[-1].pieces or text.strip()):
                path[-1].pieces.append(text)

        def end(self, tag: str) -> None:
            if path[0].tag not in roots:
                cause = _("this XML is {tag}, not {wanted}")
                raise UnreadableError(
                    cause.format(tag=quoted(path[0].tag), wanted=repr(roots[0])), line=path[0].line
                )
            ended.append(path.pop())

    # The source has decoded the text already, whatever its declaration says.
    parser = DefusedXMLParser(target=Target(), encoding="utf-8")
    lines = dropwhile(lambda line: not line.strip(), source)
    try:
        for line in chain(map(str.lstrip, islice(lines, 1)), lines):  # no space may come first
            parser.feed((_ENTITY.sub(_numeric, line) + "\n").encode())
            yield from ended
            ended.clear()
        parser.close()
        yield from ended
    except ParseError as error:
        yield from ended
        cause = str(error).partition(":")[0]
        text = _("broken XML: {reason}")
        raise UnreadableError(text.format(reason=cause), line=source.line) from None
    except DefusedXmlException:
        cause = _("XML that declares entities is refused")
        raise UnreadableError(cause, line=source.line) from None


def credit_elements(credits: Credits, tags: dict[str, str]) -> list[str]:
    """Write an element for each stated credit. `tags` gives the credit that each tag holds."""
    stated = credits.stated()
    return [f"<{tag}>{escaped(stated[n])}</{tag}>" for tag, n in tags.items() if n in stated]
