from django.urls import URLPattern, URLResolver, include, path

from carrom.models import Club, Game
from carrom.views import clubs, evenings, fixtures, players, playing, reviewing, starting
from tabletop.models import LINK_HOLDER
from tabletop.web.access import action
from tabletop.web.views.hiding import hide
from tabletop.web.views.rooms import room_urls

app_name = "carrom"

evening_urls = [
    path("", evenings.evening, name="evening"),
    path("fragment/", evenings.fragment, name="evening-fragment"),
    path("events/", evenings.events, name="evening-events"),
    path("screen/", evenings.screen, name="big-screen"),
    path("screen/fragment/", evenings.screen_fragment, name="big-screen-fragment"),
    path("games/<int:game_id>/result/", evenings.enter_result, name="quick-result"),
    path("admit/", evenings.admit, name="admit"),
    path("admit-newcomer/", evenings.admit_newcomer, name="admit-newcomer"),
    path("see-off/", evenings.see_off, name="see-off"),
    path("cancel/", evenings.cancel, name="cancel-evening"),
    path("download/<slug:table>/", evenings.export, name="evening-download"),
]

club_urls: list[URLPattern | URLResolver] = [
    path("", clubs.club, name="club"),
    path("rename/", clubs.rename, name="rename-club"),
    path("delete/", clubs.delete, name="delete-club"),
    path("hide/", action(Club, LINK_HOLDER)(hide), name="hide-club"),
    path("download/<slug:table>/", clubs.export, name="club-download"),
    path("players/add/", clubs.add_players, name="add-players"),
    path("players/<int:player_id>/", players.player, name="player"),
    path("players/<int:player_id>/rename/", players.rename, name="rename-player"),
    path("players/<int:player_id>/retire/", players.retire, name="retire"),
    path("players/<int:player_id>/merge/", players.merge, name="merge"),
    path("evenings/new/", clubs.hold_evening, name="new-evening"),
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
    path("<token:link>/record-board/", playing.record_board, name="record-board"),
    path("<token:link>/computer-turn/", playing.computer_turn, name="computer-turn"),
    path("<token:link>/shoot/", playing.shoot, name="shoot"),
    path("<token:link>/take-back/", playing.ask_take_back, name="ask-take-back"),
    path("<token:link>/take-back/answer/", playing.answer_take_back, name="answer-take-back"),
    path("<token:link>/resign/", playing.resign, name="resign"),
    path("<token:link>/rematch/", playing.ask_rematch, name="ask-rematch"),
    path("<token:link>/rematch/decline/", playing.decline_rematch, name="decline-rematch"),
    path("<token:link>/replay/", reviewing.replay, name="replay"),
    path("<token:link>/replay/shots/<int:page>/", reviewing.replay_shots, name="replay-shots"),
    path("<token:link>/download/<slug:format>/", reviewing.export, name="download"),
    *room_urls(Game),
    path("<token:link>/evening/", fixtures.evening, name="evening-of-game"),
    path("<token:link>/take-seats/", fixtures.take_seats, name="take-seats"),
    path("<token:link>/free-seat/", fixtures.free_seat, name="free-seat"),
    path("<token:link>/result/", fixtures.result, name="result"),
    path("<token:link>/result/enter/", fixtures.enter_result, name="enter-result"),
    path("<token:link>/result/correct/", fixtures.correct_result, name="correct-result"),
    path("<token:link>/call-time/", fixtures.call_time, name="call-time"),
    path("<token:link>/organise/", fixtures.organise, name="organise"),
    path("<token:link>/walkover/", fixtures.record_walkover, name="walkover"),
    path("<token:link>/void/", fixtures.void, name="void"),
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/forecast/", clubs.forecast, name="forecast"),
    path("clubs/<token:link>/", include(club_urls)),
]
