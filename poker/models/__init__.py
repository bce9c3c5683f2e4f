from poker.models.blocks import Block, Series
from poker.models.files import HandFile
from poker.models.listings import HandListing, ProblemListing

__all__ = ["Block", "HandFile", "HandListing", "ProblemListing", "Series"]
