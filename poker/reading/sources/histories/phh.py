"""Poker Hand History (PHH) files: TOML, with one hand, or with a table such as ``[1]`` for each."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from poker.reading.sources.histories import played
from poker.reading.sources.histories.played import DamagedHand, HandText, OtherGame, Player
from poker.reading.sources.histories.sites import PHH_VARIANT
from poker.rules.codes import cards_of
from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.variants import HAND_SIZE
from tabletop.core.escaping import for_terminal

VARIANT = re.compile(rf"\s*{PHH_VARIANT}")
# A table's name may start with an underscore only if it is a user's own field of a hand.
HAND_HEADING = re.compile(r"""\s*\[\s*(?!_)(?:[\w-]+|"[^" ]*"|'[^' ]*')\s*\]\s*(?:#.*)?""")
# tomllib's memory grows with the square of the parts in a dotted key.
DEEP_KEY = re.compile(r"""[\s\[]*+(?:(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+\.\s*+){16}""")
# Strings and comments. Group 2 is the quotes of a long string that goes on past its line.
STRINGS = re.compile(r"""("{3}|'{3}).*?\1|("{3}|'{3})|"(?:[^"\\]|\\.)*+"?|'[^']*+'?|#.*""")
PLAYER = re.compile(r"p([1-9][0-9]?)")
LONGEST_QUOTE = 40
UNKNOWN = "?"

KINDS = {"FT": Kind.HOLDEM, "NT": Kind.HOLDEM, "PO": Kind.OMAHA}
OTHER_GAMES = {
    "NS": "short-deck hold'em",
    "FO/8": "Omaha Hi/Lo",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud Hi/Lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}


def split_hands(lines: Iterable[tuple[int, str]]) -> Iterator[HandText]:
    """A hand starts at its heading or, where single files were joined, at its ``variant``."""
    hand, has_variant, open_quotes = None, False, ""
    for number, raw in lines:
        line = raw.rstrip()
        starts_a_hand = HAND_HEADING.fullmatch(line) or (has_variant and VARIANT.match(line))
        # A string that is never closed costs only as much as the longest hand.
        if hand and starts_a_hand and (not open_quotes or hand.size > played.MAX_HAND_CHARACTERS):
            yield hand
            hand = None
        if hand is None and line and not line.lstrip().startswith(("#", "```")):
            hand, has_variant, open_quotes = HandText(number), False, ""
        if hand and not line.startswith("```"):
            hand.add(line)
            has_variant = has_variant or bool(not open_quotes and VARIANT.match(line))
            open_quotes = next((m[2] for m in STRINGS.finditer(open_quotes + line) if m[2]), "")
    if hand:
        yield hand


def read_hand(lines: list[str]) -> list[Deal]:
    fields = _load(lines[1:] if HAND_HEADING.fullmatch(lines[0]) else lines)
    variant = fields.get("variant")
    if not isinstance(variant, str):
        raise DamagedHand("it names no variant")
    if variant not in KINDS:
        raise OtherGame(OTHER_GAMES.get(variant, f"the variant {_quoted(variant)}"))
    if "actions" not in fields:
        raise DamagedHand("it has no actions")
    play = _Play(KINDS[variant])
    for action in _strings(fields, "actions"):
        play.follow(action)
    number, boards = fields.get("hand"), play.boards()
    players = play.players(_strings(fields, "players"), _winnings(fields, len(boards)))
    number = str(number) if isinstance(number, int | str) else ""
    return played.showdowns(play.kind, number, boards, players)


