"""Work for a helper process, which must be able to import it."""

import os
import time

from loshu import IllegalError


def job(parent, order):
    if os.getpid() != parent:
        if order == "die":
            os._exit(1)
        if order == "hang":
            time.sleep(600)
        if order == "raise":
            raise IllegalError("from afar", line=3)
        print("noise")
    return os.getpid()
