from django.urls import path

from dealer.models import DealingSession
from dealer.views import playing, reviewing, starting
from tabletop.web.views.rooms import room_urls

app_name = "dealer"

urlpatterns = [
    path("", starting.index, name="index"),
    path("rules/", starting.rules, name="rules"),
    path("<token:link>/", playing.table, name="table"),
    path("<token:link>/fragment/", playing.fragment, name="fragment"),
    path("<token:link>/shuffle/", playing.shuffle, name="shuffle"),
    path("<token:link>/deal/", playing.deal, name="deal"),
    path("<token:link>/return/", playing.return_cards, name="return"),
    path("<token:link>/re-deal/", playing.redeal, name="re-deal"),
    path("<token:link>/turn-up/", playing.turn_up, name="turn-up"),
    path("<token:link>/hand-size/", playing.set_hand_size, name="hand-size"),
    path("<token:link>/hand-over/", playing.hand_over, name="hand-over"),
    path("<token:link>/vacate/", playing.vacate, name="vacate"),
    path("<token:link>/move/", playing.move, name="move"),
    path("<token:link>/words/", playing.add_words, name="words"),
    path("<token:link>/rounds/", reviewing.rounds, name="rounds"),
    path("<token:link>/rounds/<int:number>/", reviewing.one_round, name="round"),
    path("<token:link>/rounds/<int:number>/download/json/", reviewing.record, name="download"),
    *room_urls(DealingSession),
]
