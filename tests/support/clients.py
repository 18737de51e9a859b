"""Clients of the API that read like the calls a client's author would make."""

from functools import cached_property

import httpx

from lanterloo.service.access.clubs import create_key

PLAYERS = ["Ann", "Ben", "Cy", "Di"]


def in_process(app):
    return Client(httpx.Client(transport=httpx.WSGITransport(app), base_url="http://testserver"))


class Client:
    """`get` and `post` insist on success and give the JSON; `request` gives the response."""

    def __init__(self, http, token=None):
        self.http = http
        self.token = token

    def using(self, token):
        return Client(self.http, token)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def request(self, method, path, headers=None, **options):
        return self.http.request(method, path, headers=self.headers | (headers or {}), **options)

    def get(self, path, **params):
        return succeeded(self.request("GET", path, params=params or None))

    def post(self, path, body=None, headers=None, **params):
        return succeeded(self.request("POST", path, headers, json=body, params=params or None))

    def delete(self, path):
        return succeeded(self.request("DELETE", path))

    def items(self, path, **params):
        """Every item of a list, through all its pages."""
        found, cursor = [], {}
        while True:
            page = self.get(path, **params, **cursor)
            found += page["items"]
            if page["next"] is None:
                return found
            cursor = {"cursor": page["next"]}


def succeeded(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response, status, code):
    """The problem document, which must be this one."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert (response.status_code, problem["code"]) == (status, code), problem
    assert problem["status"] == status
    assert problem["detail"]
    return problem


class Club:
    def __init__(self, service, anonymous, name):
        self.service = service
        self.anonymous = anonymous
        self.name = name

    def with_key(self, role):
        return self.anonymous.using(create_key(self.service, self.name, role))

    reader = cached_property(lambda self: self.with_key("reader"))
    writer = cached_property(lambda self: self.with_key("writer"))
    referee = cached_property(lambda self: self.with_key("referee"))
    owner = cached_property(lambda self: self.with_key("owner"))

    def as_player(self, player_id):
        """A client with a new token of that player's own."""
        return self.anonymous.using(self.writer.post(f"/v1/players/{player_id}/token")["token"])

    def open(self, mode="recorded", rules="three-card", players=PLAYERS, **table):
        body = {"mode": mode, "rules": rules, "players": players, **table}
        return Game(self, self.writer.post("/v1/games", body))


class Game:
    """A stored game. Moves are made by the club's referee, unless `by` says otherwise."""

    def __init__(self, club, opened):
        self.club = club
        self.opened = opened
        self.id = opened["id"]
        self.path = f"/v1/games/{self.id}"
        self.players = [seat["player"]["id"] for seat in opened.get("seats", ())]
        self.seats = [club.anonymous.using(token) for token in opened.get("seat_tokens", ())]

    def send(self, *moves, by=None, headers=None, **params):
        """One move, or a batch. Gives the response."""
        body = moves[0] if len(moves) == 1 else {"events": list(moves)}
        client = by or self.club.referee
        return client.request(
            "POST", f"{self.path}/events", headers, json=body, params=params or None
        )

    def make(self, *moves, **options):
        return succeeded(self.send(*moves, **options))

    def get(self, route="", by=None, **params):
        return (by or self.club.referee).get(self.path + route, **params)

    def events(self, by=None, **params):
        return (by or self.club.referee).items(f"{self.path}/events", **params)

    def play_turn(self, rng):
        """In a hosted game, the seat whose turn it is makes a legal move with its own token."""
        seat = self.get()["turn"]["seat"]
        state = self.get(by=self.seats[seat])
        turn = state["turn"]
        move = {"type": turn["action"]}
        if turn["action"] == "declare":
            move |= {"seat": seat, "choice": rng.choice([*turn["options"], turn["options"][0]])}
        elif turn["action"] == "exchange":
            held = state["hand"]["cards"][seat]
            move |= {"seat": seat, "discard": rng.sample(held, rng.randint(0, len(held)))}
        elif turn["action"] == "play":
            move |= {"seat": seat, "card": rng.choice(turn["options"])}
        return self.make(move, by=self.seats[seat])

    def play_hand(self, rng):
        """Plays until the next settlement, and gives the answers to the moves."""
        answers = [self.play_turn(rng)]
        while not any(event["type"] == "settle" for event in answers[-1]["events"]):
            answers.append(self.play_turn(rng))
        return answers
