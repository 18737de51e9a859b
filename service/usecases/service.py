"""What every use case needs."""

from threading import Event

from ..settings import Settings
from ..statistics.projection import Statistics
from ..storage.database import Database
from ..storage.log import Log
from ..storage.projections import Seats, Snapshots
from .credentials import Credentials
from .feed import Feed
from .signing import Signer


class Service:
    """One for each process. Nothing in it is state that another server would need."""

    def __init__(self, settings: Settings, database_url: str, *, serving: bool = False) -> None:
        self.settings = settings
        self.database_url = database_url
        self.database = Database(database_url, settings, serving=serving)
        self.signer = Signer(settings.signing_key_file, self.database)
        self.credentials = Credentials(self.database)
        self.log = Log([Snapshots, Seats, Statistics])
        self.stopping = Event()
        self.feed = Feed(self.database, settings, self.stopping)

    def close(self) -> None:
        self.stopping.set()
        self.database.close()
