"""Says in words why a showdown's winner won."""

from collections.abc import Sequence

from poker.rules.strengths import RANKS_BY_STRENGTH, HandName, name_of, plural

# Each name as it stands in a sentence.
PHRASES = {
    HandName.HIGH_CARD: "high card",
    HandName.ONE_PAIR: "one pair",
    HandName.TWO_PAIR: "two pair",
    HandName.THREE_OF_A_KIND: "three of a kind",
    HandName.STRAIGHT: "a straight",
    HandName.FLUSH: "a flush",
    HandName.FULL_HOUSE: "a full house",
    HandName.FOUR_OF_A_KIND: "four of a kind",
    HandName.STRAIGHT_FLUSH: "a straight flush",
    HandName.ROYAL_FLUSH: "a royal flush",
}
ORDINALS = ("first", "second", "third", "fourth", "fifth")


def explain_result(players: Sequence[str], strengths: Sequence[int], *, board_plays: bool) -> str:
    """A sentence or two on how the best hand compares with the next best. Empty for one hand."""
    if len(players) == 1:
        return ""
    best = max(strengths)
    name = name_of(best)
    if board_plays:
        return f"The board plays: it shows {PHRASES[name]}, and nobody can better it."

    def holders(weakest: int) -> str:
        some = [player for player, held in zip(players, strengths, strict=True) if held >= weakest]
        return _subject(some, everyone=len(some) == len(players))

    sentences = []
    if strengths.count(best) > 1:
        sentences.append(f"{holders(best)} have {PHRASES[name]} of the same ranks, and tie.")
    if losing := [strength for strength in strengths if strength < best]:
        runner_up = max(losing)
        if name_of(runner_up) is not name:
            sentences.append(f"{PHRASES[name].capitalize()} beats {PHRASES[name_of(runner_up)]}.")
        elif sentences:
            loser = players[strengths.index(runner_up)]
            sentences.append(f"{loser} has {PHRASES[name]} too, but {_decider(best, runner_up)}.")
        else:
            weakest_alike = min(strength for strength in losing if name_of(strength) is name)
            subject = holders(weakest_alike)
            sentences.append(f"{subject} have {PHRASES[name]}; {_decider(best, runner_up)}.")
    return " ".join(sentences)


def _subject(players: list[str], *, everyone: bool) -> str:
    both_or_all = "both" if len(players) == 2 else "all"
    if everyone:
        return both_or_all.capitalize()
    return f"{', '.join(players[:-1])} and {players[-1]} {both_or_all}"


def _decider(winner: int, loser: int) -> str:
    """The first difference between two strengths of the same name."""
    winning, losing = RANKS_BY_STRENGTH[winner - 1], RANKS_BY_STRENGTH[loser - 1]
    place = next(place for place, rank in enumerate(winning) if rank != losing[place])
    high, low = winning[place], losing[place]
    if winning.count(high) > 1:
        pair = "the second pair" if name_of(winner) is HandName.TWO_PAIR else "the pair"
        return f"{plural(high)} beat {plural(low)}" + (f" as {pair}" if place else "")
    if place == 0:
        return f"{high.word} high beats {low.word} high"
    if name_of(winner) is HandName.FLUSH:
        return f"the {high.word} beats the {low.word} as the {ORDINALS[place]} card"
    return f"the {high.word} kicker beats the {low.word}"
