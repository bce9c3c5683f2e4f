from tabletop.apps import GameApp


class PokerConfig(GameApp):
    default = True
    name = "poker"
    verbose_name = "Poker"
    blurb = "Have every hand in a file named, and each showdown settled."
    invitation = "Name some hands"
    record_lists = {"files": "HandFile"}
    more_pages = {"Odds": "poker:odds"}
