"""The turns of a CSV or JSON download, which must replay to the scores written beside them."""

from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from typing import Any, TypeVar

from carrom.rules import variants
from carrom.rules.entries import MAX_ENTRY_LENGTH, Move, Resignation, is_number, quoted, read_word
from carrom.rules.gamefile.contents import GameFile, Notice
from carrom.rules.scoring import PLAYERS, IllegalMove, Match, Setup
from carrom.rules.variants import AnyMatch, AnyMove, AnySetup, ClassicSetup, Dropped, WonBoard
from tabletop.core.names import one_line
from tabletop.core.refusals import Refusal

T = TypeVar("T")

MAX_NUMBER = 10**9
TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
STANDING_FIELDS = ("score_1", "score_2", "black_left", "red_left")


def whole_number(value: object) -> int | None:
    """The value as an integer, however a spreadsheet wrote it: ``2``, ``2.0`` or ``2,00``."""
    text = str(value).replace("\u2212", "-").replace(",", ".")
    if (
        is_number(text)
        and (number := Decimal(text)).copy_abs() < MAX_NUMBER
        and number == int(number)
    ):
        return int(number)
    return None


@dataclass(frozen=True, slots=True)
class Fields:
    """A row of CSV or an object of JSON. A field that is missing or wrong is refused by name."""

    place: str
    line: int
    values: dict[str, Any]

    def __post_init__(self) -> None:
        if not isinstance(self.values, dict):
            raise self.refusal("this should be an object with named fields.")

    def refusal(self, reason: object) -> Refusal:
        return Refusal(f"{self.place}: {reason}")

    def number(self, name: str) -> int:
        if (number := whole_number(self._text(name))) is None:
            raise self._wrong(name, "a whole number")
        return number

    def truth(self, name: str) -> bool:
        if (truth := TRUTHS.get(self._text(name).lower())) is None:
            raise self._wrong(name, "true or false")
        return truth

    def of_type(self, name: str, kind: type[T]) -> T:
        if not isinstance(value := self.values.get(name), kind):
            raise self._wrong(name, "a list" if kind is list else "an object")
        return value

    def pair(self, name: str) -> list[object]:
        if len(values := self.of_type(name, list)) != len(PLAYERS):
            raise self._wrong(name, "one value for each player")
        return values

    def move(self, setup: AnySetup) -> AnyMove:
        if isinstance(setup, Setup):
            return self.outcome()
        if self.number_or_none("own") is None:
            winner, coins = self.number("board_winner"), self.number("board_coins")
            return WonBoard(winner, coins, self.number_or_none("board_queen"))
        own, other = self.number("own"), self.number("other")
        return Dropped(own, other, self.truth("queen"), self.truth("striker"))

    def outcome(self) -> Move:
        if not isinstance(entry := read_word(self._text("outcome")), Move):
            raise self._wrong("outcome", "a label such as Strike")
        return Move(entry.outcome, self.truth("red"))

    def number_or_none(self, name: str) -> int | None:
        return None if self.values.get(name) in (None, "") else self.number(name)

    def setup(self, black: str, red: str, first: str, house_rule: str) -> AnySetup:
        """The set-up of a classic game, or else the one that the fields with these names hold."""
        if "boards" in self.values:
            return ClassicSetup(self.number("boards"), self.number(first))
        return Setup(
            self.number(black), self.number(red), self.number(first), self.truth(house_rule)
        )

    def _text(self, name: str) -> str:
        if name not in self.values:
            raise self.refusal(
                f'"{name}" is missing. Bring the download whole, or only the outcomes: 1 2 1 3.'
            )
        return one_line(str(self.values[name])[:MAX_ENTRY_LENGTH])

    def _wrong(self, name: str, wanted: str) -> Refusal:
        return self.refusal(f'"{name}" must be {wanted}, not {quoted(self._text(name))}.')


class Scoresheet:
    def __init__(self, turns: list[Fields]) -> None:
        self.turns = turns
        self.standing = [turn for turn in turns if not turn.truth("taken_back")]

    def play_into(self, game: GameFile, setup: AnySetup, resigned: int | None) -> AnyMatch:
        """Check the turns, give them to the game, and return how it stands after them."""
        match = self._replay(setup)
        game.settings, game.is_classic = asdict(setup), isinstance(setup, ClassicSetup)
        game.entries = [(turn.line, turn.move(setup)) for turn in self.standing]
        if resigned is not None:
            try:
                match = match.resign(resigned)
            except Refusal as refusal:
                raise Refusal(f'"resigned" cannot be {resigned}. {refusal}') from None
            game.entries.append((self.turns[-1].line if self.turns else 1, Resignation(resigned)))
        if undone := len(self.turns) - len(self.standing):
            line = next(turn.line for turn in self.turns if turn.truth("taken_back"))
            amount = "1 turn that was" if undone == 1 else f"{undone:,} turns that were"
            game.notices.append(Notice(line, f"left out {amount} taken back"))
        return match

    def implied_setup(self) -> Setup:
        """The set-up that the first turn shows. The house rule is on unless the scores deny it."""
        opening = self.turns[0]
        move = opening.outcome()
        probe = Match.start()
        after = probe.play(move.outcome, red=move.red).after
        setup = Setup(
            black=opening.number("black_left") + probe.black - after.black,
            red=opening.number("red_left") + probe.red - after.red,
            first=opening.number("player"),
        )
        without_house_rule = replace(setup, house_rule=False)
        is_off = not self._replays(setup) and self._replays(without_house_rule)
        return without_house_rule if is_off else setup

    def _replays(self, setup: Setup) -> bool:
        try:
            self._replay(setup)
        except Refusal:
            return False
        return True

    def _replay(self, setup: AnySetup) -> AnyMatch:
        match = variants.start(setup)
        for number, turn in enumerate(self.standing, start=1):
            move = turn.move(setup)
            player = move.winner if isinstance(move, WonBoard) else match.to_play
            if (turn.number("turn"), turn.number("player")) != (number, player):
                raise turn.refusal(
                    f"turn {number}, by player {player}, should be here. "
                    "Look for a turn that is missing or out of order."
                )
            try:
                match = variants.play(match, move).after
            except IllegalMove as obstacle:
                what = move.outcome.label if isinstance(move, Move) else "This"
                raise turn.refusal(f"{what} is not possible. {obstacle}") from None
            coins = (match.black, match.red) if isinstance(match, Match) else ()
            for name, played in zip(STANDING_FIELDS, (*match.scores, *coins), strict=False):
                if turn.number(name) != played:
                    raise turn.refusal(
                        f'"{name}" is {turn.number(name)}, but the turns give {played}. '
                        "The file does not replay to its own scores: download the game again."
                    )
        return match
