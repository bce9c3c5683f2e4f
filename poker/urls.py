from django.urls import path

from poker import views
from poker.rules.formats import Format

app_name = "poker"

urlpatterns = [
    path("", views.index, name="index"),
    path("rules/", views.rules, name="rules"),
    path("<token:link>/", views.result, name="file"),
    path("<token:link>/jump/", views.jump, name="jump"),
    path("<token:link>/delete/", views.delete, name="delete"),
    *(
        path(
            f"<token:link>/download/{format}/",
            views.download_hands,
            {"format": format},
            name=f"download-{format}",
        )
        for format in Format
    ),
    path("<token:link>/download/invalid/", views.download_invalid, name="download-invalid"),
    path("<token:link>/download/original/", views.download_original, name="download-original"),
]
