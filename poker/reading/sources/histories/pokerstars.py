"""PokerStars histories, in English. The bets are not read.

A hand gives its cards twice, as they are played and in its summary. The two must agree.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from poker.reading.sources.histories import played
from poker.reading.sources.histories.played import LONGEST_HAND, OTHER_GAME, Player, Unscored
from poker.reading.sources.histories.sites import POKERSTARS_HEADER, POKERSTARS_LINE
from poker.rules.kinds import InvalidHand, Kind
from poker.rules.notation.deals import Deal
from poker.rules.variants import HAND_SIZE

HEADER = re.compile(POKERSTARS_HEADER)
FROM_A_HAND = re.compile(POKERSTARS_LINE)
SUMMARY = "*** SUMMARY ***"
CHAT = ' said, "'
SEAT = re.compile(r"Seat (\d{1,2}): (.+) \([^()]{1,30} in [Cc]hips[^()]*\).*")
SUMMARY_SEAT = re.compile(r"Seat (\d{1,2}): (.*)")
RIVER = re.compile(r"\*\*\* (?:[A-Z]+ )?RIVER \*\*\*(.*)")
BOARD = re.compile(r"(?:[A-Z]+ )?Board(.*)")
THREE_CARDS = re.compile(r"\b(?:(?:10|[2-9TJQKA])[CDHS♠-♧][ ,]*){3}", re.IGNORECASE)
SHOWS = re.compile(r"shows \[([^]]*)\].*")
# What a summary says of a player, after their name and any "(button)" or "(big blind)".
ENDING = re.compile(
    r"(?:\([a-z ]+\) )*(?:(?P<folded>folded\b.*)|collected\b.*|mucked"
    r"|(?:showed|mucked) \[(?P<cards>[^]]*)\].*)"
)
# A summary says that a player won or lost once for each board.
TAKINGS = re.compile(r"(?:won|collected) \(([^()]*)\)|and lost")
# The game is named in the part of the header that has its betting limit, after any buy-in.
PARTS = re.compile(r": |, | - |[()]")
LIMIT = re.compile(r"(?i)\b(?:No |Pot |Fixed )?Limit\b")
FLOP_GAME = re.compile(
    r"(?i)(?:(?:6\+|short.deck|\d card|split|swap|showtime) )?(?:hold['’]?em|omaha).*"
)
MONEY = re.compile(r"[$€£¥₹].*|[\d.,]+\+[\d.,+]+|[A-Z]{3}|\d+(?:FPP|SC)|Freeroll")
LONGEST_HEADER = 300
KINDS = {"hold'em": Kind.HOLDEM, "hold’em": Kind.HOLDEM, "holdem": Kind.HOLDEM, "omaha": Kind.OMAHA}


def split_hands(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A hand runs from its header to the end of its summary.

    Text between hands is passed over, unless it has cards or is from a hand that has lost its
    header.
    """
    first, hand, in_summary = 0, "", False
    for number, line in _with_headers_apart(lines):
        starts_a_hand = HEADER.match(line)
        if hand and (starts_a_hand or (in_summary and _cannot_be_in_a_summary(line))):
            yield first, hand
            hand = ""
        if not hand and (starts_a_hand or FROM_A_HAND.match(line) or THREE_CARDS.search(line)):
            first, hand, in_summary = number, f"{line}\n", False
        elif hand and len(hand) <= LONGEST_HAND:
            hand += f"{line}\n"
        in_summary = in_summary or line == SUMMARY
    if hand:
        yield first, hand


def read_hand(text: str) -> list[Deal]:
    lines = text.split("\n")
    if not (header := HEADER.match(text)):
        raise InvalidHand('its first line, which starts "PokerStars Hand #", is missing')
    kind, number = _kind(lines[0]), header[0].partition("#")[2]
    if SUMMARY not in lines:
        raise InvalidHand("it ends before its summary")
    play, summary = lines[: lines.index(SUMMARY)], lines[lines.index(SUMMARY) :]
    return played.showdowns(kind, number, _boards(play, summary), list(_players(play, summary)))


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


def _kind(header: str) -> Kind:
    # A home game's club has a name of its own, in braces.
    parts = PARTS.split(header[:LONGEST_HEADER].rpartition("}")[2])
    sides = LIMIT.split(next(filter(LIMIT.search, parts), ""))
    name = next((found[0] for found in map(FLOP_GAME.search, sides) if found), sides[0])
    game = " ".join(word for word in name.split() if not MONEY.fullmatch(word))
    if not game:
        raise InvalidHand("its first line names no game")
    if game.lower() not in KINDS:
        raise Unscored(OTHER_GAME.format(game))
    return KINDS[game.lower()]


def _boards(play: list[str], summary: list[str]) -> list[bytes]:
    rivers = [_cards(river[1]) for river in map(RIVER.fullmatch, play) if river]
    boards = [_cards(board[1]) for board in map(BOARD.fullmatch, summary) if board]
    whole = [board for board in boards if len(board) >= HAND_SIZE]
    if rivers != whole or any(len(board) > HAND_SIZE for board in whole):
        raise InvalidHand("its summary does not give the board that was dealt")
    return rivers or [b""]  # The hands are checked even where the play stopped early.


def _players(play: list[str], summary: list[str]) -> Iterator[Player]:
    """Those who were in the hand at its end, in the order of their seats."""
    seats = [(seat[1], seat[2]) for seat in map(SEAT.fullmatch, play) if seat]
    if len(dict(seats)) < len(seats):
        raise InvalidHand("it has two players in one seat")
    endings = {told[1]: told[2] for told in map(SUMMARY_SEAT.fullmatch, summary) if told}
    actions = defaultdict(list)
    for line in play:
        name, _, action = line.rpartition(": ")  # A name may have a colon, but no action does.
        if action.startswith(("folds", "mucks", "shows")):
            actions[name].append(action)

    for seat, name in seats:
        told = endings.pop(seat, "")
        has_folded = any(action.startswith("folds") for action in actions[name])
        ending = ENDING.fullmatch(told, len(name) + 1) if told.startswith(f"{name} ") else None
        if ending and not (has_folded or ending["folded"]):
            yield _player(name, actions[name], ending)
        elif not ending and ("[" in told.removeprefix(name) or (actions[name] and not has_folded)):
            raise InvalidHand(f"its summary does not say what became of {name}")
    for seat, told in endings.items():
        if "[" in told:
            raise InvalidHand(f"its summary gives cards to seat {seat}, where nobody sat")


def _player(name: str, actions: list[str], ending: re.Match[str]) -> Player:
    # Someone who cashed out is told what they would have won.
    collected = [] if "not awarded" in ending[0] else TAKINGS.findall(ending[0])
    player = Player(name, _cards(ending["cards"] or ""), "mucked" in ending[0], collected)
    for action in actions:
        if shows := SHOWS.fullmatch(action):
            player.see(_cards(shows[1]))
        elif action.startswith("shows"):
            raise InvalidHand(f"the cards that {name} shows cannot be read")
    return player


def _cards(text: str) -> bytes:
    return played.read_cards(text.replace("[", " ").replace("]", " ").split())
