from tabletop.apps import GameApp


class DealerConfig(GameApp):
    default = True
    name = "dealer"
    blurb = "A deck for any card game, with each hand on its own phone."
    invitation = "Deal cards"
    record_lists = {"tables": "DealingSession"}
