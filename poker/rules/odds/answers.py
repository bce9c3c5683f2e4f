"""Each hand's chances: counted where that is quick, and otherwise estimated."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from poker.rules.codes import cards_of
from poker.rules.kinds import InvalidHand
from poker.rules.odds.counting import count_exactly
from poker.rules.odds.deals import Deals, join_narrowest
from poker.rules.odds.outcomes import Outcomes
from poker.rules.odds.outs import find_outs
from poker.rules.odds.questions import Question, spell_holding
from poker.rules.odds.ranges import EVERY_TWO_CARDS, Range
from poker.rules.odds.sampling import MARGIN, sample
from tabletop.core.cards import Card

# Deals are listed up to this many. Beyond it they are only drawn at random.
MAX_LISTED_DEALS = 1_500_000


@dataclass(frozen=True)
class Odds:
    """One hand's chances: of so many boards, those that it wins alone and those that it ties.

    ``equity`` is its share of the pot from 0 to 1. Unless the odds are ``exact``, the boards are a
    sample, and nineteen times in twenty a share of them is within ``margin`` of the truth.
    """

    cards: str
    wins: int
    ties: int
    boards: int
    equity: float
    exact: bool
    outs: tuple[Card, ...] = ()
    outs_to_tie: tuple[Card, ...] = ()

    @property
    def margin(self) -> float:
        return 0.0 if self.exact else MARGIN

    @property
    def method(self) -> str:
        """How the figures were found, in a sentence."""
        if self.exact:
            return f"Exact, from every one of {self.boards:,} ways that the cards can fall."
        return (
            f"An estimate from {self.boards:,} random deals, "
            f"within {100 * self.margin:.1f} points at 95% confidence."
        )

    def __str__(self) -> str:
        win, tie = self.wins / self.boards, self.ties / self.boards
        return f"{self.cards}: win {win:.2%} tie {tie:.2%} equity {self.equity:.2%}"


def calculate_odds(hands: Sequence[str], board: str = "", dead: str = "") -> list[Odds]:
    """The chances of 2 to 10 hold'em or Omaha hands. A hold'em hand may be a range.

    Raises InvalidHand if the cards are wrong.
    """
    return answer(Question.parse(hands, board, dead))


def answer(question: Question) -> list[Odds]:
    outcomes, exact = _count_or_sample(question)
    answers = []
    for holding, counts, (outs, outs_to_tie) in zip(
        question.holdings, outcomes.tolist(), find_outs(question), strict=True
    ):
        _, wins, *ties = counts
        pots = wins + sum(Fraction(count, sharers) for sharers, count in enumerate(ties, start=2))
        answers.append(
            Odds(
                cards=spell_holding(holding),
                wins=wins,
                ties=sum(ties),
                boards=sum(counts),
                equity=float(pots / sum(counts)),
                exact=exact,
                outs=cards_of(outs),
                outs_to_tie=cards_of(outs_to_tie),
            )
        )
    return answers


def _count_or_sample(question: Question) -> tuple[Outcomes, bool]:
    """The outcomes, and whether they are exact."""
    seats = range(len(question.holdings))
    singly = [Deals.to_one_seat(seat, question.possible_hands(seat)) for seat in seats]
    deals, *unlisted = join_narrowest(singly, MAX_LISTED_DEALS)
    if not len(deals):
        *others, last = (
            str(seat + 1) for seat in sorted(deals.seats) if _has_range(question, seat)
        )
        raise InvalidHand(
            f"Hands {', '.join(others)} and {last} cannot be dealt together: "
            "their ranges need the same cards."
        )
    if not unlisted and (outcomes := count_exactly(question, deals)) is not None:
        return outcomes, True
    # Any two cards can be dealt from what the others leave, which never clashes.
    narrower = [part for part in unlisted if not _takes_any_cards(question, *part.seats)]
    return sample(question, [deals, *narrower]), False


def _has_range(question: Question, seat: int) -> bool:
    return isinstance(question.holdings[seat], Range)


def _takes_any_cards(question: Question, seat: int) -> bool:
    holding = question.holdings[seat]
    return isinstance(holding, Range) and len(holding.hands) == EVERY_TWO_CARDS
