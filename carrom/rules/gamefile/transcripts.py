"""What the console and the replay print, turned into the lines of a log."""

import re
from collections.abc import Iterator

from carrom.rules.entries import read_menu_line
from carrom.rules.gamefile.contents import GameFile
from carrom.rules.gamefile.lines import Line
from carrom.rules.scoring import MENU

PROMPT = re.compile(r"(Player [12]): Choose an outcome from the list below")
REPORT = re.compile(r"(Player [12]) scored \S+: (.*?)(?: \(a foul\))?\. Now (-?\d+ : -?\d+)")
REPLAY_ROW = re.compile(
    r"\d+ (.{1,30}?) ((?:Strike|Multi|Red s|Defunct|None|Forfeit).*?)(?: foul)? (-?\d+ : -?\d+)"
)
RESIGNED = re.compile(r"Player ([12]) resigned\.")
NO_ANSWER = re.compile(r">|.* Exiting System!|The game is unfinished\.|Score: Player 1: .*")


def as_log(lines: list[Line], game: GameFile) -> list[Line]:
    return list(_turns_once(list(_without_menus(lines, game)), game))


def _without_menus(lines: list[Line], game: GameFile) -> Iterator[Line]:
    menu_end = 0
    for index, line in enumerate(lines):
        if read_menu_line(line.text) is MENU[0]:
            run = lines[index : index + len(MENU)]
            if tuple(read_menu_line(item.text) for item in run) == MENU:
                menu_end = index + len(MENU)
                if not PROMPT.fullmatch(lines[index - 1].text):
                    game.notice(line.number, "skipped the menu of outcomes")
        if index >= menu_end:
            yield line


def _turns_once(lines: list[Line], game: GameFile) -> Iterator[Line]:
    """A line for each turn: its report if there is one, and otherwise the answer to its prompt."""
    reports = [REPORT.fullmatch(line.text) or REPLAY_ROW.fullmatch(line.text) for line in lines]
    last_report = max(
        (at for at, line in enumerate(lines) if reports[at] or RESIGNED.fullmatch(line.text)),
        default=-1,
    )
    has_begun, asked = False, ""
    for index, (line, report) in enumerate(zip(lines, reports, strict=True)):
        prompt = PROMPT.fullmatch(line.text)
        if not has_begun and (opening := prompt or report):
            has_begun = True
            if opening[1] == "Player 2":
                game.settings.setdefault("first", 2)
        if report:
            asked = ""
            yield line._replace(who=report[1], rest=report[2], score=report[3])
        elif prompt:
            asked = prompt[1]
        elif resigned := RESIGNED.fullmatch(line.text):
            yield line._replace(who="", rest=f"RESIGN {resigned[1]}")
        elif not has_begun:
            yield line
        # The reports' scores prove that nothing between them is a turn of its own.
        elif index > last_report and not NO_ANSWER.fullmatch(line.text):
            yield line._replace(who=asked, rest=line.text.lstrip("> ")) if asked else line
            asked = ""
