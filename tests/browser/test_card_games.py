"""Whole rounds of real games, on separate phones."""

from playwright.sync_api import expect

from poker.rules import Hand
from tests.browser.audit import audit
from tests.browser.card_players import NAMES, Players, button, cards_of, choose, faces_of, press

RANKS = "23456789TJQKA"


def write_score(players, phone, points):
    for name, each in points.items():
        phone.locator("#scoring").get_by_label(name).fill(str(each))
    players.press(phone, "Write score")


def play_a_trick_of_hearts(players):
    """Each follows suit if they can. Gives the phone that took it, and its cards."""
    played, suit = {}, None
    for _ in NAMES:
        phone = players.to_play
        hand = faces_of(phone, "Your hand")
        face = next((face for face in hand if face[1] == suit), hand[0])
        choose(phone, face)
        players.tap(phone, "Trick")
        played[face], suit = phone, suit or face[1]
    highest = max(played, key=lambda face: (face[1] == suit, RANKS.index(face[0])))
    return played[highest], list(played)


def test_a_round_of_hearts(new_page):
    players = Players(new_page, "Hearts", 4)
    north, east, *_ = players
    laptop = new_page(players.link, viewport={"width": 1280, "height": 720})
    assert players.need_no_scrolling

    passed = [faces_of(phone, "Your hand")[:3] for phone in players]
    for phone, faces in zip(players, passed, strict=True):
        if phone is east:
            expect(east.get_by_text("3 waiting")).to_be_visible()
            assert set(passed[0]).isdisjoint(faces_of(east, "Your hand"))
        choose(phone, *faces)
        players.press(phone, "Pass to")
    assert faces_of(east, "Your hand")[-3:] == passed[0]

    won = {phone: [] for phone in players}
    for number in range(13):
        taker, trick = play_a_trick_of_hearts(players)
        if number == 1:
            expect(laptop.locator("#trick small")).to_have_count(4)
            assert sorted(laptop.locator("#trick small").all_inner_texts()) == sorted(NAMES)
            assert players.need_no_scrolling
            audit(north)
        players.press(taker, "Take trick")
        won[taker] += trick

    points = {}
    for name, cards in zip(NAMES, won.values(), strict=True):
        assert faces_of(east, f"{name}’s tricks") == cards
        points[name] = sum(face[1] == "H" for face in cards) + 13 * ("QS" in cards)
    assert sum(points.values()) == 26
    assert players.need_no_scrolling
    write_score(players, east, points)
    expect(laptop.locator("#totals td")).to_have_text([str(each) for each in points.values()])


def test_a_round_of_gin_rummy(new_page):
    players = Players(new_page, "Gin Rummy", 2)
    north, east = players
    [upcard] = faces_of(north, "Pile")
    players.press(north, "Take top")
    choose(north, upcard)
    players.press(north, "Play")
    players.press(north, "Undo")  # A slip: that is the card that North wanted.
    expect(east.locator("#latest")).to_contain_text("North undid their play.")
    choose(north, faces_of(north, "Your hand")[0])
    players.press(north, "Play")

    for phone in east, north:
        assert players.to_play is phone
        phone.locator('[data-place="deck"]').tap()
        players.moved()
        choose(phone, faces_of(phone, "Your hand")[0])
        players.press(phone, "Play")
    expect(east.get_by_text("29 cards left")).to_be_visible()

    # North knocks, and East lays a card off. The table leaves it to them what makes a meld.
    hand = faces_of(north, "Your hand")
    expect(button(north, "Pick up")).to_be_hidden()
    draw_button = button(east, "Draw").bounding_box()
    for meld in hand[:3], hand[3:6], hand[6:9]:
        choose(north, *meld)
        players.press(north, "Lay down")
    assert button(east, "Draw").bounding_box() == draw_button
    expect(button(north, "Pick up")).to_be_hidden()
    choose(east, laid_off := faces_of(east, "Your hand")[0])
    east.get_by_role("group", name="North’s group").first.tap()
    players.moved()
    for phone in players:
        phone.get_by_text("More", exact=True).click()
        players.press(phone, "Show hand")
    assert faces_of(east, "North’s group") == [*hand[:3], laid_off, *hand[3:9]]
    assert faces_of(east, "North") == hand[9:]
    assert players.need_no_scrolling
    audit(east)
    write_score(players, north, {"North": 41})
    expect(east.locator("#totals td")).to_have_text(["41", "0"])


def test_a_round_of_holdem(new_page):
    players = Players(new_page, "Texas hold'em", 3)
    north, east, south = players
    hands = {
        name: faces_of(phone, "Your hand") for name, phone in zip(NAMES, players, strict=False)
    }
    for size in 3, 4, 5:
        players.press(north, "Burn")
        players.press(north, "To the board")
        expect(cards_of(south, "Board")).to_have_count(size)
    players.press(south, "Fold")
    for phone in north, east:
        players.press(phone, "Show hand")
    players.press(east, "Who won?")

    board = faces_of(south, "Board")
    first, second = (Hand.parse(" ".join(hands[name] + board), best=True) for name in NAMES[:2])
    verdict = {1: "North wins", 0: "North and East tie", -1: "East wins"}
    expect(south.locator("#latest")).to_contain_text(verdict[(first > second) - (first < second)])
    assert first == second or south.locator(".card.marked").count() == 5
    assert players.need_no_scrolling
    audit(north)

    press(north, "Return cards")
    press(north, "Yes, return cards")
    east.get_by_role("link", name="Round 1").click()
    expect(east.get_by_text("Hands hidden")).to_be_visible()
    expect(cards_of(east, "South")).to_have_count(0)
    press(north, "Reveal rounds")
    press(north, "Yes, reveal rounds")
    expect(button(north, "Reveal rounds")).to_be_hidden()
    east.reload()
    assert faces_of(east, "South") == hands["South"]
    expect(east.get_by_text("The record holds")).to_be_visible()
