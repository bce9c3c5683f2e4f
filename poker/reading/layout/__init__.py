"""A layout says what each column of a file is for. It is settled once, at the top."""
