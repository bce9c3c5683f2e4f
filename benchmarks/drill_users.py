"""The visitors of the fault drill. Each notes what the server told it was done."""

import random
import re
from dataclasses import dataclass, field

from benchmarks.card_player import GAMES_PLAYED, CardPlayer
from tabletop.core import tokens
from tests.visitors import NEW_GAME, Answer, HttpVisitor

HAND = b"3H JS 3C 7C 5D\n"
UPLOAD_SIZES = [10, 1000, 400_000]  # The last is stored by a worker, in several transactions.
CARD_MOVES = ["draw", "draw", "sort-by-suit", "show", "hide", "fold", "undo"]
CLUB = ["Otter", "Heron", "Wren", "Vole", "Lynx"]  # An odd number, so that there are byes.
ON_A_BOARD = re.compile(rf'<li id="game-\d+">.*?href="(/carrom/{tokens.PATTERN}/)"')
SHORTEST_WIN = [3, 6, 2]


@dataclass
class Ledger:
    """Every action that the server answered, by the link of what it changed."""

    turns: list[tuple[str, int, int]] = field(default_factory=list)
    shots: list[tuple[str, int]] = field(default_factory=list)
    strokes: list[tuple[str, int]] = field(default_factory=list)
    boards: list[tuple[str, int, int]] = field(default_factory=list)
    deals: list[tuple[str, int]] = field(default_factory=list)
    card_moves: list[tuple[str, int]] = field(default_factory=list)
    refereed_actions: list[tuple[str, int]] = field(default_factory=list)
    evenings: list[tuple[str]] = field(default_factory=list)
    walkovers: list[tuple[str]] = field(default_factory=list)
    voids: list[tuple[str]] = field(default_factory=list)
    results: list[tuple[str, str, int, int]] = field(default_factory=list)
    uploads: list[tuple[str, int]] = field(default_factory=list)


def play_a_game(visitor: HttpVisitor, ledger: Ledger) -> None:
    game = visitor.new_game(opponent="here")
    _play(visitor, ledger, game, 0, random.choices(range(1, 7), k=30))


def play_the_computer(visitor: HttpVisitor, ledger: Ledger) -> None:
    game, version = visitor.new_game(opponent="computer", level=2), 0
    for _ in range(3):
        shot = {"position": 0, "angle": random.uniform(-20, 20), "power": 50}
        answer = visitor.act(f"{game}shoot/", version=version, **shot)
        if _accepted(answer):
            ledger.shots.append((_link_in(game), version + 1))
            version = answer.version


def play_classic_carrom(visitor: HttpVisitor, ledger: Ledger) -> None:
    """A score card, and then some strokes against the computer, whose runs a kill cuts short."""
    card = visitor.new_game(opponent="here", variant="classic")
    for version in range(3):
        winner = random.randint(1, 2)
        board = {"winner": winner, "coins": random.randint(0, 8), "queen": "loser"}
        if _accepted(visitor.act(f"{card}record-board/", version=version, **board)):
            ledger.boards.append((_link_in(card), version + 1, winner))
    game = visitor.new_game(opponent="computer", variant="classic", level=3)
    version, route = 0, "shoot"
    for _ in range(8):
        shot = {"position": 0, "angle": random.uniform(-20, 20), "power": 80}
        answer = visitor.act(f"{game}{route}/", version=version, **shot)
        if _accepted(answer):
            ledger.strokes.append((_link_in(game), answer.version))
            version = answer.version
            route = "computer-turn" if 'id="computer-turn"' in answer.text else "shoot"


