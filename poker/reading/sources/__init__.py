"""Sources: each kind of file, as numbered lines of text or rows of cells."""
