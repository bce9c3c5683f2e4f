from django.urls import URLPattern, URLResolver, include, path

from carrom.models import Club, Game
from carrom.views import clubs, evenings, fixtures, playing, reviewing, starting
from tabletop.models import Who
from tabletop.web.access import action
from tabletop.web.views.rooms import hide, room_urls

app_name = "carrom"

evening_urls = [
    path("", evenings.evening, name="evening"),
    path("fragment/", evenings.fragment),
    path("events/", evenings.events),
    path("screen/", evenings.screen, name="big-screen"),
    path("screen/fragment/", evenings.screen_fragment),
    path("screen/events/", evenings.events),
    path("admit/", evenings.admit),
    path("admit-newcomer/", evenings.admit_newcomer),
    path("see-off/", evenings.see_off),
    path("cancel/", evenings.cancel),
    path("download/<slug:table>/", evenings.export, name="evening-download"),
]

club_urls: list[URLPattern | URLResolver] = [
    path("", clubs.club, name="club"),
    path("rename/", clubs.rename),
    path("hide/", action(Club, Who.LINK_HOLDER)(hide)),
    path("download/<slug:table>/", clubs.export, name="club-download"),
    path("players/add/", clubs.add_players),
    path("players/<int:player_id>/", clubs.player, name="player"),
    path("players/<int:player_id>/rename/", clubs.rename_player),
    path("players/<int:player_id>/retire/", clubs.retire),
    path("players/<int:player_id>/merge/", clubs.merge),
    path("evenings/new/", evenings.hold),
    path("evenings/<int:number>/", include(evening_urls)),
]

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
    path("<token:link>/evening/", fixtures.evening),
    path("<token:link>/take-seats/", fixtures.take_seats),
    path("<token:link>/free-seat/", fixtures.free_seat),
    path("<token:link>/organise/", fixtures.organise),
    path("<token:link>/walkover/", fixtures.record_walkover),
    path("<token:link>/void/", fixtures.void),
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/<token:link>/", include(club_urls)),
]
