"""Measuring a page for the preflight: our own shapes, and the drawing in a publisher's PDF."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from loshu.book.artwork import Placement, reading
from loshu.core.errors import LimitError
from loshu.core.limits import MAX_PDF_OPERATIONS
from loshu.core.messages import _, grouped
from loshu.draw.page import Box, Circle, Label, Page, Polyline, Strokes

Matrix = tuple[float, ...]

_IDENTITY = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
_STROKING, _SHOWING = (b"S", b"s", b"B", b"B*", b"b", b"b*"), (b"Tj", b"TJ", b"'", b'"')
_FILLING = b"f", b"f*", b"F"
_SHORTEST_RULE = 5  # points
_FONT_FILES = "/FontFile", "/FontFile2", "/FontFile3"


@dataclass
class Measures:
    """The least line width and type size on a page, in points, and whatever else may be refused."""

    line: float = math.inf
    type: float = math.inf
    dpi: float = math.inf
    is_blank: bool = True
    has_colour: bool = False  # in a puzzle
    has_transparency: bool = False
    loose_fonts: set[str] = field(default_factory=set)  # that are not embedded
    points: list[tuple[float, float]] = field(default_factory=list)  # that a PDF's drawing reaches

    def add_shapes(self, page: Page) -> None:
        for shape in (shape for part in page.parts for shape in part.shapes):
            self.is_blank = False
            if isinstance(shape, Label):
                self.type = min(self.type, shape.size * page.points)
            elif isinstance(shape, Strokes | Polyline | Circle) and shape.width:
                self.line = min(self.line, shape.width * page.points)
            elif isinstance(shape, Box) and shape.is_paint:
                self.has_colour |= len(set(bytes.fromhex(shape.colour[1:]))) > 1

    def add_artwork(self, placement: Placement) -> None:
        page = placement.art.page
        with reading(placement.art.file):
            state = _State(placement.matrix())
            _Reader(self, page.pdf).read(page.get_contents(), _entry(page, "/Resources"), state)


@dataclass
class _State:
    """The part of a PDF's graphics state that the measures need."""

    matrix: Matrix
    line: float = 1
    size: float = 1
    font: Any = None
    fills_white: bool = False


class _Reader:
    """Follows the operators of a page's content, and of the forms that it draws."""

    def __init__(self, measures: Measures, pdf: Any) -> None:
        self._found, self._pdf, self._operations = measures, pdf, 0

    def read(self, content: Any, resources: Any, state: _State) -> None:
        from pypdf.generic import ContentStream

        saved: list[_State] = []
        text: Matrix = _IDENTITY
        rectangles: list[Matrix] = []  # of the path, each as the image of a unit square
        for operands, operator in ContentStream(content, self._pdf).operations:
            self._operations += 1
            if self._operations > MAX_PDF_OPERATIONS:
                cause = _("a page is over the limit of {most} operations")
                raise LimitError(cause.format(most=grouped(MAX_PDF_OPERATIONS)))
            if operator == b"q":
                saved.append(replace(state))
            elif operator == b"Q" and saved:
                state = saved.pop()
            elif operator == b"cm":
                state.matrix = _product(operands, state.matrix)
            elif operator == b"w":
                state.line = float(operands[0])
            elif operator in (b"g", b"rg", b"k", b"sc", b"scn"):
                state.fills_white = operands in ([1], [1, 1, 1], [0, 0, 0, 0])
            elif operator == b"gs":
                self._set_state(state, _entry(_entry(resources, "/ExtGState"), operands[0]))
            elif operator == b"re":
                x, y, width, height = operands
                rectangles.append(_product((width, 0, 0, height, x, y), state.matrix))
            elif operator in (*_STROKING, *_FILLING, b"n"):
                self._paint(operator, rectangles, state)
                rectangles = []
            elif operator == b"Tf":
                state.font = _entry(_entry(resources, "/Font"), operands[0])
                state.size = abs(float(operands[1]))
            elif operator in (b"BT", b"Tm"):
                text = _product(operands or _IDENTITY, _IDENTITY)
            elif operator in (b"Td", b"TD"):
                text = _product((1, 0, 0, 1, *operands), text)
            elif operator in _SHOWING:
                self._text(state, _product(text, state.matrix))
            elif operator == b"INLINE IMAGE":
                self._image(operands["settings"], state.matrix)
            elif operator == b"Do":
                drawn = _entry(_entry(resources, "/XObject"), operands[0])
                if drawn.get("/Subtype") == "/Form":
                    matrix = _product(_entry(drawn, "/Matrix") or _IDENTITY, state.matrix)
                    own = _entry(drawn, "/Resources") or resources
                    self.read(drawn, own, replace(state, matrix=matrix))
                elif drawn:
                    self._image(drawn, state.matrix)
            self._found.is_blank &= operator != b"sh"

    def _set_state(self, state: _State, more: Any) -> None:
        state.line = float(_entry(more, "/LW") or state.line)
        is_faint = any(key in more and more[key] < 1 for key in ("/ca", "/CA"))
        is_blended = more.get("/BM", "/Normal") not in ("/Normal", "/Compatible")
        self._found.has_transparency |= (
            is_faint or is_blended or more.get("/SMask", "/None") != "/None"
        )

    def _paint(self, operator: bytes, rectangles: list[Matrix], state: _State) -> None:
        found = self._found
        if operator in _STROKING:
            found.is_blank, found.line = False, min(found.line, state.line * _scale(state.matrix))
        elif operator in _FILLING and not state.fills_white:
            found.is_blank = False
            for rectangle in rectangles:  # many programs draw a rule as a thin one
                thin, long = sorted(_sides(rectangle))
                found.line = min(found.line, thin if thin and long > _SHORTEST_RULE else math.inf)
                found.points += _corners(rectangle)

    def _text(self, state: _State, matrix: Matrix) -> None:
        found, font = self._found, state.font or {}
        found.is_blank = False
        found.points.append((matrix[4], matrix[5]))
        if font.get("/Subtype") == "/Type3":  # it is drawn in the file, at a scale of its own
            return
        found.type = min(found.type, state.size * _sides(matrix)[1])
        inner = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
        if not any(key in _entry(inner, "/FontDescriptor") for key in _FONT_FILES):
            found.loose_fonts.add(str(font.get("/BaseFont", "")).lstrip("/"))

    def _image(self, image: Any, matrix: Matrix) -> None:
        found, (width, height) = self._found, _sides(matrix)
        if width and height:
            across, down = (_entry(image, key) or image[key[:2]] for key in ("/Width", "/Height"))
            found.is_blank, found.dpi = (
                False,
                min(found.dpi, 72 * across / width, 72 * down / height),
            )
            found.has_transparency |= "/SMask" in image
            found.points += _corners(matrix)


def _sides(matrix: Matrix) -> tuple[float, float]:
    return math.hypot(*matrix[:2]), math.hypot(*matrix[2:4])


def _corners(matrix: Matrix) -> list[tuple[float, float]]:
    a, b, c, d, x, y = matrix
    return [(x, y), (x + a + c, y + b + d)]


def _entry(dictionary: Any, key: str) -> Any:
    """Look a key up, following a reference as pypdf's own `get` does not."""
    return dictionary[key] if key in dictionary else {}  # noqa: SIM401


def _product(first: Iterable[Any], then: Matrix) -> Matrix:
    (a, b, c, d, x, y), (e, f, g, h, u, v) = map(float, first), then
    return (
        a * e + b * g,
        a * f + b * h,
        c * e + d * g,
        c * f + d * h,
        x * e + y * g + u,
        x * f + y * h + v,
    )


def _scale(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))
