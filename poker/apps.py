from tabletop.apps import GameApp


class PokerConfig(GameApp):
    default = True
    name = "poker"
    verbose_name = "Poker"
    blurb = "Bring a file of poker hands, however it was typed, and have every one named."
    invitation = "Name some hands"
    list_title = "Your files"
    record_model_name = "HandFile"
