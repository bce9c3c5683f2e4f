"""Who may do what at a club."""

from tabletop.models import Role

ORGANISER = Role("the organiser", lambda record, visitor: visitor == record.organiser)
"""For a club, and for each of its games."""
