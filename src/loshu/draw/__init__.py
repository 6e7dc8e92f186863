"""One description of a picture, and its renderers."""

from abc import ABC, abstractmethod

from loshu.draw import svg, terminal
from loshu.draw.scene import Figure


class Drawable(ABC):
    """A value that prints as a picture in text, and draws itself in a notebook."""

    @abstractmethod
    def figure(self) -> Figure: ...

    def to_svg(self) -> str:
        return svg.render(self.figure())

    def __str__(self) -> str:
        return terminal.plain_text(terminal.render(self.figure()))

    def _repr_svg_(self) -> str:
        return self.to_svg()
