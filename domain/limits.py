"""The limits on the size of a game, and of the text in it."""

from typing import Final

MAX_HANDS: Final = 10_000
MAX_EVENTS: Final = 500_000
MAX_SEATS: Final = 64
MAX_OPEN_DISPUTES: Final = 100
MAX_REPLAYS: Final = 100  # in one hand
MAX_SECONDS_TO_A_TURN: Final = 14 * 24 * 60 * 60
MAX_CHIPS: Final = 1_000_000_000
MAX_NAME: Final = 100
MAX_LABEL: Final = 200  # a title or an external id
MAX_NOTE: Final = 2_000
MAX_TAGS: Final = 20
MAX_TAG: Final = 50
