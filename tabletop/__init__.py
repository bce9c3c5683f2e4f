"""Settings, the server, and what the three games share."""

__version__ = "1.2.0"
