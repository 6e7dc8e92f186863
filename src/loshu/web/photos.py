"""The picture that the page shows beside a puzzle that was read from it."""

import io

from loshu.families import AnyFamily

_GRID_PIXELS, _MOST_PIXELS = 720, 1_400  # a side


def to_compare(family: AnyFamily, data: bytes) -> bytes:
    """Return a small JPEG. A Sudoku's is just its grid, straightened, so that cells line up."""
    from PIL import Image

    from loshu.photo.image import Photo

    photo = Photo.of(data)
    if family.name == "sudoku":
        from loshu.sudoku.photos.reading import straightened

        image = Image.fromarray(straightened(photo, _GRID_PIXELS))
    else:
        image = Image.fromarray(photo.halved(0, in_colour=True))
        image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    image.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
