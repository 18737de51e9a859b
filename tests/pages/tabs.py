"""A browser's tab, read as a person or a screen reader would read it."""

from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip("23456789TJQKA", _RANK_NAMES.split(), strict=True))
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def spoken(card):
    return "face-down card" if card == "??" else f"{_RANKS[card[0]]} of {_SUITS[card[1]]}"


def expect_cards(within, cards):
    """Exactly these cards, such as `"AH ?? 4D"`, by the names that a screen reader is given."""
    drawn = within.locator(".card")
    expect(drawn).to_have_count(len(cards.split()))
    for at, card in enumerate(cards.split()):
        expect(drawn.nth(at)).to_have_accessible_name(spoken(card))


class Tab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requested = []
        self.caption = page.locator(".caption")
        self.trick = page.locator(".trick")
        self.pool = page.locator(".pool b")
        self.alert = page.locator(".notice[role=alert]")
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requested.append(request.url))

    def seat(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)

    def download(self, button):
        with self.page.expect_download() as started:
            self.button(button).click()
        return started.value.path()

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    @contextmanager
    def failed_requests(self):
        """Chromium logs every request that fails, even one that the page expects to."""
        yield
        self.page.evaluate("null")  # Lets the last of the console's messages arrive.
        self.errors[:] = [each for each in self.errors if "Failed to load resource" not in each]
