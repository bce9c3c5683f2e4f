"""The shared app, and how its pages and commands find the games without importing them."""

from typing import Any

from django.apps import AppConfig, apps
from django.urls import register_converter

from tabletop.core.tokens import TokenConverter


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        register_converter(TokenConverter, "token")


class GameApp(AppConfig):
    """The configuration of a game's app. Its URLs are served under ``/<label>/``."""

    default = False
    blurb: str
    invitation: str
    """The words on the home page's button."""
    list_title: str
    record_model_name: str

    @property
    def record_model(self) -> Any:
        return self.get_model(self.record_model_name)


def game_apps() -> list[GameApp]:
    return [app for app in apps.get_app_configs() if isinstance(app, GameApp)]
