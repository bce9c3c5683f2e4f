from django.urls import path

from poker.rules.formats import Format
from poker.views import downloads, odds, results, starting

app_name = "poker"

urlpatterns = [
    path("", starting.index, name="index"),
    path("rules/", starting.rules, name="rules"),
    path("odds/", odds.odds, name="odds"),
    path("<token:link>/", results.result, name="file"),
    path("<token:link>/jump/", results.jump, name="jump"),
    path("<token:link>/delete/", results.delete, name="delete"),
    *(
        path(
            f"<token:link>/download/{format}/",
            downloads.hands,
            {"format": format},
            name=f"download-{format}",
        )
        for format in Format
    ),
    path("<token:link>/download/invalid/", downloads.invalid, name="download-invalid"),
    path("<token:link>/download/original/", downloads.original, name="download-original"),
]
