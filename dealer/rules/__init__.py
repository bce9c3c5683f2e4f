"""A deck, a shuffle that anyone can check, the deal, and card games. None of it needs Django."""

from dealer.rules.card_game import CardGame
from dealer.rules.dealing import Dealer, Deck, Player
from dealer.rules.round_record import RoundRecord
from tabletop.core.cards import Card
from tabletop.core.refusals import Refusal

__all__ = ["Card", "CardGame", "Dealer", "Deck", "Player", "Refusal", "RoundRecord"]
