from tabletop.apps import GameApp


class CarromConfig(GameApp):
    default = True
    name = "carrom"
    blurb = "Keep score for Clean Strike on two phones, or play it on screen."
    invitation = "Play carrom"
    record_lists = {"games": "Game", "clubs": "Club"}
    more_pages = {"Clubs": "carrom:clubs"}
