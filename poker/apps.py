from tabletop.apps import GameApp


class PokerConfig(GameApp):
    default = True
    name = "poker"
    verbose_name = "Poker"
    blurb = "Bring a file of poker hands, however it was typed, and have every one named."
    invitation = "Name some hands"
    record_lists = {"files": "HandFile"}
    more_pages = {"Odds": "poker:odds"}
