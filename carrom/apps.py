from tabletop.apps import GameApp


class CarromConfig(GameApp):
    default = True
    name = "carrom"
    blurb = "Classic or Clean Strike, on screen or at a real board."
    quick_start = "carrom/quick_start.html"
    invitation = "Play carrom"
    record_lists = {"games": "Game", "clubs": "Club"}
    more_pages = {"Clubs": "carrom:clubs"}
