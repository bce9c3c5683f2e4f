"""What can be done at a table with no referee."""

from dealer.forms import MoveForm, ScoreForm, WordsForm
from dealer.models import Dealing, DealingSession, FreeMoves, Scoring
from dealer.models.roles import DEALER, PLAYER_OR_DEALER
from dealer.rules.moves import ARRANGING
from tabletop.core.names import isolated
from tabletop.models import PLAYER
from tabletop.web.access import action
from tabletop.web.forms import VersionForm, checked
from tabletop.web.questions import ask_first
from tabletop.web.visitors import Request


@action(DealingSession, DEALER)
def shuffle(request: Request, table: DealingSession) -> None:
    Dealing(table).shuffle(checked(VersionForm(request.POST))["version"])


@action(DealingSession, DEALER)
def deal(request: Request, table: DealingSession) -> None:
    Dealing(table).deal(checked(VersionForm(request.POST))["version"])


@action(DealingSession, DEALER)
def return_cards(request: Request, table: DealingSession) -> None:
    Dealing(table).return_cards(_version_to_end(request, table, "Yes, return cards"))


@action(DealingSession, DEALER)
def redeal(request: Request, table: DealingSession) -> None:
    Dealing(table).redeal(_version_to_end(request, table, "Yes, re-deal"))


@action(DealingSession, PLAYER_OR_DEALER)
def move(request: Request, table: DealingSession) -> str | None:
    values = checked(MoveForm(request.POST))
    FreeMoves(table).make(request.visitor, values["move"], values["round"])
    keeps_choice = values["kind"] in ARRANGING and not request.wants_fragment
    return f"{table.get_absolute_url()}?arranged" if keeps_choice else None


@action(DealingSession, PLAYER)
def add_words(request: Request, table: DealingSession) -> None:
    values = checked(WordsForm(request.POST))
    Dealing(table).add_words(request.visitor, values["words"], values["commitment"])


@action(DealingSession, PLAYER_OR_DEALER)
def write_score(request: Request, table: DealingSession) -> None:
    values = checked(ScoreForm(request.POST))
    scoring, row, points = Scoring(table), values["round"], values["points"]
    if lost := scoring.pad.overwritten(row, points):
        was = ", ".join(f"{isolated(name)} {old}" for name, old in lost.items())
        ask_first(request, f"Round {row} says {was}. Write over it?", button="Yes, write over it")
    scoring.write(request.visitor, row, points, may_mend=bool(lost))


def _version_to_end(request: Request, table: DealingSession, button: str) -> int:
    """A private round ends only after a question, during which its players may move."""
    version: int = checked(VersionForm(request.POST))["version"]
    if not (table.is_private and table.state.has_cards_out) or Dealing(table).has_dealt_since(
        version
    ):
        return version
    after = (
        "Hands that were not shown stay hidden."
        if table.round_in_play.get().hides_hands
        else "Everyone will then be able to see all of its hands."
    )
    question = f"Cards are in play. End the round? {after}"
    ask_first(request, question, button=button, keep="Keep playing")
    return table.version
