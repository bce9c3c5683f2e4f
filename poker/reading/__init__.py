"""How the hands of a file are found."""
