"""Finds the hands of a file. Each step is taken once, and gives the next all that it needs.

``sources`` give numbered rows. From the first of them, ``layout`` finds where names stand, and the
columns if there are any. ``tables`` runs down the rest. A row is invalid for the first reason that
these steps find; without columns, only 3 to 6 apply.

1. ``tables``: it stands under a second header.
2. ``rows``: its cells do not line up, or a seat's cell has neither cards nor an empty seat.
3. ``lines``: none of its ``tokens`` is a card.
4. ``groups``: a |, a - or an empty cell may or may not be an empty seat.
5. ``seats`` and ``notation.deals``: it has no board, a wrong count, or a card twice.
   For a wrong count, ``lines`` names a kind that fits or a mistyped card, if it finds one.
6. ``guard``: a word that would be set aside may be cards, or may say that a hand is out.
7. ``rows.doubt_about``: the same is true of a cell in a column of text.

``bulk`` gives the same answers more quickly.
"""
