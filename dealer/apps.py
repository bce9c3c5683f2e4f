from django.urls import reverse

from tabletop.apps import GameApp


class DealerConfig(GameApp):
    default = True
    name = "dealer"
    verbose_name = "Card games"
    blurb = "Each hand on its own phone, or a plain deck for any game."
    quick_start = "dealer/quick_start.html"
    invitation = "Deal cards"
    record_lists = {"tables": "DealingSession"}

    @property
    def shortcuts(self) -> dict[str, str]:
        from dealer.rules.referees import REFEREES

        form = reverse("dealer:index")
        return {referee.game.name: f"{form}?game={key}" for key, referee in REFEREES.items()}
