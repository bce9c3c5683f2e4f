"""Poker Hand History (PHH) files: TOML, with one hand, or with a table such as ``[1]`` for each."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import product
from typing import Any

from poker.reading.sources.histories import played
from poker.reading.sources.histories.played import LONGEST_HAND, OTHER_GAME, Player, Unscored
from poker.reading.sources.histories.sites import PHH_VARIANT
from poker.rules.codes import CARDS, cards_of
from poker.rules.hands import Hand
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.variants import HAND_SIZE

VARIANT = re.compile(rf"\s*{PHH_VARIANT}")
# A table's name may start with an underscore only if it is a user's own field of a hand.
HEADING = re.compile(r"""\s*\[\s*(?!_)(?:[\w-]+|"[^" ]*"|'[^' ]*')\s*\]\s*(?:#.*)?""")
# tomllib's memory grows with the square of the parts in a dotted key.
DEEP_KEY = re.compile(r"""[\s\[]*+(?:(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+\.\s*+){16}""")
# Strings and comments. Group 2 is the quotes of a long string that goes on past its line.
STRINGS = re.compile(r"""("{3}|'{3}).*?\1|("{3}|'{3})|"(?:[^"\\]|\\.)*+"?|'[^']*+'?|#.*""")
BLANK_OR_COMMENT = re.compile(r"$|\s*#")
PLAYER = re.compile(r"p[1-9][0-9]?")
ONE_CARD = re.compile("10.?|..?")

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


