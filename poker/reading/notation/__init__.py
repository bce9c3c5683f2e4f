"""How cards are written: one card, a run of cards, and what is wrong with one."""
