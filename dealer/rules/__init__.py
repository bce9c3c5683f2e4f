"""A deck, a shuffle that anyone can check, the deal, and card games. None of it needs Django."""

from importlib import import_module
from typing import TYPE_CHECKING

from dealer.rules.dealing import Dealer, Deck, Player
from dealer.rules.round_record import RoundRecord
from tabletop.core.cards import Card
from tabletop.core.refusals import Refusal

if TYPE_CHECKING:
    from dealer.rules.card_game import CardGame

__all__ = ["Card", "CardGame", "Dealer", "Deck", "Player", "Refusal", "RoundRecord"]


def __getattr__(name: str) -> object:
    """The games load when first asked for, so that a plain deal does not wait for NumPy."""
    if name == "CardGame":
        return import_module("dealer.rules.card_game").CardGame
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
