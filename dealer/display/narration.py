"""The log, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import get_text_list

from dealer.models import Event, EventKind, Viewer
from dealer.rules.decks import DeckKind, count_in_words
from dealer.rules.games import GAMES
from dealer.rules.moves import MoveKind
from dealer.rules.referees import REFEREES
from dealer.rules.referees.words import who, with_names
from dealer.rules.showdown import WHOLE_BOARD
from dealer.rules.state import TableState
from dealer.rules.visibility import SeenCards, Visibility
from tabletop.core.cards import Rank
from tabletop.core.names import isolated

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
    EventKind.GAME: "{dealer} set the table for {game}.",
    EventKind.HIDE_HANDS: "From the next deal, hands stay hidden after a round.",
    EventKind.OPEN_HANDS: "From the next deal, everyone sees the hands after a round.",
    EventKind.REVEAL: "{dealer} revealed {rounds}.",
    EventKind.SCORE: "{name} wrote the score for {row}.",
    EventKind.MEND_SCORE: "{name} mended the score for {row}.",
    EventKind.NEW_PAD: "{dealer} started a new score pad.",
    EventKind.END_GAME: "{dealer} ended the game.",
    EventKind.COMPUTER: "{name} took seat {seat}.",
    EventKind.LEVEL: "{dealer} set the computer to {level}.",
    EventKind.RENAME: "{target} is now called {name}.",
    EventKind.TAKE_OVER: "{name} took over the dealing.",
    EventKind.ACT_FOR: "{dealer} {verb}ed for {name}.",
    EventKind.SIT_OUT: "{name} sits out from the next hand.",
    EventKind.SIT_IN: "{name} is back in from the next hand.",
    EventKind.BUY_IN: "{name} bought in again for {chips:,}.",
    EventKind.ADD_SEAT: "{dealer} added seat {seat}.",
    EventKind.LAST_HAND: "{dealer} made this the evening’s last hand.",
    EventKind.END_EVENING: "{dealer} ended the evening, which {winners} won.",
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
    MoveKind.WHO_WON: "{showdown}",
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
        lines.append(LogLine(event, narrate(event, visibility, now), is_undone))
    return lines


def naming(text: str, names: Sequence[str], own_seat: int | None) -> str:
    """A referee's words, with a name for each seat, and "you" for the reader's."""
    return with_names(text, [isolated(name) for name in names], viewer=own_seat)


def narrate(event: Event, visibility: Visibility, now: TableState) -> str:
    details = event.details
    if event.kind == EventKind.ACTION:
        text = REFEREES[details["game"]].describe(event.action.as_seen(visibility, now))
        return naming(text, details["names"], visibility.seat)
    if event.kind == EventKind.RESULT:
        ending = f" {who(*details['winners'])} won the game." if details["winners"] else ""
        return naming(details["headline"] + ending, details["names"], visibility.seat)
    cards = visibility.cards_moved(event.transfer, now)
    return _sentence_for(event).format(
        dealer=isolated(event.dealer_name) or "The dealer",
        name=isolated(event.name) or "The dealer",
        seat=event.seat,
        target=isolated(event.target_name),
        round=event.round_number,
        cards=_in_words(cards),
        moved=count_in_words(cards.count),
        **_details_in_words(event),
    )


def _details_in_words(event: Event) -> dict[str, Any]:
    match event.details:
        case {"count": count}:
            return {
                "count": count_in_words(count),
                "rounds": count_in_words(count, "finished round"),
            }
        case {"game": key, "packs": packs, "jokers": jokers, "lowest": lowest}:
            return {"game": f"{GAMES[key].name}, with {DeckKind(packs, jokers, Rank(lowest))}"}
        case {"row": row, "points": points}:
            entries = (
                f"{name} {new}" + f" (was {was})" * (was is not None) for name, new, was in points
            )
            return {"row": f"round {row}: {', '.join(entries)}"}
        case {"hands": hands, "board": board}:
            return {"showdown": _showdown(hands, board, event.details.get("unshown", []))}
        case {"level": level}:
            return {"level": level.title()}
        case {"undone": kind}:
            whose = f"{event.target_name}’s" if event.target else "the dealer’s"
            return {
                "undone": UNDONE[kind],
                "whose": "their" if event.target == event.seat else whose,
            }
    return dict(event.details)


def _showdown(hands: list[tuple[str, str, bool]], board: int, unshown: list[str]) -> str:
    """Such as ``East wins: Flush, king high. North: Pair of nines.``"""
    winners = {name: hand for name, hand, wins in hands if wins}
    verbs = ("is ahead", "are level") if 0 < board < WHOLE_BOARD else ("wins", "tie")
    if winners:
        first = (
            f"{' and '.join(winners)} {verbs[len(winners) > 1]}: {next(iter(winners.values()))}."
        )
    else:
        first = f"No winner yet: {get_text_list([*unshown], 'and')} must show or fold."
    return " ".join([first, *(f"{name}: {hand}." for name, hand, wins in hands if not wins)])


def _sentence_for(event: Event) -> str:
    match event.kind:
        case EventKind.JOIN if event.details["count"]:
            return "{name} took seat {seat} and its hand of {count}."
        case EventKind.SHUFFLE if event.details:
            return "The cards were shuffled for round {round}."
        case EventKind.COMPUTER if event.target:
            return "{name} now plays in {target}’s place."
        case EventKind.SIT_OUT | EventKind.SIT_IN if event.details["by_dealer"]:
            return f"{{dealer}} decided that {SENTENCES[event.kind]}"
        case EventKind.DEAL if event.moved:
            return "{dealer} dealt {count} each, and turned up {cards}."
        case MoveKind.DEAL_MORE if not event.target:
            return "{dealer} dealt one more card to every hand."
        case MoveKind.GIVE_TURN if event.target == event.seat:
            return "{name} took the turn."
        case MoveKind.UNDO if event.details["had_shown_cards"]:
            return f"{SENTENCES[event.kind]} It had let someone see a card."
    return SENTENCES[event.kind]


def _in_words(cards: SeenCards) -> str:
    if cards.backs:
        return "a card" if cards.count == 1 else count_in_words(cards.count)
    if not cards.faces:
        return ""
    return "the " + str(get_text_list([card.face.name for card in cards.faces], "and"))