class _Play:
    """Follows a hand's actions, and keeps what they tell of the cards."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self._cards: dict[int, bytes] = defaultdict(bytes)
        self._folded: set[int] = set()
        self._mucked: set[int] = set()
        self._anyone_showed = False
        self._board: list[str] = []
        self._board_size_at_last_bet = 0

    def follow(self, action: str) -> None:
        match action.partition("#")[0].split():
            case []:
                pass
            case ["d", "db", cards]:
                self._board += _split(cards)
            case ["d", "dh", player, cards]:
                self._see(player, cards)
            case [player, "sm", cards]:
                # A dash stands for the cards that were dealt.
                self._see(player, "" if cards == "-" else cards)
                self._anyone_showed |= UNKNOWN not in cards
            case [player, "sm"]:
                self._see(player, "")
                self._mucked.add(_number(player))
            case [player, "f"]:
                self._folded.add(_number(player))
            case [_, "cc"] | [_, "cbr", _]:
                self._board_size_at_last_bet = len(self._board)
            case _:
                raise DamagedHand(f"{_quoted(action)} is not an action of this game")

    def boards(self) -> list[bytes]:
        """A hand that is run twice deals again the cards that came after the betting."""
        if self._anyone_showed and len(self._contenders()) > 1 and len(self._board) < HAND_SIZE:
            raise played.Unscored("{hands} stopped before the river, with cards shown.")
        dealt = _known_cards(self._board)  # No card is in two runs.
        if len(self._board) <= HAND_SIZE:
            return [dealt]
        shared = self._board[: self._board_size_at_last_bet]
        later, length = self._board[len(shared) :], HAND_SIZE - len(shared)
        if length <= 0 or len(later) % length:
            raise DamagedHand("it deals too many cards to the board")
        starts = range(0, len(later), length)
        return [_known_cards(shared + later[start : start + length]) for start in starts]

    def players(self, names: list[str], winnings: dict[int, list[str]]) -> list[Player]:
        """Those who did not fold. Cards that were only dealt count once anyone shows."""
        named = dict(enumerate(names, start=1))
        return [
            Player(
                named.get(number, "").strip() or f"Player {number}",
                cards if self._anyone_showed and not self._gave_up_a_winner(number) else b"",
                number in self._mucked,
                winnings.get(number, []),
            )
            for number, cards in sorted(self._cards.items())
            if number not in self._folded
        ]

    def _contenders(self) -> set[int]:
        return self._cards.keys() - self._folded - self._mucked

    def _gave_up_a_winner(self, player: int) -> bool:
        """A mucked hand gives up the pot, so it is listed only where it loses anyway."""
        return player in self._mucked and any(
            (own := self._strength(player, board))
            and all(own >= self._strength(rival, board) for rival in self._contenders())
            for board in self.boards()
        )

    def _strength(self, player: int, board: bytes) -> int:
        try:
            return Hand.on_board(cards_of(self._cards[player]), cards_of(board), self.kind).strength
        except InvalidHand:
            return 0

    def _see(self, player: str, cards: str) -> None:
        number = _number(player)
        self._cards[number] = played.merged(self._cards[number], _known_cards(_split(cards)))


def _load(lines: list[str]) -> dict[str, Any]:
    if any(map(DEEP_KEY.match, lines)):
        raise DamagedHand("it has a key of too many parts")
    try:
        return tomllib.loads("\n".join(lines), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        # The position that tomllib adds counts from the hand, and not from the file's start.
        fault = str(error).partition(" (at ")[0][:LONGEST_QUOTE]
        raise DamagedHand(f"it is not valid TOML ({fault})") from None


def _winnings(fields: dict[str, Any], runs: int) -> dict[int, list[str]]:
    """By player, if the file states them. It gives one sum for all the boards, told at the last."""
    amounts, symbol = fields.get("winnings"), fields.get("currency_symbol")
    symbol, in_all = symbol if isinstance(symbol, str) else "", " in all" if runs > 1 else ""
    return {
        number: [""] * (runs - 1) + [f"{symbol}{amount}{in_all}"]
        for number, amount in enumerate(amounts if isinstance(amounts, list) else [], start=1)
        if isinstance(amount, int | Decimal) and amount
    }


def _strings(fields: dict[str, Any], name: str) -> list[str]:
    values = fields.get(name, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise DamagedHand(f"its {name} are not a list of text")
    return values


def _number(player: str) -> int:
    if not (match := PLAYER.fullmatch(player)):
        raise DamagedHand(f"{_quoted(player)} is not a player, such as p1")
    return int(match[1])


def _split(cards: str) -> list[str]:
    return re.findall("10.?|..?", cards)


def _known_cards(cards: list[str]) -> bytes:
    return played.read_cards([card for card in cards if UNKNOWN not in card])


def _quoted(text: str) -> str:
    return f'"{for_terminal(text[:LONGEST_QUOTE])}"'
