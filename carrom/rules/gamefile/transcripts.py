"""What the console and the replay print, turned into the lines of a log."""

import re
from collections.abc import Iterator
from itertools import pairwise

from carrom.rules.entries import read_menu_line
from carrom.rules.gamefile.contents import GameFile
from carrom.rules.gamefile.lines import Line
from carrom.rules.scoring import MENU

PROMPT = re.compile(r"Player [12]: Choose an outcome from the list below")
REPORT = re.compile(r"(Player [12]) scored \S+: (.*?)(?: \(a foul\))?\. Now (-?\d+ : -?\d+)")
REPLAY_ROW = re.compile(
    r"\d+ (.{1,30}?) ((?:Strike|Multi|Red s|Defunct|None|Forfeit).*?)(?: foul)? (-?\d+ : -?\d+)"
)
RESIGNED = re.compile(r"Player ([12]) resigned\.")
NO_ANSWER = re.compile(r">|.* Exiting System!|The game is unfinished\.|Score: Player 1: .*")


def as_log(lines: list[Line], game: GameFile) -> list[Line]:
    """A line for each turn: its report if there is one, and otherwise the answer to its prompt."""
    lines = list(_without_menus(lines, game))
    prompts = {at: line for at, line in enumerate(lines) if PROMPT.fullmatch(line.text)}
    reports = {at: report for at, line in enumerate(lines) if (report := _report(line))}
    if not (printed := prompts | reports):
        return lines
    start = min(printed)
    if printed[start].who == "Player 2":
        game.settings["first"] = 2
    # The reports' scores prove that nothing between them is a turn of its own.
    return [*lines[:start], *reports.values(), *_answers(lines[max(reports, default=start) :])]


def _without_menus(lines: list[Line], game: GameFile) -> Iterator[Line]:
    menu_end = 0
    for at, line in enumerate(lines):
        is_first = read_menu_line(line.text) is MENU[0]
        if is_first and tuple(read_menu_line(it.text) for it in lines[at : at + len(MENU)]) == MENU:
            menu_end = at + len(MENU)
            if not PROMPT.fullmatch(lines[at - 1].text):
                game.notice(line.number, "skipped the menu of outcomes")
        if at >= menu_end:
            yield line


def _report(line: Line) -> Line | None:
    if report := REPORT.fullmatch(line.text) or REPLAY_ROW.fullmatch(line.text):
        return line._replace(who=report[1], rest=report[2], score=report[3])
    resigned = RESIGNED.fullmatch(line.text)
    return line._replace(rest=f"RESIGN {resigned[1]}") if resigned else None


def _answers(lines: list[Line]) -> Iterator[Line]:
    """What follows the first of these lines. The line after a prompt is that player's."""
    lines = [line for line in lines if not NO_ANSWER.fullmatch(line.text)]
    for before, line in pairwise(lines):
        if PROMPT.fullmatch(line.text):
            continue
        if PROMPT.fullmatch(before.text):
            line = line._replace(who=before.who, rest=line.text.lstrip("> "))
        yield line
