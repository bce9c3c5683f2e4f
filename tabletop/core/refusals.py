"""The one kind of error that is meant for people to read."""


class Refusal(Exception):
    """Something cannot be done, and nothing has changed. The message says why."""
