"""Work for a helper process, which must be able to import it."""

import os
import time
from itertools import count

from loshu import IllegalError
from loshu.core.deadline import Deadline


def job(parent, order, item):
    """Return the item and the process that took it. A helper first does as it is ordered."""
    if os.getpid() == parent:
        time.sleep(0.005)
        return item, parent
    if order == "die":
        os._exit(1)
    if order == "hang":
        time.sleep(600)
    if order == "raise":
        raise IllegalError("from afar", line=3)
    if order == "dawdle" and item % 40 == 0:
        time.sleep(0.1)
    print("noise")
    return (lambda: 0) if order == "spoil" else item, os.getpid()


def endless_from(first, item):
    while item >= first:
        Deadline().poll()
        time.sleep(0.005)
    time.sleep(0.001)
    return item


def until(is_enough):
    for item in count():
        if is_enough():
            return
        yield item
