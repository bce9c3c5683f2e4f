"""What needs no Django: cards, refusals, tokens, text in and out, and the terminal."""
