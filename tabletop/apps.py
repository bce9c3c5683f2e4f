"""The shared app, and how its pages and commands find the games without importing them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.apps import AppConfig, apps
from django.urls import register_converter, reverse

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
    record_lists: Mapping[str, str]
    """The models that a browser lists, by the noun in "Your games". The main one is first."""
    more_pages: Mapping[str, str] = {}
    """Routes that the header and the home page link to, by the link's text."""
    quick_start = ""
    """The template of a form on the home page that starts a game with one press."""

    @property
    def shortcuts(self) -> Mapping[str, str]:
        """Addresses that the home page offers beside the blurb, by the link's text."""
        return {}

    @property
    def lists(self) -> list["RecordList"]:
        return [
            RecordList(self, noun, self.get_model(name)) for noun, name in self.record_lists.items()
        ]


@dataclass(frozen=True)
class RecordList:
    """One kind of record that a browser can have, such as its tables or its clubs."""

    app: GameApp
    noun: str
    model: Any

    def get_absolute_url(self) -> str:
        return reverse("own-records", args=[self.app.label, self.noun])


def game_apps() -> list[GameApp]:
    return [app for app in apps.get_app_configs() if isinstance(app, GameApp)]


def record_lists() -> list[RecordList]:
    return [listing for app in game_apps() for listing in app.lists]
