"""PokerStars histories, in English. The bets are not read.

A hand gives its cards twice, as they are played and in its summary. The two must agree.
"""

import re
from collections.abc import Iterable, Iterator

from poker.reading.sources.histories import played
from poker.reading.sources.histories.played import DamagedHand, HandText, OtherGame, Player
from poker.reading.sources.histories.sites import POKERSTARS_HEADER, POKERSTARS_LINE
from poker.rules.kinds import Kind
from poker.rules.notation.deals import Deal
from tabletop.core.escaping import for_terminal

HEADER = re.compile(POKERSTARS_HEADER)
FROM_A_HAND = re.compile(POKERSTARS_LINE)
SUMMARY = "*** SUMMARY ***"
CHAT = ' said, "'
SEAT = re.compile(r"Seat (\d{1,2}): (.+) \([^()]{1,30} in [Cc]hips[^()]*\).*")
SUMMARY_SEAT = re.compile(r"Seat (\d{1,2}): (.*)")
RIVER = re.compile(r"\*\*\* (?:[A-Z]+ )?RIVER \*\*\*(.*)")
BOARD = re.compile(r"(?:[A-Z]+ )?Board(.*)")
CARDS_ACTION = re.compile(r": (?:shows|mucks|folds)")
THREE_CARDS = re.compile(r"\b(?:(?:10|[2-9TJQKA])[CDHS♠-♧][ ,]*){3}", re.IGNORECASE)
SHOWS_OR_MUCKS = re.compile("shows|mucks")
SHOWS = re.compile(r"shows \[([^]]*)\].*")
# What a summary says of a player, after their name and any "(button)" or "(big blind)".
ENDING = re.compile(
    r"(?:\([a-z ]+\) )*(?:(?P<folded>folded\b.*)|collected\b.*|mucked"
    r"|(?:showed|mucked) \[(?P<cards>[^]]*)\].*)"
)
# A summary says that a player won or lost once for each board.
TAKINGS = re.compile(r"(?:won|collected) \(([^()]*)\)|and lost")
NUMBER = re.compile(r"#(\d+)")
# The game is named in the part of the header that has its betting limit, after any buy-in.
PARTS = re.compile(r": |, | - |[()]")
LIMIT = re.compile(r"(?i)\b(?:No |Pot |Fixed )?Limit\b")
FLOP_GAME = re.compile(
    r"(?i)(?:(?:6\+|short.deck|\d card|split|swap|showtime) )?(?:hold['’]?em|omaha).*"
)
MONEY = re.compile(r"[$€£¥₹].*|[\d.,]+\+[\d.,+]+|[A-Z]{3}|\d+(?:FPP|SC)|Freeroll")
LONGEST_HEADER = 300
KINDS = {"hold'em": Kind.HOLDEM, "hold’em": Kind.HOLDEM, "holdem": Kind.HOLDEM, "omaha": Kind.OMAHA}


def split_hands(lines: Iterable[tuple[int, str]]) -> Iterator[HandText]:
    """A hand runs from its header to the end of its summary.

    Text between hands is passed over, unless it has cards or is from a hand that has lost its
    header.
    """
    hand, in_summary = None, False
    for number, line in _with_headers_apart(lines):
        starts_a_hand = HEADER.match(line)
        if hand and (starts_a_hand or (in_summary and _cannot_be_in_a_summary(line))):
            yield hand
            hand = None
        if hand is None and (starts_a_hand or FROM_A_HAND.match(line) or THREE_CARDS.search(line)):
            hand, in_summary = HandText(number), False
        if hand:
            hand.add(line)
            in_summary = in_summary or line == SUMMARY
    if hand:
        yield hand


def read_hand(lines: list[str]) -> list[Deal]:
    game = _game(lines[0])
    if not (kind := KINDS.get(game.lower())):
        raise OtherGame(game)
    if SUMMARY not in lines:
        raise DamagedHand("it ends before its summary")
    play, summary = lines[: lines.index(SUMMARY)], lines[lines.index(SUMMARY) :]
    number = NUMBER.findall(lines[0])[0]
    return played.showdowns(kind, number, _boards(play, summary), _players(play, summary))


