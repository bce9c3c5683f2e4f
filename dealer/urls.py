from django.urls import path

from dealer.models import DealingSession
from dealer.views import computer, hosting, playing, refereed, reviewing, showing, starting
from tabletop.web.views.rooms import room_urls

app_name = "dealer"

urlpatterns = [
    path("", starting.index, name="index"),
    path("hearts/", computer.hearts, name="quick-start"),
    path("rules/", starting.rules, name="rules"),
    path("<token:link>/", showing.table, name="table"),
    path("<token:link>/fragment/", showing.fragment, name="fragment"),
    path("<token:link>/frames/<int:version>/<int:start>/", showing.frames, name="frames"),
    path("<token:link>/hint/", showing.hint, name="hint"),
    path("<token:link>/start/", refereed.start, name="start"),
    path("<token:link>/next-round/", refereed.next_round, name="next-round"),
    path("<token:link>/act/", refereed.act, name="act"),
    path("<token:link>/end-game/", refereed.end_game, name="end-game"),
    path("<token:link>/sit/", refereed.sit, name="sit"),
    path("<token:link>/rename/", refereed.rename, name="rename"),
    path("<token:link>/leave/", refereed.leave, name="leave"),
    path("<token:link>/give-to-computer/", refereed.give_to_computer, name="give-to-computer"),
    path("<token:link>/take-over/", refereed.take_over, name="take-over"),
    path("<token:link>/add-computer/", hosting.add_computer, name="add-computer"),
    path("<token:link>/level/", hosting.set_level, name="level"),
    path("<token:link>/shuffle/", playing.shuffle, name="shuffle"),
    path("<token:link>/deal/", playing.deal, name="deal"),
    path("<token:link>/return/", playing.return_cards, name="return"),
    path("<token:link>/re-deal/", playing.redeal, name="re-deal"),
    path("<token:link>/move/", playing.move, name="move"),
    path("<token:link>/words/", playing.add_words, name="words"),
    path("<token:link>/score/", playing.write_score, name="score"),
    path("<token:link>/new-pad/", hosting.start_new_pad, name="new-pad"),
    path("<token:link>/game/", hosting.change_game, name="game"),
    path("<token:link>/hand-size/", hosting.set_hand_size, name="hand-size"),
    path("<token:link>/hiding/", hosting.set_hiding, name="hiding"),
    path("<token:link>/reveal/", hosting.reveal_rounds, name="reveal"),
    path("<token:link>/hand-over/", hosting.hand_over, name="hand-over"),
    path("<token:link>/vacate/", hosting.vacate, name="vacate"),
    path("<token:link>/lost-phone/", hosting.offer_seat, name="lost-phone"),
    path("<token:link>/seat/<token:key>/share/", hosting.share_seat, name="share-seat"),
    path("<token:link>/dealing/", hosting.dealing_link, name="dealing-link"),
    path("<token:link>/dealing/<token:key>/", hosting.dealing_offer, name="dealing-offer"),
    path("<token:link>/dealing/<token:key>/take/", hosting.move_dealing, name="move-dealing"),
    path("<token:link>/rounds/", reviewing.rounds, name="rounds"),
    path("<token:link>/rounds/<int:number>/", reviewing.one_round, name="round"),
    path("<token:link>/rounds/<int:number>/download/json/", reviewing.record, name="download"),
    *room_urls(DealingSession),
]
