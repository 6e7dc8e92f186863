"""Pages as SVG."""

from collections.abc import Iterable

from loshu.core.text import escaped
from loshu.draw.look import POINTS_A_MILLIMETRE, Look
from loshu.draw.page import Box, Circle, Dots, Page, Polyline, Shape, Strokes


def render(page: Page, look: Look) -> bytes:
    """Return a page as SVG. A font is named, and not embedded."""
    family = "Helvetica, Arial, sans-serif"
    if look.font:
        from loshu.draw.fonts import fonts_of

        family = f"'{escaped(fonts_of(look).regular.face.family)}', {family}"
    scale, unit = (page.points / POINTS_A_MILLIMETRE, "mm") if look.width else (1, "")
    width, height = _n(page.width), _n(page.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_n(page.width * scale)}{unit}" '
        f'height="{_n(page.height * scale)}{unit}" viewBox="0 0 {width} {height}" '
        f'font-family="{family}" text-anchor="middle" role="img">',
        *([f"<title>{escaped(page.title)}</title>"] if page.title else []),
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for x, y, shapes in page.parts:
        lines += [f'<g transform="translate({_n(x)} {_n(y)})">', *map(element, shapes), "</g>"]
    return "\n".join([*lines, "</svg>\n"]).encode()


def layer(shapes: Iterable[Shape], width: float, height: float) -> str:
    """Return shapes as SVG with no size or background, to lie over a grid in a web page."""
    frame = f'viewBox="0 0 {_n(width)} {_n(height)}" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(map(element, shapes))}</svg>'


def _n(length: float) -> str:
    """Format a length, to two decimal places at most."""
    return f"{length:.2f}".rstrip("0").rstrip(".")


def element(shape: Shape) -> str:
    if isinstance(shape, Box):
        size = f'width="{_n(shape.width)}" height="{_n(shape.height)}"'
        return f'<rect x="{_n(shape.x)}" y="{_n(shape.y)}" {size} fill="{shape.colour}"/>'
    if isinstance(shape, Strokes):
        path = "".join(f"M{_n(a)} {_n(b)}L{_n(c)} {_n(d)}" for a, b, c, d in shape.segments)
        style = f' stroke-dasharray="{_n(shape.dash)}"' if shape.dash else ""
        style += ' stroke-linecap="square"' if shape.has_corners else ""
        return f'<path d="{path}" fill="none" {_stroke(shape.colour, shape.width)}{style}/>'
    if isinstance(shape, Polyline):
        path = "M" + "L".join(f"{_n(x)} {_n(y)}" for x, y in shape.points)
        dashes = " ".join(map(_n, shape.dashes))
        style = f'stroke-dasharray="{dashes}"' if dashes else 'stroke-linecap="round"'
        style += f' stroke-linejoin="round" {_stroke(shape.colour, shape.width)}'
        return f'<path d="{path}" fill="{shape.fill or "none"}" {style}/>'
    if isinstance(shape, Circle):
        place = f'cx="{_n(shape.x)}" cy="{_n(shape.y)}" r="{_n(shape.radius)}"'
        fill = shape.fill or "none"
        return f'<circle {place} fill="{fill}" {_stroke(shape.outline, shape.width)}/>'
    if isinstance(shape, Dots):
        path = "".join(f"M{_n(x)} {_n(y)}h0" for x, y in shape.points)
        return f'<path d="{path}" {_stroke(shape.colour, shape.size)} stroke-linecap="round"/>'
    style = f'font-size="{_n(shape.size)}" fill="{shape.colour}"'
    style += ' font-weight="bold"' if shape.bold else ""
    style += "" if shape.anchor == "middle" else f' text-anchor="{shape.anchor}"'
    return f'<text x="{_n(shape.x)}" y="{_n(shape.y)}" {style}>{escaped(shape.text)}</text>'


def _stroke(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{_n(width)}"'
