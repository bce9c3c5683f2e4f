"""Example files for ``tabletop demo``."""

import io
from random import Random

from poker.models import HandFile
from poker.rules import Kind
from poker.rules.chance import random_lines
from poker.rules.samples import SAMPLES


def create(rng: Random, games: int) -> int:
    """Store the built-in sample and a random file of each kind, however many games are asked."""
    files = []
    for kind in Kind:
        lines = b"".join(random_lines(2000, kind, rng.getrandbits(32)))
        files += [(f"example-{kind}.txt", kind, SAMPLES[kind]), (f"random-{kind}.txt", kind, lines)]
    for name, kind, contents in files:
        HandFile(name=name, kind=kind, is_example=True).store(io.BytesIO(contents))
    return len(files)
