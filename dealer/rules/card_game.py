"""A refereed game to use from Python."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, Self

from dealer.rules.computer import Level, choose
from dealer.rules.decks import faces_of
from dealer.rules.next_shuffle import NextShuffle
from dealer.rules.referees import REFEREES, Referee
from dealer.rules.shuffling import LONG_SEED_BYTES, Seed
from tabletop.core.cards import Face
from tabletop.core.refusals import Refusal


@dataclass(frozen=True, slots=True)
class CardGame:
    """It is immutable: ``after`` and ``next_round`` give a new one. Seats count from 1."""

    _referee: Referee[Any]
    _seed: str

    @classmethod
    def start(
        cls, name: str, players: int | None = None, seed: int | None = None, **options: Any
    ) -> Self:
        """Deal the first round, by default to as few players as the game allows."""
        if name not in REFEREES:
            raise Refusal(f"There is no such game. Choose one of {', '.join(REFEREES)}.")
        rules = REFEREES[name]
        referee = rules.new(rules.game.min_seats if players is None else players, **options)
        return cls(referee, Seed.random().hex if seed is None else str(seed)).next_round()

    def next_round(self) -> Self:
        source = f"{self._seed} {self._referee.round_number + 1}".encode()
        shuffle = NextShuffle(Seed(hashlib.shake_256(source).digest(LONG_SEED_BYTES)))
        return replace(self, _referee=self._referee.next_round(shuffle))

    def after(self, seat: int, action: str) -> Self:
        """Raises Refusal, with the rule, for an action that is not allowed."""
        return replace(self, _referee=self._referee.after(seat, action))

    def actions(self, seat: int) -> tuple[str, ...]:
        return self._referee.actions(seat)

    def suggest(self, seat: int) -> str:
        """What the computer would do, knowing only what that seat has seen."""
        return choose(self._referee.view(seat), Level.HARD)

    def hand(self, seat: int) -> tuple[Face, ...]:
        return tuple(faces_of(self._referee.hand(seat)))

    @property
    def face_up(self) -> tuple[Face, ...]:
        """The trick, the pile, the turned card or the board, with the latest card last."""
        return tuple(faces_of(self._referee.face_up))

    @property
    def to_act(self) -> tuple[int, ...]:
        return self._referee.to_act

    @property
    def round_is_over(self) -> bool:
        return self._referee.round_is_over

    @property
    def scores(self) -> dict[int, int]:
        return self._referee.scores

    @property
    def winners(self) -> tuple[int, ...]:
        return self._referee.winners

    def __repr__(self) -> str:
        return f"<CardGame {self._referee.game.key}, round {self._referee.round_number}>"
