"""Pages as PDF, in black ink alone, apart from a puzzle's own colours."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from reportlab.lib.colors import CMYKColor, Color
from reportlab.pdfgen.canvas import Canvas

from loshu.draw.fonts import Font, Fonts, fonts_of
from loshu.draw.look import Look
from loshu.draw.page import (
    ANCHORS,
    BLUE,
    INK,
    RED,
    Box,
    Circle,
    Dots,
    Label,
    Page,
    Polyline,
    Segment,
    Shape,
    Strokes,
)

_BUTT, _ROUND, _SQUARE = range(3)


def render(page: Page, look: Look) -> bytes:
    fonts = fonts_of(look)
    fonts.require(page)
    document = Document((page.width * page.points, page.height * page.points), fonts, page.title)
    document.draw(page)
    return document.to_bytes()


class Document(Canvas):
    """A canvas that draws pages of shapes."""

    in_colour = False  # every shape keeps its colour, as on a cover

    def __init__(self, size: tuple[float, float], fonts: Fonts, title: str, lang: str = "") -> None:
        super().__init__(
            "",
            pagesize=size,
            invariant=1,  # no date and no random id, so that the bytes repeat
            # Without it, the file lists a Helvetica that is not embedded. The stubs have it wrong.
            initialFontName=fonts.regular.face.name,  # type: ignore[arg-type]
            pageCompression=1,
            lang=lang or None,
        )
        self.setTitle(title)
        self.setCreator("Loshu")
        self.setAuthor("")
        self.setSubject("")
        self.fonts = fonts
        self._boxes: list[str] = []  # of the path that is being built
        # Grids repeat a few symbols, so each is encoded once.
        self._encoded: dict[tuple[Font, float, str, str], str] = {}

    def place(self, page: Page, left: float, top: float) -> None:
        """Draw a page with its top left corner at this point."""
        self.saveState()
        self.translate(left, top - page.height * page.points)
        self.draw(page)
        self.restoreState()

    def draw(self, page: Page) -> None:
        """Draw a page with its bottom left corner at the origin."""
        for x, y, shapes in page.parts:
            self.saveState()
            self.scale(page.points, page.points)
            self.translate(x, page.height - y)
            for shape, following in pairwise([*shapes, None]):
                if isinstance(shape, Box):
                    self._add_box(shape, following)
                elif shape:
                    self._draw_shape(shape)
            self.restoreState()

    def to_bytes(self) -> bytes:
        """Finish the file, and return it."""
        return bytes(self.getpdfdata())  # type: ignore[no-untyped-call]

    def _add_box(self, box: Box, following: Shape | None) -> None:
        """Fill a run of boxes of one colour as one path, so that no seams show between them."""
        self._boxes.append(f"{box.x:.2f} {-box.y:.2f} {box.width:.2f} {-box.height:.2f} re")
        if not isinstance(following, Box) or following[4:] != box[4:]:
            self.setFillColor(self._ink(box.colour, box.is_paint))
            self.addLiteral(f"n {' '.join(self._boxes)} f")
            self._boxes.clear()

    def _draw_shape(self, shape: Strokes | Polyline | Circle | Dots | Label) -> None:
        """Draw one shape. Each y is negated, since PDF's runs up."""
        if isinstance(shape, Strokes):
            cap = _SQUARE if shape.has_corners else _BUTT
            self._pen(shape.colour, shape.width, cap, shape.dash)
            self._stroke(shape.segments)
        elif isinstance(shape, Polyline):
            self._trace(shape)
        elif isinstance(shape, Circle):
            self._pen(shape.outline, shape.width, _BUTT)
            self.setFillColor(self._ink(shape.fill or INK))
            self.circle(shape.x, -shape.y, shape.radius, fill=int(bool(shape.fill)))
        elif isinstance(shape, Dots):
            self._pen(shape.colour, shape.size, _ROUND)
            self._stroke([(x, y, x, y) for x, y in shape.points])
        else:
            self._write(shape)

    def _ink(self, colour: str, is_paint: bool = False) -> Color:
        return ink_of(colour, is_paint, self.in_colour)

    def _pen(self, colour: str, width: float, cap: int, dash: float = 0) -> None:
        self.setStrokeColor(self._ink(colour))
        self.setLineWidth(width)
        self.setLineCap(cap)
        self.setDash([dash, dash] if dash else [])

    def _trace(self, line: Polyline) -> None:
        self.saveState()
        if line.width:
            self._pen(line.colour, line.width, _BUTT if line.dashes else _ROUND)
        self.setDash(list(line.dashes))
        self.setLineJoin(_ROUND)
        self.setFillColor(self._ink(line.fill or INK))
        first, *rest = (f"{x:.2f} {-y:.2f}" for x, y in line.points)
        path = f"n {first} m {' l '.join(rest)} l"
        self.addLiteral(f"{path} {('B' if line.width else 'f') if line.fill else 'S'}")
        self.restoreState()

    def _write(self, label: Label) -> None:
        font = self.fonts.of(label)
        key = font, label.size, label.colour, label.text
        left = label.x - ANCHORS[label.anchor] * font.width(label.text, label.size)
        if key not in self._encoded:
            text = self.beginText(0, 0)
            text.setFillColor(self._ink(label.colour))
            for run in font.runs(label.text):
                text.setFont(run.face.name, run.zoom * label.size)
                if run.zoom != 1:
                    text.setRise(-run.drop(label.size))
                text.textOut(run.text)
                if run.zoom != 1:
                    text.setRise(0)
            self._encoded[key] = text.getCode()
        self.addLiteral(f"q 1 0 0 1 {left:.2f} {-label.y:.2f} cm {self._encoded[key]} Q")

    def _stroke(self, segments: Iterable[Segment]) -> None:
        """Do as `lines`, which spends most of its time on formatting numbers."""
        moves = (f"{a:.2f} {-b:.2f} m {c:.2f} {-d:.2f} l" for a, b, c, d in segments)
        self.addLiteral(f"n {' '.join(moves)} S")


@lru_cache(maxsize=256)
def ink_of(colour: str, is_paint: bool, in_colour: bool) -> Color:
    """Return a tint of black ink. reportlab's black is RGB, which a press makes from four inks."""
    red, green, blue = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    if (is_paint or (in_colour and colour != INK)) and (red or green or blue):
        return Color(red, green, blue)  # only the press's own profile can turn it into inks
    tint = 1 if colour in (INK, BLUE, RED) else round(1 - (red + green + blue) / 3, 2)
    return CMYKColor(0, 0, 0, tint)
