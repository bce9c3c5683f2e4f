from dealer.rules.computer import Level, choose
from dealer.rules.decks import read, spell
from dealer.rules.referees import referee
from tests.dealer.referees.games import after, allowed, facts, laid_out, points, refusal, told


def fish(*hands, deck="9S 9D", **rest):
    return laid_out("go-fish", *hands, deck=deck, **rest)


def books(*seats):
    """From the twos up, one for each of these seats."""
    return {
        f"group_{seat}_{number}": " ".join(rank + suit for suit in "HCSD")
        for number, (seat, rank) in enumerate(zip(seats, "23456789TJQK", strict=False), start=1)
    }


def test_one_asks_a_seat_that_holds_cards_for_a_rank_that_one_holds():
    game = fish("QH QS TD", "2C", "")
    assert game.actions(1) == ("ask 2 Q", "ask 2 T")
    assert game.spell("ask 2", read("QS")) == "ask 2 Q"
    assert refusal(game, "ask 2 2") == "You can ask only for a rank that you hold."
    for seat in (1, 3, 9):
        assert refusal(game, f"ask {seat} Q") == "You can ask only another player who holds cards."


def test_all_of_the_rank_is_handed_over_and_one_asks_again():
    game = after(fish("6H", "6C 2C 6D"), "ask 2 6")
    assert (spell(game.hand(1)), game.to_act) == ("6H 6C 6D", (1,))
    assert told(game) == "South asked West for sixes, and got 2 cards."


def test_a_miss_draws_a_hidden_card_and_the_turn_goes_left():
    game = after(fish("QH", "2C", "3C"), "ask 3 Q")
    assert told(game, last=2) == "South asked North for queens. Go fish! South drew a card."
    assert game.to_act == (2,)
    assert after(fish("QH", "2C", "3C", deck=""), "ask 3 Q").to_act == (2,)


def test_drawing_what_was_asked_for_shows_it_once_and_keeps_the_turn():
    game = after(fish("9H", "2C"), "ask 2 9")
    assert told(game) == "South drew the nine of diamonds, just what was asked for."
    assert (game.to_act, game.table.shown) == ((1,), frozenset())


def test_a_book_is_laid_down_at_once_even_from_the_deal():
    game = fish("2C", "QH QS 3C QD QC").begin()
    assert (told(game), facts(game, 2)) == ("West laid down the four queens.", {"Books": "1"})


def test_an_empty_hand_draws_or_is_passed_over():
    assert allowed(after(fish("QH", "", "3C"), "ask 3 Q")) == {"ask 1 9", "ask 3 9"}
    assert after(fish("QH", "", "3C", deck=""), "ask 3 Q").to_act == (3,)


def test_with_nobody_to_ask_one_draws_and_the_turn_goes_left():
    game = after(fish("QH", "QC"), "ask 2 Q")
    assert (spell(game.hand(1)), spell(game.hand(2)), game.to_act) == ("QH QC 9D", "9S", (2,))


def test_the_most_books_win_and_a_tie_is_shared():
    game = fish("AH AC", "AS AD", "", deck="", **books(*[1] * 4, *[2] * 5, *[3] * 3))
    game = after(game, "ask 2 A")
    assert (points(game), game.winners) == ([5, 5, 3], (1, 2))


def test_books_count_in_a_game_that_goes_on_too_long(monkeypatch):
    monkeypatch.setattr(referee, "MAX_ACTIONS", 1)
    assert after(fish("QH", "KC", **books(2)), "ask 2 Q").winners == (2,)


def test_hard_remembers_what_others_asked_for():
    game = fish("2H 3H 4H 5H 6H 7H 8H", "2C 3C 4C 5C 6C 7C 8C", "5D TD JD QD KD AD AS", turn=3)
    game = after(game, "ask 2 5", "ask 2 A")
    assert choose(game.view(1), Level.HARD) == "ask 3 5"
