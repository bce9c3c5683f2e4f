"""Players at a card table, each in a browser of their own."""

from playwright.sync_api import expect

NAMES = ["North", "East", "South", "West"]
SMALL_PHONE = {"width": 360, "height": 640}
FITS_THE_SCREEN = """() => {
  const { right, bottom } = document.getElementById("felt").getBoundingClientRect();
  return right <= innerWidth && bottom + scrollY <= innerHeight;
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def place(page, name):
    return page.get_by_role("group", name=name, exact=True)


def cards_of(page, name):
    return place(page, name).locator("[data-card]")


def faces_of(page, name):
    return cards_of(page, name).evaluate_all("cards => cards.map(card => card.dataset.card)")


def choose(page, *faces):
    for face in faces:
        place(page, "Your hand").locator(f'input[value="{face}"]').check()


def join(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(place(page, "Your hand")).to_be_visible()


class Players:
    """Phones at a new private table, just dealt. The first is the dealer's."""

    def __init__(self, new_page, game, count, **options):
        options = {"reduced_motion": "reduce", "has_touch": True, "viewport": SMALL_PHONE} | options
        dealer = new_page("/dealer/", **options)
        dealer.get_by_label("Game", exact=True).select_option(label=game)
        if (referee := dealer.get_by_label("Referee")).is_visible():
            referee.uncheck()
        dealer.get_by_label("Players").fill(str(count))
        dealer.get_by_label("Private hands").check()
        press(dealer, "New table")
        self.link = dealer.get_by_label("Invite players").input_value()
        self.phones = [dealer, *(new_page(self.link, **options) for _ in range(count - 1))]
        for phone, name in zip(self.phones, NAMES, strict=False):
            join(phone, name)
        self._version = count
        self.wait_for_all()
        self.press(dealer, "Re-deal")

    def __iter__(self):
        return iter(self.phones)

    def press(self, phone, name):
        press(phone, name)
        self.moved()

    def tap(self, phone, name):
        place(phone, name).tap()
        self.moved()

    def moved(self, times=1):
        self._version += times
        self.wait_for_all()

    def wait_for_all(self):
        for phone in self.phones:
            phone.locator(f'#state[data-version="{self._version}"]').wait_for()

    @property
    def to_play(self):
        [phone] = [phone for phone in self.phones if phone.title().startswith("Your turn")]
        return phone

    @property
    def need_no_scrolling(self):
        return all(phone.evaluate(FITS_THE_SCREEN) for phone in self.phones)
