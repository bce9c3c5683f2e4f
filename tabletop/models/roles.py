"""Who may use a route. An app defines the roles that only it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tabletop.core.tokens import Visitor


@dataclass(frozen=True)
class Role:
    name: str
    is_held: Callable[[Any, Visitor], bool]
    """Whether a visitor has this role at a record."""

    @property
    def refusal(self) -> str:
        return f"Only {self.name} can do that."


ANYONE = Role("anyone", lambda record, visitor: True)
LINK_HOLDER = Role("someone with the link", lambda record, visitor: True)
OWNER = Role("the browser that made this", lambda record, visitor: visitor == record.owner)
PLAYER = Role("a player", lambda room, visitor: bool(room.seats_of(visitor)))
