from django.urls import path

from poker.views import downloads, naming, odds, results, rules
from poker.writing import Format

app_name = "poker"

urlpatterns = [
    path("", naming.index, name="index"),
    path("rules/", rules.rules, name="rules"),
    path("odds/", odds.odds, name="odds"),
    path("<token:link>/", results.result, name="file"),
    path("<token:link>/jump/", results.jump, name="jump"),
    path("<token:link>/edit/", naming.edit, name="edit"),
    path("<token:link>/again/", naming.name_again, name="name-again"),
    path("<token:link>/rename/", results.rename, name="rename"),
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
