"""A device and its tabs, read as a person or a screen reader would read them."""

import base64
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tools.programs import NODE_PROJECT

PHONE = {"width": 360, "height": 740}
ON_A_PHONE = {"viewport": PHONE, "has_touch": True}
PACKAGES = NODE_PROJECT / "node_modules"

_GIVE_KEY_ONCE = """
if (location.protocol === "http:" && !window.name) {
  window.name = "has a key";
  sessionStorage.setItem("key", "%s");
}
"""
# Keeps a copy of all that the page fetches, the stream included.
WIRETAP = """
window.heard = "";
const real = fetch;
window.fetch = async (...request) => {
  const response = await real(...request);
  const keep = new WritableStream({write: (text) => { window.heard += text; }});
  response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
  return response;
};
"""
_READ_QR_CODE = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const {width, height} = image;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return jsQR(canvas.getImageData(0, 0, width, height).data, width, height).data;
}"""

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


def cards_seen(game, seat):
    return set(re.findall(r"'([2-9TJQKA][SHDC])'", str(game.events(by=game.seats[seat]))))


class Device:
    """One person's browser profile. As it closes, its tabs must pass `check`, have logged no error,
    and have asked no other server for anything.
    """

    def __init__(self, browser, url, **options):
        self.url = url
        self.context = browser.new_context(base_url=url, reduced_motion="reduce", **options)
        self.tabs = []

    def visit(self, path, client=None, script=None):
        self.tabs.append(tab := Tab(self.context.new_page()))
        for each in filter(None, [client and _GIVE_KEY_ONCE % client.token, script]):
            tab.page.add_init_script(each)
        tab.page.goto(path)
        return tab

    @contextmanager
    def expecting_failures(self):
        yield
        for tab in self.tabs:
            tab.forget_failed_requests()

    @contextmanager
    def offline(self):
        with self.expecting_failures():
            self.context.set_offline(True)
            yield
            self.context.set_offline(False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.context:
            errors = [error for tab in self.tabs for error in tab.errors]
            for tab in self.tabs:
                if not tab.page.is_closed():
                    tab.check()
        assert not errors, errors
        ours = (f"{self.url}/", "blob:", "data:")
        assert [url for tab in self.tabs for url in tab.requested if not url.startswith(ours)] == []


class Tab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requested = []
        self.caption = page.locator(".caption")
        self.trick = page.locator(".trick")
        self.pool = page.locator(".pool b")
        self.alert = page.locator(".notice[role=alert]")
        self.dialog = page.get_by_role("dialog")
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

    def text(self, text):
        return self.page.get_by_text(text)

    def check(self):
        """The page as it stands has no axe violation, and fits the screen."""
        if self.page.evaluate("!window.axe"):
            self.page.evaluate((PACKAGES / "axe-core/axe.min.js").read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        faults = [
            (node["html"], node["failureSummary"]) for each in found for node in each["nodes"]
        ]
        assert not faults, (self.page.url, faults)
        assert not self.scrolls_sideways(), self.page.url

    def scan(self):
        """What a camera would read from the QR code on the screen."""
        picture = self.page.get_by_role("img", name="QR code").screenshot()
        self.page.evaluate((PACKAGES / "jsqr/dist/jsQR.js").read_text() + "; null")
        return self.page.evaluate(_READ_QR_CODE, base64.b64encode(picture).decode())

    @contextmanager
    def failed_requests(self):
        yield
        self.forget_failed_requests()

    def forget_failed_requests(self):
        """Chromium logs every request that fails, even one that the page expects to."""
        if not self.page.is_closed():
            self.page.evaluate("null")  # Lets the last of the console's messages arrive.
        self.errors[:] = [each for each in self.errors if "Failed to load resource" not in each]
