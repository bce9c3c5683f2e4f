"""The log, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list

from dealer.models import Event, EventKind, Viewer
from dealer.rules.decks import count_in_words
from dealer.rules.moves import MoveKind
from dealer.rules.state import TableState
from dealer.rules.visibility import SeenCards

SENTENCES: dict[str, str] = {
    EventKind.SHUFFLE: "{dealer} shuffled for round {round}.",
    EventKind.DEAL: "{dealer} dealt {count} each.",
    EventKind.RETURN: "{dealer} returned the cards to the deck.",
    EventKind.UNSHUFFLE: "{dealer} put the deck back in its fresh order.",
    EventKind.JOIN: "{name} took seat {seat}.",
    EventKind.VACATE: "{dealer} freed seat {seat}, where {name} sat.",
    EventKind.LEAVE: "{name} left seat {seat}.",
    EventKind.OFFER_SEAT: "{dealer} made a link that gives {name}’s seat to a new device.",
    EventKind.MOVE_SEAT: "{name}’s seat moved to another device.",
    EventKind.MOVE_DEALING: "The dealing moved to another device.",
    EventKind.HAND_OVER: "{name} is now the dealer.",
    EventKind.WORDS: "{name} added words to the next shuffle: “{words}”",
    EventKind.NEW_SEED: "This deck needs a longer seed. Note the new commitment, and add again.",
    EventKind.HAND_SIZE: "{dealer} set the next deal to {count} each.",
    EventKind.GAME: "{dealer} set the table for {words}.",
    EventKind.HIDE_HANDS: "From the next deal, hands stay hidden after a round.",
    EventKind.OPEN_HANDS: "From the next deal, everyone sees the hands after a round.",
    EventKind.REVEAL: "{dealer} revealed {words}.",
    EventKind.SCORE: "{name} wrote the score for {words}.",
    EventKind.MEND_SCORE: "{name} mended the score for {words}.",
    EventKind.NEW_PAD: "{dealer} started a new score pad.",
    MoveKind.DRAW: "{name} drew {cards}.",
    MoveKind.PLAY: "{name} played {cards}.",
    MoveKind.TAKE: "{name} took {cards} from the pile.",
    MoveKind.GATHER: "{name} gathered the pile: {cards}.",
    MoveKind.PASS: "{name} passed {cards} to {target}.",
    MoveKind.TAKE_TRICK: "{name} took the trick.",
    MoveKind.LAY_DOWN: "{name} laid down {cards}.",
    MoveKind.ADD_TO: "{name} added {cards} to a group.",
    MoveKind.PICK_UP: "{name} picked up {cards} from a group.",
    MoveKind.DISCARD: "{name} discarded {cards}.",
    MoveKind.FOLD: "{name} folded.",
    MoveKind.SHOW: "{name} showed their hand: {cards}.",
    MoveKind.HIDE: "{name} turned their hand face down.",
    MoveKind.SORT_BY_SUIT: "{name} sorted their hand.",
    MoveKind.SORT_BY_RANK: "{name} sorted their hand.",
    MoveKind.MOVE_LEFT: "{name} arranged their hand.",
    MoveKind.MOVE_RIGHT: "{name} arranged their hand.",
    MoveKind.ARRANGE: "{name} arranged their hand.",
    MoveKind.TURN_UP: "{dealer} turned up {cards}.",
    MoveKind.BURN: "{dealer} burned {cards}.",
    MoveKind.TO_BOARD: "{dealer} dealt {cards} to the board.",
    MoveKind.DEAL_MORE: "{dealer} dealt {cards} to {target}.",
    MoveKind.RESHUFFLE: "{dealer} reshuffled {moved} from the pile, under the deck.",
    MoveKind.GIVE_TURN: "{name} gave the turn to {target}.",
    MoveKind.WHO_WON: "{words}",
    MoveKind.UNDO: "{name} undid {whose} {undone}.",
}
UNDONE: dict[str, str] = {
    MoveKind.DRAW: "draw",
    MoveKind.PLAY: "play",
    MoveKind.TAKE: "taking of the top card",
    MoveKind.GATHER: "gathering of the pile",
    MoveKind.PASS: "pass",
    MoveKind.TAKE_TRICK: "taking of the trick",
    MoveKind.LAY_DOWN: "new group",
    MoveKind.ADD_TO: "adding to a group",
    MoveKind.PICK_UP: "picking up",
    MoveKind.DISCARD: "discard",
    MoveKind.FOLD: "fold",
    MoveKind.SHOW: "showing of the hand",
    MoveKind.HIDE: "hiding of the hand",
    MoveKind.TURN_UP: "turning up",
    MoveKind.BURN: "burn",
    MoveKind.TO_BOARD: "deal to the board",
    MoveKind.DEAL_MORE: "extra deal",
    MoveKind.GIVE_TURN: "giving of the turn",
    MoveKind.WHO_WON: "naming of the hands",
}


@dataclass(frozen=True, slots=True)
class LogLine:
    event: Event
    text: str
    is_undone: bool


def log_lines(
    events: Sequence[Event], viewer: Viewer, now: TableState, later_undos: Sequence[Event] = ()
) -> list[LogLine]:
    """``later_undos`` are those that came after the last of ``events``."""
    undone = {event.undoes_id for event in [*events, *later_undos]}
    earlier_tricks = viewer.visibility_at(0).earlier_tricks(now)
    lines = []
    for event in events:
        transfer, is_undone = event.transfer, event.pk in undone
        visibility = viewer.visibility_at(event.version)
        visibility = visibility.without(transfer.cards if is_undone else earlier_tricks)
        lines.append(
            LogLine(event, _narrate(event, visibility.cards_moved(transfer, now)), is_undone)
        )
    return lines


def _narrate(event: Event, cards: SeenCards) -> str:
    whose = f"{event.target_name}’s" if event.target else "the dealer’s"
    return _sentence_for(event).format(
        dealer=event.dealer_name or "The dealer",
        name=event.name or "The dealer",
        seat=event.seat,
        target=event.target_name,
        round=event.round_number,
        count=count_in_words(event.count),
        words=event.words,
        cards=_in_words(cards),
        moved=count_in_words(cards.count),
        whose="their" if event.target == event.seat else whose,
        undone=UNDONE.get(event.words, ""),
    )


def _sentence_for(event: Event) -> str:
    match event.kind:
        case EventKind.JOIN if event.count:
            return "{name} took seat {seat} and its hand of {count}."
        case EventKind.DEAL if event.cards:
            return "{dealer} dealt {count} each, and turned up {cards}."
        case MoveKind.DEAL_MORE if not event.target:
            return "{dealer} dealt one more card to every hand."
        case MoveKind.GIVE_TURN if event.target == event.seat:
            return "{name} took the turn."
        case MoveKind.UNDO if event.had_shown_cards:
            return f"{SENTENCES[event.kind]} It had let someone see a card."
    return SENTENCES[event.kind]


def _in_words(cards: SeenCards) -> str:
    if cards.backs:
        return "a card" if cards.count == 1 else count_in_words(cards.count)
    if not cards.faces:
        return ""
    return "the " + str(get_text_list([card.face.name for card in cards.faces], "and"))
