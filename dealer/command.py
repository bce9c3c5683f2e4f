"""``tabletop deal``: shuffles and deals, or checks a round's record."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import BinaryIO

from dealer.rules import Dealer, RoundRecord
from dealer.rules.decks import count_in_words, spell
from dealer.rules.round_record import HASH, NOT_A_RECORD
from dealer.rules.state import USUAL_HAND_SIZE, USUAL_PLAYERS
from tabletop.core.escaping import for_terminal
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import reading, tell
from tabletop.core.textfiles import read_blocks

HELP = "Shuffle a deck and deal it, or check the record of a round."
EXAMPLE = "tabletop deal --players 4 --cards 13"

MAX_RECORD_BYTES = 1024 * 1024
DOES_NOT_HOLD = 1


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, metavar="N", help=f"how many players (default: {USUAL_PLAYERS})")
    add("--cards", type=int, metavar="N", help=f"how many each (default: {USUAL_HAND_SIZE})")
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
    if options.verify is not None:
        if options.players is not None or options.cards is not None or options.show_deck:
            raise Refusal("--verify deals nothing: leave out --players, --cards and --show-deck.")
        return verify(read_record(options.verify), options.commitment)
    if options.commitment:
        raise Refusal("--commitment goes with --verify FILE.")
    players = USUAL_PLAYERS if options.players is None else options.players
    cards = USUAL_HAND_SIZE if options.cards is None else options.cards
    deal(Dealer(players, cards), show_deck=options.show_deck)
    return 0


def deal(dealer: Dealer, *, show_deck: bool) -> None:
    if show_deck:
        print(f"Fresh deck: {spell(reversed(dealer.deck.cards))}")
    dealer.shuffle_deck()
    if show_deck:
        print(f"Shuffled deck: {spell(reversed(dealer.deck.cards))}")
    dealer.deal_cards()
    for player in dealer.players:
        print(f"{player.name}: {spell(player.hand)}")


def verify(record: RoundRecord, noted: str | None) -> int:
    if fault := record.fault(noted):
        print(f"The record does not hold. {fault}")
        return DOES_NOT_HOLD
    print("The record holds.")
    print(f"Commitment: {record.commitment}")
    for words in record.words:
        print(f"Words: {for_terminal(words)}")
    dealt = f"{count_in_words(record.players, 'player')}, {count_in_words(record.cards)} each"
    print(f"Deal: {dealt if record.players else 'none'}")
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