def play_cards(visitor: HttpVisitor, ledger: Ledger) -> None:
    table, version = visitor.post("/dealer/").headers["Location"], 0
    for round in range(1, 4):
        page = visitor.act(f"{table}re-deal/", version=version)
        ledger.deals.append((_link_in(table), page.version))
        for kind in random.choices(CARD_MOVES, k=6):
            last_move = re.search(r'name="last_move" value="(\d+)"', page.text)
            answer = visitor.act(
                f"{table}move/",
                kind=kind,
                seat=random.randint(1, 4),
                round=round,
                last_move=last_move[1] if last_move else "",
            )
            if _accepted(answer):
                ledger.card_moves.append((_link_in(table), answer.version))
                page = answer
        version = page.version


def play_under_a_referee(visitor: HttpVisitor, ledger: Ledger) -> None:
    game, level = random.choice(GAMES_PLAYED), random.choice(["easy", "hard"])
    player = CardPlayer(visitor, game, level, random.Random())
    for _ in range(40):
        is_an_action, answer = player.is_to_act, player.press()
        if _accepted(answer) and is_an_action:
            ledger.refereed_actions.append((_link_in(player.table), answer.version))


def hold_an_evening(visitor: HttpVisitor, ledger: Ledger) -> None:
    evening = _new_evening(visitor, ledger, "round-robin")
    for game in set(re.findall(rf'href="(/carrom/{tokens.PATTERN}/)"', visitor.get(evening).text)):
        if random.random() < 0.3:
            if _accepted(visitor.act(f"{game}walkover/", player=1)):
                ledger.walkovers.append((_link_in(game),))
        else:
            seated = visitor.act(f"{game}take-seats/", seats=[1, 2])
            _play(visitor, ledger, game, seated.version, SHORTEST_WIN)
        if random.random() < 0.3 and _accepted(visitor.act(f"{game}void/")):
            ledger.voids.append((_link_in(game),))


def enter_results(visitor: HttpVisitor, ledger: Ledger) -> None:
    """A result can draw the next round, and a correction can draw it again."""
    evening = _new_evening(visitor, ledger, random.choice(["swiss", "knockout"]))
    while on_a_board := ON_A_BOARD.search(visitor.get(evening).text):
        game = on_a_board[1]
        one, two = random.sample(range(26), 2)
        if _accepted(visitor.act(f"{game}result/enter/", score_1=one, score_2=two)):
            ledger.results.append((_link_in(game), "entered", one, two))
        if random.random() < 0.5:
            correction = {"version": visitor.get(game).version, "score_1": two, "score_2": one}
            if _accepted(visitor.act(f"{game}result/correct/", **correction)):
                ledger.results.append((_link_in(game), "corrected", two, one))


def upload_a_file(visitor: HttpVisitor, ledger: Ledger) -> None:
    hands = random.choice(UPLOAD_SIZES)
    answer = visitor.upload("/poker/", HAND * hands)
    if answer.status == 302:
        ledger.uploads.append((_link_in(answer.headers["Location"]), hands))
    elif "The process that was working on this stopped" not in answer.text:
        raise RuntimeError(f"An upload was answered with {answer.status}: {answer.text}")


def _new_evening(visitor: HttpVisitor, ledger: Ledger, format_name: str) -> str:
    club = visitor.post("/carrom/clubs/", players="\n".join(CLUB)).headers["Location"]
    present = re.findall(r'name="present" value="(\d+)"', visitor.get(club).text)
    held = visitor.post(
        f"{club}evenings/new/", present=present, format_name=format_name, **NEW_GAME
    )
    ledger.evenings.append((_link_in(club),))
    return held.headers["Location"]


def _play(
    visitor: HttpVisitor, ledger: Ledger, game: str, version: int, outcomes: list[int]
) -> None:
    for outcome in outcomes:
        if _accepted(visitor.act(f"{game}play/", version=version, outcome=outcome)):
            version += 1
            ledger.turns.append((_link_in(game), version, outcome))


def _link_in(path: str) -> str:
    return path.split("/")[-2]


def _accepted(answer: Answer) -> bool:
    if answer.status != 200:
        raise RuntimeError(f"The server answered {answer.status}: {answer.text}")
    return not answer.is_refusal
