"""The log, in plain words."""

from django.utils.text import get_text_list

from dealer.models import Event, EventKind, Viewer
from dealer.rules.decks import count_in_words
from dealer.rules.moves import MoveKind
from dealer.rules.visibility import SeenCards

SENTENCES: dict[str, str] = {
    EventKind.SHUFFLE: "The dealer shuffled for round {round}.",
    EventKind.DEAL: "The dealer dealt {count} each.",
    EventKind.RETURN: "The dealer returned the cards to the deck.",
    EventKind.JOIN: "{name} took seat {seat}.",
    EventKind.VACATE: "The dealer freed seat {seat}, where {name} sat.",
    EventKind.HAND_OVER: "{name} is now the dealer.",
    EventKind.WORDS: "{name} added words to the next shuffle: “{words}”",
    EventKind.HAND_SIZE: "The dealer set the next deal to {count} each.",
    MoveKind.DRAW: "{name} drew {cards}.",
    MoveKind.PLAY: "{name} played {cards}.",
    MoveKind.TAKE: "{name} took {cards} from the pile.",
    MoveKind.GATHER: "{name} gathered the pile: {cards}.",
    MoveKind.PASS: "{name} passed {cards} to {target}.",
    MoveKind.SHOW: "{name} showed their hand: {cards}.",
    MoveKind.HIDE: "{name} turned their hand face down.",
    MoveKind.SORT_BY_SUIT: "{name} sorted their hand.",
    MoveKind.SORT_BY_RANK: "{name} sorted their hand.",
    MoveKind.TURN_UP: "The dealer turned up {cards}.",
}
JOINED_WITH_A_HAND = "{name} took seat {seat} and its hand of {count}."


def narrate(event: Event, viewer: Viewer) -> str:
    sentence = SENTENCES[event.kind]
    if event.kind == EventKind.JOIN and event.count:
        sentence = JOINED_WITH_A_HAND
    move = event.move
    return sentence.format(
        name=event.name,
        seat=event.seat,
        target=event.target_name,
        round=event.round_number,
        count=count_in_words(event.count),
        words=event.words,
        cards=_in_words(viewer.visibility_at(event.version).moved(move)) if move else "",
    )


def _in_words(cards: SeenCards) -> str:
    if cards.backs:
        return "a card" if cards.backs == 1 else count_in_words(cards.backs)
    if not cards.faces:
        return ""
    return "the " + str(get_text_list([card.name for card in cards.faces], "and"))
