"""The admin site, and the read-only base classes of each game's admin."""
