"""What a print-on-demand printer asks of a paperback. The figures are Amazon KDP's, in points."""

import re
from typing import NamedTuple

from loshu.book.trim import INCH, Trim
from loshu.core.errors import unknown_name
from loshu.core.messages import _

LEAST_LINE, LEAST_TYPE, LEAST_DPI = 0.75, 7, 300
LEAST_MARGIN = 0.25 * INCH
LEAST_PAGES, MOST_BLANKS = 24, 2  # blank pages in a row
LEAST_TRIM, MOST_TRIM = Trim(4 * INCH, 6 * INCH), Trim(8.5 * INCH, 11.7 * INCH)

BLEED = 0.125 * INCH
FOLD = 0.0625 * INCH  # by which a fold may stray, so spine text keeps that far from both
LEAST_PAGES_FOR_SPINE_TEXT = 80
BARCODE = 2 * INCH, 1.2 * INCH  # at the foot of the back, a margin from the trim and the spine


class Paper(NamedTuple):
    thickness: float  # of a page, in inches
    least_pages: int
    most_pages: int
    most_large_pages: int  # at 8.5 inches wide
    takes_colour: bool

    def page_range(self, trim: Trim) -> tuple[int, int]:
        is_large = trim.width > 8.4 * INCH
        return self.least_pages, self.most_large_pages if is_large else self.most_pages


PAPERS = {
    "white": Paper(0.002252, LEAST_PAGES, 828, 590, takes_colour=False),
    "cream": Paper(0.0025, LEAST_PAGES, 776, 550, takes_colour=False),
    "colour": Paper(0.002347, LEAST_PAGES, 828, 590, takes_colour=True),
    "standard-colour": Paper(0.002252, 72, 600, 600, takes_colour=True),
}


def paper_named(name: str) -> Paper:
    plain = "-".join(name.lower().replace("color", "colour").split()).removeprefix("premium-")
    if plain not in PAPERS:
        raise unknown_name(_("paper"), name, list(PAPERS))
    return PAPERS[plain]


def bare_isbn(text: str) -> str:
    """Return an ISBN without any label before it."""
    return re.sub(r"(?i)^\s*ISBN(?:[- ]?1[03](?=[: ]))?[: ]*", "", text).strip()


def check_digit(isbn: str) -> str | None:
    """Return the digit that an ISBN should end in, or None if it does not have the form of one."""
    digits = re.sub(r"[\s\u2010-\u2015-]", "", isbn).upper()
    if re.fullmatch(r"97[89][0-9]{10}", digits):
        return str(-sum(int(d) * (1 + 2 * (at % 2)) for at, d in enumerate(digits[:-1])) % 10)
    if re.fullmatch(r"[0-9]{9}[0-9X]", digits):
        return "0123456789X"[sum(int(d) * at for at, d in enumerate(digits[:-1], 1)) % 11]
    return None
