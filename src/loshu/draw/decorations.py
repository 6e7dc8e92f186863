"""A scene's traces, spots and captions, as shapes."""

from collections.abc import Iterator

from loshu.core.text import one_line
from loshu.draw.page import Circle, Label, Polyline, Shape
from loshu.draw.scene import Caption, Scene, Spot, Trace


def shapes(scene: Scene, cell: float, hairline: float = 0, *, behind: bool) -> Iterator[Shape]:
    """Yield those behind the grid's lines, or the rest. No line is thinner than `hairline`."""
    for item in scene.items:
        if isinstance(item, Trace | Spot) and item.is_behind == behind:
            width = item.width and max(item.width * cell, hairline)
            if isinstance(item, Spot):
                centre = item.centre * cell
                yield Circle(
                    centre.real, centre.imag, item.radius * cell, item.colour, width, item.fill
                )
            else:
                points = [(point.real * cell, point.imag * cell) for point in item.points]
                dashes = [length * cell for length in item.dashes]
                yield Polyline(points, item.colour, width, dashes, item.fill)
        elif isinstance(item, Caption) and not behind:
            centre, size = item.centre * cell, item.size * cell
            baseline = centre.imag + 0.36 * size
            yield Label(centre.real, baseline, one_line(item.text), size, item.colour, item.is_bold)
