"""Finding a grid in a photograph or a screenshot, and reading the digits in and around it."""

from importlib.util import find_spec

from loshu.core.errors import UnsupportedError
from loshu.core.messages import _

if not find_spec("cv2"):
    raise UnsupportedError(
        _(
            "reading an image needs OpenCV; install Loshu with its extra `photo`, "
            "or `pip install opencv-python-headless`"
        )
    )