def split_hands(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A hand starts at its heading or, where single files were joined, at its ``variant``."""
    first, hand, has_variant, open_quotes = 0, "", False, ""
    for number, raw in lines:
        line = raw.rstrip()
        starts_a_hand = HEADING.fullmatch(line) or (has_variant and VARIANT.match(line))
        # A string that is never closed costs only as much as the longest hand.
        if hand and starts_a_hand and (not open_quotes or len(hand) > LONGEST_HAND):
            yield first, hand
            hand, has_variant, open_quotes = "", False, ""
        if line.startswith("```") or (not hand and BLANK_OR_COMMENT.match(line)):
            continue
        first = first if hand else number
        if len(hand) <= LONGEST_HAND:
            hand += f"{line}\n"
        has_variant = has_variant or bool(not open_quotes and VARIANT.match(line))
        if '"""' in line or "'''" in line:
            open_quotes = next((m[2] for m in STRINGS.finditer(open_quotes + line) if m[2]), "")
    if hand:
        yield first, hand


def read_hand(text: str) -> list[Deal]:
    fields = _load(text.rstrip())
    variant = _field(fields, "variant", str)
    if not variant:
        raise InvalidHand("it names no variant")
    if variant not in KINDS:
        raise Unscored(OTHER_GAME.format(OTHER_GAMES.get(variant, f'the variant "{variant:.40}"')))
    if "actions" not in fields:
        raise InvalidHand("it has no actions")
    boards, players = _play(_strings(fields, "actions"))
    _hide_mucked_winners(list(players.values()), boards, KINDS[variant])

    names = dict(enumerate(_strings(fields, "players"), start=1))
    winnings = dict(enumerate(_field(fields, "winnings", list) or [], start=1))
    symbol = _field(fields, "currency_symbol", str)
    for seat, player in players.items():
        player.name = names.get(seat, "").strip() or f"Player {seat}"
        if (won := winnings.get(seat)) and isinstance(won, int | Decimal):
            # The file gives one sum for all the boards, so it is told at the last.
            earlier = [""] * (len(boards) - 1)
            player.collected = [*earlier, f"{symbol}{won}{' in all' if earlier else ''}"]
    number = str(_field(fields, "hand", int | str))
    return played.showdowns(KINDS[variant], number, boards, list(players.values()))


def _play(actions: list[str]) -> tuple[list[bytes], dict[int, Player]]:
    """The boards, and by seat those who did not fold."""
    players: dict[int, Player] = defaultdict(Player)
    dealt: list[str] = []
    folded, dealt_at_last_bet, anyone_showed = set(), 0, False
    for words in filter(None, (action.partition("#")[0].split() for action in actions)):
        match words:
            case ["d", "db", cards]:
                dealt += ONE_CARD.findall(cards)
            case ["d", "dh", who, cards]:
                players[_seat(who)].see(_known(ONE_CARD.findall(cards)))
            case [who, "sm", cards]:
                # A dash stands for the cards that were dealt.
                players[_seat(who)].see(b"" if cards == "-" else _known(ONE_CARD.findall(cards)))
                anyone_showed |= "?" not in cards
            case [who, "sm"]:
                players[_seat(who)].has_mucked = True
            case [who, "f"]:
                folded.add(_seat(who))
            case [_, "cc"] | [_, "cbr", _]:
                dealt_at_last_bet = len(dealt)
            case _:
                raise InvalidHand(f'"{" ".join(words):.40}" is not an action of this game')

    seats = sorted(players.keys() - folded)
    if not anyone_showed:  # Cards that were only dealt count once anyone shows.
        players = {seat: Player(has_mucked=players[seat].has_mucked) for seat in seats}
    elif len(dealt) < HAND_SIZE and sum(not players[seat].has_mucked for seat in seats) > 1:
        raise Unscored("stopped before the river, with cards shown.")
    return _boards(dealt, dealt_at_last_bet), {seat: players[seat] for seat in seats}


def _boards(dealt: list[str], shared: int) -> list[bytes]:
    """A hand that is run twice deals again the cards that came after the betting."""
    known = _known(dealt)  # No card is in two runs.
    if len(dealt) <= HAND_SIZE:
        return [known]
    length = HAND_SIZE - shared
    if length <= 0 or len(dealt) > len(CARDS) or (len(dealt) - shared) % length:
        raise InvalidHand("it deals too many cards to the board")
    starts = range(shared, len(dealt), length)
    return [_known(dealt[:shared] + dealt[start : start + length]) for start in starts]


def _hide_mucked_winners(players: list[Player], boards: list[bytes], kind: Kind) -> None:
    """A mucked hand gives up the pot, so it is listed only where it loses anyway."""
    rivals = [player for player in players if not player.has_mucked]
    for player, board in product(players, boards):
        own = player.has_mucked and _strength(player, board, kind)
        if own and all(own >= _strength(rival, board, kind) for rival in rivals):
            player.cards = b""


def _strength(player: Player, board: bytes, kind: Kind) -> int:
    try:
        return Hand.on_board(cards_of(player.cards), cards_of(board), kind).strength
    except InvalidHand:
        return 0


def _load(text: str) -> dict[str, Any]:
    first, _, rest = text.partition("\n")
    if any(map(DEEP_KEY.match, text.split("\n"))):
        raise InvalidHand("it has a key of too many parts")
    try:
        return tomllib.loads(rest if HEADING.fullmatch(first) else text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        # The position that tomllib adds counts from the hand, and not from the file's start.
        fault = str(error).partition(" (at ")[0]
        raise InvalidHand(f"it is not valid TOML ({fault:.40})") from None


def _field(fields: dict[str, Any], name: str, expected: Any) -> Any:
    """A field that is missing, or is of another type, is empty."""
    return fields[name] if isinstance(fields.get(name), expected) else ""


def _strings(fields: dict[str, Any], name: str) -> list[str]:
    values = fields.get(name, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InvalidHand(f"its {name} are not a list of text")
    return values


def _seat(player: str) -> int:
    if not PLAYER.fullmatch(player):
        raise InvalidHand(f'"{player:.40}" is not a player, such as p1')
    return int(player[1:])


def _known(cards: list[str]) -> bytes:
    return played.read_cards([card for card in cards if "?" not in card])
