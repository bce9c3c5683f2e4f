"""How the shared pages and commands find the games without importing them."""

from typing import TYPE_CHECKING, cast

from django.apps import AppConfig, apps

if TYPE_CHECKING:
    from tabletop.models import Record


class GameApp(AppConfig):
    """The configuration of a game's app. Its URLs are served under ``/<label>/``."""

    default = False
    blurb: str
    invitation: str
    """The words on the home page's button."""
    list_title: str
    record_model_name: str

    @property
    def record_model(self) -> "type[Record]":
        return cast("type[Record]", self.get_model(self.record_model_name))


def game_apps() -> list[GameApp]:
    return [app for app in apps.get_app_configs() if isinstance(app, GameApp)]
