from tabletop.apps import GameApp


class CarromConfig(GameApp):
    default = True
    name = "carrom"
    blurb = "Keep score for Clean Strike on two phones, or play it on screen."
    invitation = "Play carrom"
    list_title = "Your games"
    record_model_name = "Game"
