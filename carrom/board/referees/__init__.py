"""Each set of rules has a referee, who turns what left the board into a turn of the match."""

from carrom.board.referees.classic import ClassicReferee
from carrom.board.referees.clean_strike import CleanStrikeReferee
from carrom.rules import ClassicMatch, Match

Referee = CleanStrikeReferee | ClassicReferee


def referee_of(match: Match | ClassicMatch) -> Referee:
    return CleanStrikeReferee(match) if isinstance(match, Match) else ClassicReferee(match)
