"""Where the cards are now, kept on the table's own row so that no move reads its history."""

from django.db import models

from dealer.rules.decks import FRESH_DECK, read, spell
from dealer.rules.layouts import Layout

DECK_LENGTH = len(spell(FRESH_DECK))
BETWEEN_HANDS = "/"


class StoredLayout(models.Model):
    deck = models.CharField(max_length=DECK_LENGTH, blank=True)
    hands = models.TextField()
    pile = models.CharField(max_length=DECK_LENGTH, blank=True)
    shown = models.CharField(max_length=DECK_LENGTH, blank=True)
    is_shuffled = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def layout(self) -> Layout:
        return Layout(
            deck=read(self.deck),
            hands=tuple(map(read, self.hands.split(BETWEEN_HANDS))),
            pile=read(self.pile),
            shown=frozenset(read(self.shown)),
            is_shuffled=self.is_shuffled,
        )

    @layout.setter
    def layout(self, layout: Layout) -> None:
        self.deck = spell(layout.deck)
        self.hands = BETWEEN_HANDS.join(map(spell, layout.hands))
        self.pile = spell(layout.pile)
        self.shown = " ".join(sorted(map(str, layout.shown)))
        self.is_shuffled = layout.is_shuffled
