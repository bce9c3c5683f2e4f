from django.urls import path

from carrom.models import Game
from carrom.views import playing, reviewing, starting
from tabletop.web.views.rooms import room_urls

app_name = "carrom"

urlpatterns = [
    path("", starting.index, name="index"),
    path("upload/", starting.upload, name="upload"),
    path("rules/", starting.rules, name="rules"),
    path("<token:link>/", playing.game, name="game"),
    path("<token:link>/fragment/", playing.fragment, name="fragment"),
    path("<token:link>/share-device/", playing.share_device, name="share-device"),
    path("<token:link>/play/", playing.play, name="play"),
    path("<token:link>/shoot/", playing.shoot, name="shoot"),
    path("<token:link>/take-back/", playing.ask_take_back, name="ask-take-back"),
    path("<token:link>/take-back/answer/", playing.answer_take_back, name="answer-take-back"),
    path("<token:link>/resign/", playing.confirm_resigning, name="confirm-resigning"),
    path("<token:link>/resign/confirm/", playing.resign, name="resign"),
    path("<token:link>/rematch/", playing.ask_rematch, name="ask-rematch"),
    path("<token:link>/rematch/decline/", playing.decline_rematch, name="decline-rematch"),
    path("<token:link>/replay/", reviewing.replay, name="replay"),
    path("<token:link>/replay/shots/<int:page>/", reviewing.replay_shots, name="replay-shots"),
    path("<token:link>/download/<slug:format>/", reviewing.export, name="download"),
    *room_urls(Game),
]
