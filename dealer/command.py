"""``tabletop deal``: shuffles and deals, or checks a round's record."""

import csv
import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import BinaryIO

from dealer.rules import Dealer, RoundRecord
from dealer.rules.decks import MAX_JOKERS, USUAL_DECK, count_in_words, spell
from dealer.rules.games import USUAL_HAND_SIZE, USUAL_PLAYERS
from dealer.rules.round_record import HASH, NOT_A_RECORD
from dealer.rules.shuffling import EVEN_METHOD
from tabletop.core.escaping import for_terminal
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import reading, tell
from tabletop.core.textfiles import read_blocks

HELP = "Shuffle a deck and deal it, or check the record of a round."
EXAMPLE = "tabletop deal --players 4 --cards 13"

MAX_RECORD_BYTES = 1024 * 1024
DOES_NOT_HOLD = 1
DEAL_OPTIONS = ("players", "cards", "decks", "jokers", "lowest")

Lines = dict[str, str]
"""Each deck or hand that is printed, by its name."""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, metavar="N", help=f"how many players (default: {USUAL_PLAYERS})")
    add("--cards", type=int, metavar="N", help=f"how many each (default: {USUAL_HAND_SIZE})")
    add("--decks", type=int, metavar="1|2", help="how many packs (default: 1)")
    add("--jokers", type=int, metavar="N", help=f"0 to {MAX_JOKERS} jokers (default: 0)")
    add("--lowest", metavar="RANK", help="leave out the ranks below it: 7 gives 32 cards")
    add("--format", choices=list(WRITERS), help="how to print the deal (default: text)")
    add("--show-deck", action="store_true", help="first print the fresh and the shuffled deck")
    add("--verify", metavar="FILE", help="check a round's record; - for standard input")
    add(
        "--commitment",
        type=commitment,
        metavar="HASH",
        help="with --verify, the commitment that you noted before the shuffle",
    )


def commitment(text: str) -> str:
    digits = "".join(text.lower().split())
    if not HASH.fullmatch(digits):
        raise ArgumentTypeError("a commitment is 64 digits from 0-9 and a-f: give all of them")
    return digits


def run(options: Namespace) -> int:
    given = {name: value for name in DEAL_OPTIONS if (value := getattr(options, name)) is not None}
    if options.verify is not None:
        if flags := [
            *given,
            *["show-deck"] * options.show_deck,
            *["format"] * bool(options.format),
        ]:
            raise Refusal(f"--verify deals nothing: leave out --{', --'.join(flags)}.")
        return verify(read_record(options.verify), options.commitment)
    if options.commitment:
        raise Refusal("--commitment goes with --verify FILE.")
    WRITERS[options.format or "text"](deal(Dealer(**given), show_deck=options.show_deck))
    return 0


def deal(dealer: Dealer, *, show_deck: bool) -> Lines:
    decks = {"Fresh deck": spell(reversed(dealer.deck.cards))}
    dealer.shuffle_deck()
    decks["Shuffled deck"] = spell(reversed(dealer.deck.cards))
    dealer.deal_cards()
    hands = {player.name: spell(player.hand) for player in dealer.players}
    return decks | hands if show_deck else hands


def write_text(lines: Lines) -> None:
    for name, cards in lines.items():
        print(f"{name}: {cards}")


def write_csv(lines: Lines) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows([("name", "cards"), *lines.items()])


def write_json(lines: Lines) -> None:
    print(json.dumps([{"name": name, "cards": cards} for name, cards in lines.items()], indent=2))


WRITERS = {"text": write_text, "csv": write_csv, "json": write_json}


def verify(record: RoundRecord, noted: str | None) -> int:
    if fault := record.fault(noted):
        print(f"The record does not hold. {fault}")
        return DOES_NOT_HOLD
    print("The record holds.")
    print(f"Commitment: {record.commitment}")
    for words in record.words:
        print(f"Words: {for_terminal(words)}")
    if record.method == EVEN_METHOD:
        print("Shuffle: even, as for hold'em")
    if record.deck_kind != USUAL_DECK:
        print(f"Deck: {record.deck_kind}")
    dealt = f"{count_in_words(record.players, 'player')}, {count_in_words(record.cards)} each"
    print(f"Deal: {dealt if record.players else 'none'}")
    for number, reshuffle in enumerate(record.reshuffles, start=1):
        print(f"Reshuffle {number}: {count_in_words(len(reshuffle.before.split()))}")
    if noted is None:
        tell("To prove that the seed was fixed in advance, give the --commitment that you noted.")
    return 0


def read_record(name: str) -> RoundRecord:
    with reading(name) as stream:
        return RoundRecord.from_json(_read_text(stream))


def _read_text(stream: BinaryIO) -> str:
    text = b""
    for block in read_blocks(stream, longest_line=MAX_RECORD_BYTES):
        text += block
        if len(text) > MAX_RECORD_BYTES:
            raise Refusal(f"{NOT_A_RECORD}: it has more than {MAX_RECORD_BYTES:,} bytes.")
    return text.decode()
