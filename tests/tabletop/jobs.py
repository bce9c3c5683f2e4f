"""Jobs for worker processes, which import this module without Django."""

import os
import time

from tabletop.core.refusals import Refusal


class WrongLine(Refusal):
    def __init__(self, number, reason):
        super().__init__(f"Line {number} is {reason}.")


def refuse():
    raise WrongLine(3, "wrong")


def hang(path):
    """Write this process's id to a file, and wait until the file is deleted."""
    path.write_text(str(os.getpid()))
    while path.exists():
        time.sleep(0.02)
    return os.getpid()
