"""Finds the hands of a file. Each step is taken once, and gives the next all that it needs.

``sources`` give numbered rows. ``tokens`` turns each cell into cards, words and marks. ``layout``
gives each column a role, from the file's first rows, and ``rows`` picks out the cells with cards.
``groups`` finds the hands among their tokens, and ``lines`` checks them. Whatever is left over
must pass the ``guard``. ``tables`` runs these steps down a file, and ``bulk`` learns from them.
"""
