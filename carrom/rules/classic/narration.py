"""Classic carrom, in words. ``names`` are those of players 1 and 2."""

from collections.abc import Iterator, Sequence

from carrom.rules.classic.board import Finish, Queen
from carrom.rules.classic.match import (
    MOST_FOR_A_BOARD,
    POINTS_FOR_THE_GAME,
    QUEEN_COUNTS_UP_TO,
    QUEEN_POINTS,
    BoardResult,
    ClassicMatch,
    Stroke,
)
from carrom.rules.scoring import opponent_of

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def explain(stroke: Stroke, names: Sequence[str]) -> str:
    """What happened and what follows: ``Queen pocketed. Cover her with a white.``"""
    return f"{what_dropped(stroke)} {what_follows(stroke, names)}".strip()


def what_dropped(stroke: Stroke) -> str:
    dropped = [
        _coins(count, stroke.before.colour(player))
        for count, player in [
            (stroke.own, stroke.player),
            (stroke.other, opponent_of(stroke.player)),
        ]
        if count
    ]
    dropped += ["the queen"] * stroke.queen + ["the striker"] * stroke.striker
    return f"{_listed(dropped or ['nothing']).removeprefix('the ').capitalize()} pocketed."


def what_follows(stroke: Stroke, names: Sequence[str]) -> str:
    """Nothing, after a plain miss."""
    if stroke.result:
        return f"{_finish(stroke, stroke.result)} {explain_board(stroke.result, names)}".strip()
    sentences = [*_coins_back(stroke), *_queen(stroke)]
    if stroke.goes_on and stroke.queen_fate is not Queen.WAITING:
        sentences.append("Another stroke.")
    elif not stroke.goes_on and (stroke.own or stroke.other or stroke.queen):
        sentences.append("The turn passes.")
    return " ".join(sentences)


def explain_board(result: BoardResult, names: Sequence[str]) -> str:
    """``Ann wins board 2 with 7 points: 4 for coins left and 3 for the queen.``"""
    board = "the board" if result.after.boards == 1 else f"board {result.number}"
    verdict = f"{names[result.winner - 1]} wins {board} with {_counted(result.points, 'point')}"
    has_queen = result.queen == result.winner
    was_too_late = result.after.scores[result.winner - 1] - result.points > QUEEN_COUNTS_UP_TO
    queen = QUEEN_POINTS if has_queen and not was_too_late else 0
    shares = {
        "coins left" if result.coins > 1 else "the coin left": result.coins,
        "the queen": queen,
        "the win": int(not result.coins + queen),
        "the striker": result.points - max(result.coins + queen, 1),
    }
    reasons = [reason for reason, points in shares.items() if points]
    if len(reasons) == 1:
        verdict += f", for {reasons[0]}."
    else:
        verdict += f": {_listed([f'{shares[reason]} for {reason}' for reason in reasons])}."
    if has_queen and was_too_late:
        return f"{verdict} Past {QUEEN_COUNTS_UP_TO}, the queen adds nothing."
    return f"{verdict} No board gives more." if result.points == MOST_FOR_A_BOARD else verdict


def coins_left(match: ClassicMatch, player: int) -> str:
    """``7 whites left``, or ``9 whites left, 1 due``."""
    side = match.board.side(player)
    left = f"{_counted(side.coins, match.colour(player))} left"
    return f"{left}, {side.dues} due" if side.dues else left


def queen_state(match: ClassicMatch, names: Sequence[str]) -> str:
    if match.covered_by:
        return f"{names[match.covered_by - 1]} has covered the queen."
    if match.queen is Queen.WAITING:
        return f"The queen waits to be covered with a {match.colour(match.to_play)}."
    if match.board.own.coins == 1:
        return f"The queen must drop before the last {match.colour(match.to_play)}."
    return "The queen is on the board."


def why_it_ended(match: ClassicMatch, names: Sequence[str]) -> str:
    """The rule that ended a match that is over."""
    if match.resigned:
        return f"{names[match.resigned - 1]} resigned."
    best = max(match.scores)
    leader = names[match.scores.index(best)]
    if best >= POINTS_FOR_THE_GAME:
        return f"{leader} has {best} points. A game takes {POINTS_FOR_THE_GAME}."
    if match.boards == 1:
        return f"{leader} won the board, and a quick game has only one."
    return f"{leader} leads after {match.boards_played} boards."


def _coins_back(stroke: Stroke) -> Iterator[str]:
    own, other = stroke.colour, stroke.before.colour(opponent_of(stroke.player))
    own_paid, other_paid = stroke.paid
    if stroke.striker:
        back = stroke.own + own_paid
        costs = [_go_back(back, own)] if back else []
        if stroke.dues:
            costs.append(f"{_coins(stroke.dues, own)} {'is' if stroke.dues == 1 else 'are'} due")
        yield f"A foul: {', and '.join(costs)}."
    for paid, colour in (0 if stroke.striker else own_paid, own), (other_paid, other):
        if paid:
            yield f"{_go_back(paid, colour).capitalize()} for {'a due' if paid == 1 else 'dues'}."


def _queen(stroke: Stroke) -> Iterator[str]:
    if stroke.queen_fate is Queen.COVERED:
        yield "The queen is covered."
    elif stroke.queen_fate is Queen.WAITING:
        yield f"Cover {'her' if stroke.queen else 'the queen'} with a {stroke.colour}."
    elif stroke.queen_fate is Queen.ON_BOARD:
        if not stroke.queen:
            yield "The queen was not covered, and goes back."
        elif stroke.striker:
            yield "The queen goes back."
        elif stroke.before.board.own.dues:
            yield "The queen goes back, as a coin was due."
        else:
            yield f"She goes back, as no {stroke.colour} has dropped yet."


def _finish(stroke: Stroke, result: BoardResult) -> str:
    match result.finish:
        case Finish.BEFORE_THE_QUEEN:
            return f"The last {stroke.colour} dropped before the queen."
        case Finish.OPPONENTS_LAST:
            return f"That was the last {stroke.before.colour(result.winner)}."
        case Finish.BOTH_LAST:
            return "Both last coins dropped."
        case _:
            return ""


def _coins(count: int, colour: str) -> str:
    number = NUMBERS[count] if count < len(NUMBERS) else count
    return f"{number} {colour}{'s' * (count != 1)}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _go_back(count: int, colour: str) -> str:
    return f"{_coins(count, colour)} {'goes' if count == 1 else 'go'} back"


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
