"""Finds the hands of a file. Each step is taken once, and gives the next all that it needs.

``sources`` give numbered rows, and ``layout`` gives each column a role from the first of them.
``tables`` runs down the rest. A row is invalid for the first reason that these steps find:

1. ``tables``: it stands under a second header.
2. ``rows``: its cells do not line up, or a seat's cell has neither cards nor an empty seat.
3. ``groups``: among its ``tokens``, a mark may or may not be an empty seat.
4. ``seats`` and ``notation.deals``: it has no board, a wrong count, or a card twice.
5. ``guard``: a word that would be set aside may be cards, or may say that a hand is out.
6. ``rows.doubt_about``: the same is true of a cell in a column of text.

``lines`` takes steps 3 to 5. ``bulk`` gives the same answers more quickly.
"""
