"""A deck, a shuffle that anyone can check, and the deal. Nothing here needs Django."""

from dealer.rules.dealing import Dealer, Deck, Player
from dealer.rules.round_record import RoundRecord
from tabletop.core.cards import Card
from tabletop.core.refusals import Refusal

__all__ = ["Card", "Dealer", "Deck", "Player", "Refusal", "RoundRecord"]
