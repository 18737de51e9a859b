"""The parts of a running service that a route or a command is given."""

from threading import Event

from .db.database import Database
from .log.receipts import Signer
from .log.store import Log
from .settings import Settings


class Service:
    """The settings, database, log and signer that every feature uses. Each process has its own."""

    def __init__(self, settings: Settings, database: Database, log: Log) -> None:
        self.settings = settings
        self.database = database
        self.log = log
        self.signer = Signer(settings.signing_key_file, database)
        self.stopping = Event()

    def close(self) -> None:
        self.stopping.set()
        self.database.close()
