from poker.models.blocks import Block, Series
from poker.models.files import HandFile
from poker.models.listings import NAMES_BY_SLUG, HandListing, ProblemListing

__all__ = ["NAMES_BY_SLUG", "Block", "HandFile", "HandListing", "ProblemListing", "Series"]
