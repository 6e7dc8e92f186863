"""Reducing an image to a background and a few inks."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from loshu.nonogram.generating.scaling import resized
from loshu.nonogram.palette import BLACK, WHITE

Cells = NDArray[np.uint8]
Mask = NDArray[np.bool_]

_HALF = 128
_LEAST_CONTRAST = 64  # of 255, for a cut-out to have light and dark parts
_CUT_OUT = 0.1  # the transparent share from which an image is a shape, with an outline
_THIN = 0.25  # of the image's contrast
_PAPER = 225  # a colour with no channel below this is taken for the background
_VOTES = 4  # samples along a cell's side


def in_black(image: Image.Image, size: tuple[int, int]) -> tuple[Cells, list[str]]:
    """The darker part is the ink. A cut-out also keeps its outline, however light."""
    small = resized(image, size)
    solid = np.asarray(small.getchannel("A")) >= _HALF
    levels = np.asarray(small.convert("RGB").convert("L"))
    is_cut_out = 1 - solid.mean() >= _CUT_OUT
    if not solid.any():
        ink = solid
    elif np.ptp(levels[solid]) < (_LEAST_CONTRAST if is_cut_out else 1):
        ink = solid & (is_cut_out | (levels < _HALF))
    else:
        ink = solid & (levels <= _threshold(levels[solid]))
        if is_cut_out:
            ink |= _outline(solid)
    if size[0] < image.width:
        on_paper = Image.alpha_composite(Image.new("RGBA", size, WHITE), small)
        ink = ink | _thin_lines(np.asarray(on_paper.convert("L")))
    return ink.astype(np.uint8), [WHITE, BLACK]


def _threshold(levels: Cells) -> int:
    """Otsu's: the level that best parts them in two."""
    counts = np.bincount(levels, minlength=256).astype(float)
    below, sums = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (sums[-1] * below - sums * below[-1]) ** 2
    return int((spread / np.maximum(below * (below[-1] - below), 1)).argmax())


def _thin_lines(levels: Cells) -> Mask:
    """A line that is thinner than a cell only dims it, so it is told by its two lighter sides."""
    wide = np.pad(levels.astype(int), 1, mode="edge")
    found = np.zeros(levels.shape, bool)
    for one, other in ((wide[:-2, 1:-1], wide[2:, 1:-1]), (wide[1:-1, :-2], wide[1:-1, 2:])):
        is_darkest = (levels < one) & (levels <= other)
        found |= is_darkest & (np.maximum(one, other) - levels > _THIN * np.ptp(levels))
    return found


def _outline(solid: Mask) -> Mask:
    wide = np.pad(solid, 1, mode="edge")
    inner: Mask = wide[:-2, 1:-1] & wide[2:, 1:-1] & wide[1:-1, :-2] & wide[1:-1, 2:]
    return solid & ~inner


def in_colour(image: Image.Image, size: tuple[int, int], most: int) -> tuple[Cells, list[str]]:
    """Each cell takes its commonest colour. An average would put new colours along each edge."""
    width, height = size
    fine_size = width * _VOTES, height * _VOTES
    has_few = image.getcolors(most + 1) is not None or image.size == size
    fine = np.asarray(
        image.resize(fine_size, Image.Resampling.NEAREST) if has_few else resized(image, fine_size)
    )
    solid = fine[..., 3] >= _HALF
    labels = np.zeros(solid.shape, np.uint8)  # 0 is transparent
    colours = np.zeros((0, 3), np.uint8)
    if solid.any():
        colours, found = _clusters(fine[solid][:, :3], most + int(solid.all()))
        labels[solid] = found + 1
    blocks = labels.reshape(height, _VOTES, width, _VOTES)
    votes = [(blocks == label).sum(axis=(1, 3)) for label in range(len(colours) + 1)]
    cells = np.argmax(votes, axis=0).astype(np.uint8)
    palette = [WHITE, *("#" + colour.tobytes().hex() for colour in colours)]
    paper = _background(cells, colours) if solid.all() else 0
    order = [paper, *(int(label) for label in np.unique(cells) if label != paper)]
    renamed = np.zeros(len(palette), np.uint8)
    renamed[order] = range(len(order))
    inks = [palette[label] for label in order[1:]]
    if not inks or (inks == [WHITE] and not paper):
        inks = [BLACK]
    # White ink would not show on the white that stands for transparency.
    return renamed[cells], ["#dddddd" if WHITE in inks and not paper else palette[paper], *inks]


def _clusters(pixels: Cells, most: int) -> tuple[Cells, Cells]:
    """Up to `most` colours, which are the pixels' own if that is enough, and each pixel's."""
    strip = Image.fromarray(pixels[None])
    if strip.getcolors(most) is None:
        strip = strip.quantize(most, Image.Quantize.MAXCOVERAGE, kmeans=len(pixels) // 200 + 1)
    packed = np.asarray(strip.convert("RGBA")).view(np.uint32).ravel()
    colours, labels = np.unique(packed, return_inverse=True)
    return colours.view(np.uint8).reshape(-1, 4)[:, :3], labels.astype(np.uint8)


def _background(cells: Cells, colours: Cells) -> int:
    """White where it reaches the border, and otherwise the commonest colour there."""
    border = np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    papers = [label for label in border if colours[label - 1].min() >= _PAPER]
    return int(np.bincount(papers or border).argmax())
