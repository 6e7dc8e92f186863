"""The pictures and tables that go with a lesson's or a game's step, as the page shows them."""

from collections.abc import Iterable

from loshu.core.stored import Record
from loshu.draw.layout import CELL, page_of
from loshu.draw.look import Look
from loshu.draw.scene import Figure, Panel, Scene, Table
from loshu.web import pictures


def drawn(panels: Iterable[Panel], *, themed: bool = True) -> list[Record]:
    """Return each table as its cells, and each scene as `svg`.

    A scene in which black and white mean something is not `themed`, and so stays on white paper.
    """
    return [
        table(panel)
        if isinstance(panel, Table)
        else {"svg": pictures.svg(panel, themed=themed), "themed": themed}
        for panel in panels
        if isinstance(panel, Scene | Table)
    ]


def table(cells: Table) -> Record:
    """Return a table, whose first few columns are `names`."""
    return {key: getattr(cells, key) for key in ("heading", "rows", "total", "names")}


def grid_box(scene: Scene) -> Record:
    """Return where a scene's grid lies in its SVG, in shares of the width and the height."""
    page, cell = page_of(Figure((scene,)), Look()), CELL * scene.scale
    origin = page.parts[-1]
    return {
        "left": (origin.x + scene.left * cell) / page.width,
        "top": (origin.y + scene.top * cell) / page.height,
        "width": (scene.width - scene.left) * cell / page.width,
        "height": (scene.height - scene.top) * cell / page.height,
        "rows": scene.height - scene.top,
        "columns": scene.width - scene.left,
    }
