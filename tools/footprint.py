"""Measures how many bytes a hand takes in PostgreSQL. Run as `python -m tools.footprint`.

Four seats play hosted `classic` games, move by move and each under an idempotency key.
"""

import random
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final
from uuid import uuid4

from flask.testing import FlaskClient
from tqdm import trange

from lanterloo.service.access.clubs import create_key
from lanterloo.service.app import create_app, create_service
from lanterloo.service.context import Service
from lanterloo.service.db.local_postgres import private_cluster
from lanterloo.service.db.migrating import migrate
from lanterloo.service.feed.numbering import number_news
from lanterloo.service.settings import read_settings

GAMES: Final = 50
HANDS_A_GAME: Final = 20

_SIZES: Final = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"


def play_game(client: FlaskClient, rng: random.Random) -> None:
    def post(path: str, body: dict[str, Any]) -> Any:
        response = client.post(path, json=body, headers={"Idempotency-Key": str(uuid4())})
        assert response.status_code == 201, response.text
        return response.json

    table = {"rules": "classic", "players": ["Ann", "Ben", "Cy", "Di"], "max_hands": HANDS_A_GAME}
    answer = post("/v1/games", {"mode": "hosted", **table})
    path = f"/v1/games/{answer['id']}"
    while turn := answer["turn"]:
        move = {"type": turn["action"]}
        if turn["action"] == "declare":
            move |= {"seat": turn["seat"], "choice": rng.choice(turn["options"])}
        elif turn["action"] == "play":
            legal = client.get(f"{path}?seat={turn['seat']}").get_json()["turn"]["options"]
            move |= {"seat": turn["seat"], "card": rng.choice(legal)}
        answer = post(f"{path}/events", move)


def measure(service: Service) -> None:
    client, rng = create_app(service).test_client(), random.Random(0)
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {create_key(service, 'Club', 'writer')}"
    with service.database.connection() as connection:
        before: dict[str, int] = dict(connection.execute(_SIZES))
        for _ in trange(GAMES, unit="game", leave=False, disable=None):
            play_game(client, rng)
            number_news(connection)
        connection.execute("VACUUM feed_queue")  # It is empty, but keeps its pages until then.
        grown = {table: size - before[table] for table, size in connection.execute(_SIZES)}
        [(hands, events)] = connection.execute("SELECT sum(hands_ended), sum(version) FROM games")
    print(f"{hands} hands of {events / hands:.1f} events. Bytes for each, indexes included:")
    for table, size in [*sorted(grown.items()), ("in all", sum(grown.values()))]:
        print(f"{table:16}{size / hands:8.0f}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, private_cluster(Path(folder)) as url:
        migrate(url)
        with closing(create_service(read_settings({"LANTERLOO_DATA_DIR": folder}), url)) as running:
            measure(running)
