"""One file that holds a whole database, and loads into SQLite or PostgreSQL alike."""
