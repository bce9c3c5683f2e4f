"""A round's record: all that is needed to check its shuffle and its deal, and nothing else.

It holds no names or dates, since a check could not tell if those had been changed.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from dealer.rules.decks import FRESH_DECK, Cards, spell
from dealer.rules.shuffling import METHOD, Seed, shuffled_deck
from dealer.rules.state import TableState
from tabletop.core.refusals import Refusal

HASH = re.compile("[0-9a-f]{64}")
NOT_A_RECORD = "This is not a round's record"


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """What a record claims, as it was written. ``fault`` says whether to believe it."""

    method: str
    commitment: str
    seed: str
    words: tuple[str, ...]
    deck: str
    """Top card first."""
    players: int
    cards: int
    """For each player. This and ``players`` are 0 if the round had no deal."""
    hands: tuple[str, ...]

    @classmethod
    def of(cls, seed: Seed, words: Sequence[str], deck: Cards, hands: Sequence[Cards]) -> Self:
        return cls(
            method=METHOD,
            commitment=seed.commitment,
            seed=seed.hex,
            words=tuple(words),
            deck=spell(reversed(deck)),
            players=len(hands),
            cards=len(hands[0]) if hands else 0,
            hands=tuple(map(spell, hands)),
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a record, or raise a Refusal that says why it cannot be read."""
        parts = _read_object(text)
        if parts.get("method", METHOD) != METHOD:
            raise Refusal(f'The "method" is not {METHOD}, the only one that this version knows.')
        names = [field.name for field in fields(cls)]
        for name in [*names, *parts]:
            if name not in parts or name not in names:
                problem = "is missing" if name in names else "is not one of its parts"
                raise Refusal(f'{NOT_A_RECORD}: "{name[:40]}" {problem}.')
        return cls(**{name: _read_part(name, parts[name]) for name in names})

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"

    def fault(self, commitment: str | None = None) -> str | None:
        """Why the record does not hold, or None if it does.

        ``commitment`` is the one that a player noted before the shuffle.
        """
        seed = Seed.from_hex(self.seed)
        if seed.commitment != self.commitment:
            return "The commitment is not the SHA-256 of the seed."
        if commitment is not None and commitment.lower() != self.commitment:
            return "The commitment is not the one that was noted beforehand."
        deck = shuffled_deck(seed, self.words)
        if self.deck != spell(reversed(deck)):
            return "The deck is not the one that the seed and the words give."
        return self._fault_in_deal(deck)

    def _fault_in_deal(self, deck: Cards) -> str | None:
        if self.players != len(self.hands):
            return "There is not one hand for each player."
        if not self.players and not self.cards:
            return None
        if not 0 < self.players * self.cards <= len(FRESH_DECK):
            return "The deal does not fit the deck."
        dealt = TableState.fresh(self.players).shuffle(deck).deal(self.cards)
        for seat, hand in enumerate(self.hands, start=1):
            if hand != spell(dealt.hand(seat)):
                return f"The hand of player {seat} is not the one that the deck gives."
        return None


def _read_object(text: str) -> dict[str, Any]:
    if not text.strip():
        raise Refusal("The file is empty.")
    try:
        parts = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{NOT_A_RECORD}: it is not JSON at {where}. Download it again.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{NOT_A_RECORD}: its JSON is too deep or has a huge number.") from None
    if not isinstance(parts, dict):
        raise Refusal(f"{NOT_A_RECORD}: it is not a JSON object.")
    return parts


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A part given twice could show a reader one value and the check another."""
    parts = dict(pairs)
    if len(parts) < len(pairs):
        raise Refusal(f"{NOT_A_RECORD}: one of its parts is given twice.")
    return parts


def _read_part(name: str, value: Any) -> Any:
    match name:
        case "commitment" | "seed":
            fits = _is_text(value) and HASH.fullmatch(value) is not None
            kind = "64 digits from 0-9 and a-f"
        case "players" | "cards":
            fits, kind = type(value) is int, "a whole number"
        case "words" | "hands":
            fits, kind = isinstance(value, list) and all(map(_is_text, value)), "a list of strings"
        case _:
            fits, kind = _is_text(value), "a string"
    if not fits:
        raise Refusal(f'{NOT_A_RECORD}: "{name}" must be {kind}.')
    return tuple(value) if isinstance(value, list) else value


def _is_text(value: Any) -> bool:
    # JSON can spell half of a surrogate pair, which has no UTF-8.
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)
