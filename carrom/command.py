"""``tabletop carrom``: play at the console, or play a game file."""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from carrom.rules.classic import Stroke
from carrom.rules.classic import narration as classic_narration
from carrom.rules.entries import Step, play_entry, read_answer
from carrom.rules.gamefile import GameFile, Notice, read_game_file
from carrom.rules.narration import explain, signed
from carrom.rules.playing import play_file
from carrom.rules.scoring import MENU, PLAYERS, Setup, Turn
from carrom.rules.variants import AnyMatch, AnyTurn, start
from tabletop.core.refusals import Refusal
from tabletop.core.terminal import reading, tell
from tabletop.core.textfiles import LONGEST_LINE

HELP = "Play Clean Strike at the console, or play a game file."
EXAMPLE = "tabletop carrom game.txt --black 5 --save"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a game file, or - for one piped in"
    )
    parser.add_argument("--black", type=int, metavar="N", help="black coins (default: 9)")
    parser.add_argument("--red", type=int, metavar="N", help="red coins (default: 1)")
    parser.add_argument("--first", type=int, choices=PLAYERS, help="who starts (default: 1)")
    parser.add_argument(
        "--house-rule",
        choices=["on", "off"],
        help="whether a striker strike or a defunct coin is also a miss (default: on)",
    )
    parser.add_argument("--save", action="store_true", help="store the game and print its link")


def run(options: Namespace) -> int:
    flags = _settings_in(options)
    if options.file is None:
        if options.save:
            raise Refusal("--save stores a game file: name one.")
        match = start(Setup(**flags))
        return _report(match, _play_at_console(match))

    with reading(options.file) as stream:
        game = read_game_file(stream, overrides=flags)
    for name in flags.keys() & game.settings.keys():
        if flags[name] != game.settings[name]:
            tell(f"{options.file}: --{name.replace('_', '-')} overrides the file's own setting")
    for player, name in zip(PLAYERS, game.names, strict=True):
        if name:
            tell(f"{options.file}: Player {player} is {name}")
    match = start(game.setup())
    if options.save:
        _save(game)
    return _report(match, _telling_notices(play_file(game, match), options.file))


def _settings_in(options: Namespace) -> dict[str, Any]:
    house_rule = options.house_rule and options.house_rule == "on"
    flags = {name: getattr(options, name) for name in ("black", "red", "first")}
    flags["house_rule"] = house_rule
    return {name: value for name, value in flags.items() if value is not None}


def _save(game: GameFile) -> None:
    from tabletop.storage.database import open_database
    from tabletop.web.addresses import shareable_url

    with open_database():
        from carrom.models.imports import store_file

        print(f"Saved at {shareable_url(store_file(game).get_absolute_url())}")


def _telling_notices(events: Iterable[Step | Notice], name: str) -> Iterator[Step]:
    for event in events:
        if isinstance(event, Notice):
            tell(f"{name}:{event.line}: {event.text}")
        else:
            yield event


def _play_at_console(match: AnyMatch) -> Iterator[Step]:
    answers = _answers()
    is_echoed = sys.stdin.isatty() and sys.stdout.isatty()
    menu = "".join(f"{outcome.value}. {outcome.label}\n" for outcome in MENU)
    while not match.is_over:
        prompt = f"Player {match.to_play}: Choose an outcome from the list below\n{menu}>"
        print(prompt, end="", flush=True)
        answer = next(answers, None)
        if answer is None or not is_echoed:
            print(flush=True)
        if answer is None:
            return
        step = play_entry(match, read_answer(answer))
        if step.complaint:
            tell(step.complaint)
        yield step
        match = step.after


def _answers() -> Iterator[str]:
    """Lines as they arrive. A file's reader would wait for more than a program has yet sent."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        start = sys.stdin.buffer.peek(2)[:2]
        encoding = "utf-16" if start in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
    while answer := sys.stdin.readline(LONGEST_LINE):
        if len(answer) == LONGEST_LINE:
            raise Refusal("That answer is far too long. Give one outcome a line.")
        yield answer


def _report(match: AnyMatch, steps: Iterable[Step]) -> int:
    for step in steps:
        match = step.after
        if step.turn:
            print("{} Now {} : {}".format(_words_for(step.turn), *match.scores))
        else:
            print(f"Player {match.resigned} resigned.")
    if match.winner:
        print(f"Player {match.winner} has won... Exiting System!")
    elif match.is_over:
        print("The game is a draw... Exiting System!")
    else:
        print("The game is unfinished.")
    print("Score: Player 1: {} Player 2:{}".format(*match.scores))
    return 0 if match.is_over else 1


def _words_for(turn: AnyTurn) -> str:
    if isinstance(turn, Turn):
        reasons = explain(turn.outcome, turn.red, turn.miss_penalty, turn.foul_penalty)
        foul = " (a foul)" if turn.foul else ""
        return f"Player {turn.player} scored {signed(turn.points)}: {reasons}{foul}."
    names = [f"Player {player}" for player in PLAYERS]
    if isinstance(turn, Stroke):
        return f"Player {turn.player}: {classic_narration.explain(turn, names)}"
    return classic_narration.explain_board(turn, names)
