"""A round's record: all that is needed to check its shuffle and its deal, and nothing else.

It holds no names or dates, since a check could not tell if those had been changed.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from dealer.rules.decks import (
    LOWEST_RANKS,
    MAX_JOKERS,
    MAX_PACKS,
    USUAL_DECK,
    Cards,
    DeckKind,
    TableCard,
    faces_of,
    spell,
)
from dealer.rules.shuffling import (
    EVEN_METHOD,
    LONG_SEED_BYTES,
    METHOD,
    SECOND_METHOD,
    SHORT_SEED_BYTES,
    Seed,
    reshuffled,
    shuffled_deck,
)
from dealer.rules.state import dealt_hands
from tabletop.core.refusals import Refusal

HASH = re.compile("[0-9a-f]{64}")
NOT_A_RECORD = "This is not a round's record"
FIRST_PARTS = ("method", "commitment", "seed", "words", "deck", "players", "cards", "hands")
PARTS = {
    METHOD: FIRST_PARTS,
    SECOND_METHOD: (*FIRST_PARTS, "decks", "jokers", "lowest", "reshuffles"),
    EVEN_METHOD: FIRST_PARTS,
}


@dataclass(frozen=True, slots=True)
class Reshuffle:
    """The cards that went from the pile under the deck, top card first."""

    before: str
    after: str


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
    decks: int = 1
    jokers: int = 0
    lowest: str = "2"
    reshuffles: tuple[Reshuffle, ...] = ()

    @classmethod
    def of(
        cls,
        seed: Seed,
        words: Sequence[str],
        deck: Cards,
        hands: Sequence[Cards],
        kind: DeckKind = USUAL_DECK,
        reshuffles: Sequence[tuple[Cards, Cards]] = (),
        *,
        even: bool = False,
    ) -> Self:
        usual_method = EVEN_METHOD if even else METHOD
        return cls(
            method=usual_method if kind == USUAL_DECK and not reshuffles else SECOND_METHOD,
            commitment=seed.commitment,
            seed=seed.hex,
            words=tuple(words),
            deck=_written(reversed(deck)),
            players=len(hands),
            cards=len(hands[0]) if hands else 0,
            hands=tuple(map(_written, hands)),
            decks=kind.packs,
            jokers=kind.jokers,
            lowest=kind.lowest.letter,
            reshuffles=tuple(
                Reshuffle(_written(reversed(before)), _written(reversed(after)))
                for before, after in reshuffles
            ),
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a record, or raise a Refusal that says why it cannot be read."""
        parts = _read_object(text)
        method = parts.get("method", METHOD)
        if not isinstance(method, str) or method not in PARTS:
            known = " or ".join(PARTS)
            raise Refusal(f'The "method" is not {known}, the only ones that this version knows.')
        names = PARTS[method]
        for name in [*names, *parts]:
            if name not in parts or name not in names:
                problem = "is missing" if name in names else "is not one of its parts"
                raise Refusal(f'{NOT_A_RECORD}: "{name[:40]}" {problem}.')
        record = cls(**{name: _read_part(name, parts[name]) for name in names})
        digits = 2 * (SHORT_SEED_BYTES if record.deck_kind == USUAL_DECK else LONG_SEED_BYTES)
        if not re.fullmatch(f"[0-9a-f]{{{digits}}}", record.seed):
            raise Refusal(f'{NOT_A_RECORD}: "seed" must be {digits} digits from 0-9 and a-f.')
        return record

    def to_json(self) -> str:
        parts = asdict(self)
        names = PARTS.get(self.method, FIRST_PARTS)
        return json.dumps({name: parts[name] for name in names}, indent=2) + "\n"

    @property
    def deck_kind(self) -> DeckKind:
        return DeckKind(self.decks, self.jokers, LOWEST_RANKS[self.lowest])

    def fault(self, commitment: str | None = None) -> str | None:
        """Why the record does not hold, or None if it does.

        ``commitment`` is the one that a player noted before the shuffle.
        """
        seed = Seed.from_hex(self.seed)
        if seed.commitment != self.commitment:
            times = ", taken twice" * seed.is_long
            return f"The commitment is not the SHA-256 of the seed{times}."
        if commitment is not None and commitment.lower() != self.commitment:
            return "The commitment is not the one that was noted beforehand."
        if self.method == SECOND_METHOD and self.deck_kind == USUAL_DECK and not self.reshuffles:
            return f"A round with the usual deck and no reshuffle has the method {METHOD}."
        deck = shuffled_deck(seed, self.words, self.deck_kind, even=self.method == EVEN_METHOD)
        if self.deck != _written(reversed(deck)):
            return "The deck is not the one that the seed and the words give."
        return self._fault_in_deal(deck) or self._fault_in_reshuffles(seed)

    def _fault_in_deal(self, deck: Cards) -> str | None:
        if self.players != len(self.hands):
            return "There is not one hand for each player."
        if not self.players and not self.cards:
            return None
        if not 0 < self.players * self.cards <= len(deck):
            return "The deal does not fit the deck."
        for player, hand in enumerate(dealt_hands(deck, self.players, self.cards)):
            if self.hands[player] != _written(hand):
                return f"The hand of player {player + 1} is not the one that the deck gives."
        return None

    def _fault_in_reshuffles(self, seed: Seed) -> str | None:
        whole_deck = Counter(self.deck.split(" "))
        for number, reshuffle in enumerate(self.reshuffles, start=1):
            before = reshuffle.before.split(" ")[::-1]
            if Counter(before) - whole_deck:
                return f"Reshuffle {number} has a card that the deck does not."
            after = reshuffled(seed, self.words, number, before)
            if reshuffle.after != " ".join(reversed(after)):
                return f"Reshuffle {number} is not the one that the seed and the words give."
        return None


def _written(cards: Iterable[TableCard]) -> str:
    """A record gives faces, as the players saw them."""
    return spell(faces_of(cards))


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
        case "seed":
            fits, kind = _is_text(value), "64 digits from 0-9 and a-f, or 256 for another deck"
        case "commitment":
            fits = _is_text(value) and HASH.fullmatch(value) is not None
            kind = "64 digits from 0-9 and a-f"
        case "players" | "cards":
            fits, kind = type(value) is int, "a whole number"
        case "words" | "hands":
            fits, kind = isinstance(value, list) and all(map(_is_text, value)), "a list of strings"
        case "decks":
            fits, kind = type(value) is int and 1 <= value <= MAX_PACKS, "1 or 2"
        case "jokers":
            fits, kind = type(value) is int and 0 <= value <= MAX_JOKERS, f"0 to {MAX_JOKERS}"
        case "lowest":
            fits = _is_text(value) and value in LOWEST_RANKS
            kind = f"a string, one of {' '.join(LOWEST_RANKS)}"
        case "reshuffles":
            fits = isinstance(value, list) and all(map(_is_reshuffle, value))
            kind = 'a list of objects, each with the strings "before" and "after"'
            value = [Reshuffle(**entry) for entry in value] if fits else value
        case _:
            fits, kind = _is_text(value), "a string"
    if not fits:
        raise Refusal(f'{NOT_A_RECORD}: "{name}" must be {kind}.')
    return tuple(value) if isinstance(value, list) else value


def _is_reshuffle(value: Any) -> bool:
    has_parts = isinstance(value, dict) and set(value) == {"before", "after"}
    return has_parts and all(map(_is_text, value.values()))


def _is_text(value: Any) -> bool:
    # JSON can spell half of a surrogate pair, which has no UTF-8.
    return isinstance(value, str) and not re.search("[\ud800-\udfff]", value)
