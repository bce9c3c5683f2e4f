from django.apps import AppConfig
from django.urls import register_converter

from tabletop.tokens import TokenConverter


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        register_converter(TokenConverter, "token")