def _with_headers_apart(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Where files were joined, a header may start within one."""
    for number, line in lines:
        header = HEADER.search(line)
        cut = header.start() if header and CHAT not in line[: header.start()] else 0
        for part in line[:cut], line[cut:]:
            if part := part.replace("\u00a0", " ").strip():
                yield number, part


def _cannot_be_in_a_summary(line: str) -> bool:
    if SUMMARY_SEAT.match(line):
        return bool(SEAT.fullmatch(line))
    return bool(FROM_A_HAND.match(line) or (THREE_CARDS.search(line) and not BOARD.match(line)))


def _game(header: str) -> str:
    if not HEADER.match(header):
        raise DamagedHand('its first line, which starts "PokerStars Hand #", is missing')
    # A home game's club has a name of its own, in braces.
    parts = PARTS.split(header[:LONGEST_HEADER].rpartition("}")[2])
    sides = LIMIT.split(next(filter(LIMIT.search, parts), ""))
    name = next((found[0] for found in map(FLOP_GAME.search, sides) if found), sides[0])
    if not (game := " ".join(word for word in name.split() if not MONEY.fullmatch(word))):
        raise DamagedHand("its first line names no game")
    return for_terminal(game)


def _boards(play: list[str], summary: list[str]) -> list[bytes]:
    rivers = [_cards(river[1]) for river in map(RIVER.fullmatch, play) if river]
    boards = [_cards(board[1]) for board in map(BOARD.fullmatch, summary) if board]
    if rivers != [board for board in boards if len(board) >= 5]:
        raise DamagedHand("its summary does not give the board that was dealt")
    return rivers


def _players(play: list[str], summary: list[str]) -> list[Player]:
    """Those who were in the hand at its end, in the order of their seats."""
    seats = [(seat[1], seat[2]) for seat in map(SEAT.fullmatch, play) if seat]
    if len(names := dict(seats)) < len(seats):
        raise DamagedHand("it has two players in one seat")
    endings = {told[1]: told[2] for told in map(SUMMARY_SEAT.fullmatch, summary) if told}
    for seat, ending in endings.items():
        if seat not in names and "[" in ending:
            raise DamagedHand(f"its summary gives cards to seat {seat}, where nobody sat")

    players, actions = [], _actions(play, names.values())
    for seat, name in names.items():
        told = endings.get(seat, "")
        ending = ENDING.fullmatch(told.removeprefix(f"{name} ")) if told.startswith(name) else None
        if ending:
            players += _unless_folded(name, actions[name], ending)
        elif "[" in told.removeprefix(name) or any(map(SHOWS_OR_MUCKS.match, actions[name])):
            raise DamagedHand(f"its summary does not say what became of {name}")
    return players


def _actions(play: list[str], names: Iterable[str]) -> dict[str, list[str]]:
    """What each player did with their cards.

    One name may start with another and a colon, so a line goes to the longest name that fits.
    """
    actions: dict[str, list[str]] = {name: [] for name in sorted(names, key=len, reverse=True)}
    for line in filter(CARDS_ACTION.search, play):
        if name := next((name for name in actions if line.startswith(f"{name}: ")), None):
            actions[name].append(line.removeprefix(f"{name}: "))
    return actions


def _unless_folded(name: str, actions: list[str], ending: re.Match[str]) -> list[Player]:
    if ending["folded"] or any(action.startswith("folds") for action in actions):
        return []
    shown = [SHOWS.fullmatch(action) for action in actions if action.startswith("shows")]
    if not all(shown):
        raise DamagedHand(f"the cards that {name} shows cannot be read")
    sightings = [ending["cards"] or "", *(shows[1] for shows in shown if shows)]
    cards = played.merged(*map(_cards, sightings))
    # Someone who cashed out is told what they would have won.
    collected = [] if "not awarded" in ending[0] else TAKINGS.findall(ending[0])
    return [Player(name, cards, "mucked" in ending[0], collected)]


def _cards(text: str) -> bytes:
    return played.read_cards(text.replace("[", " ").replace("]", " ").split())
