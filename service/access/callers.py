"""The caller of a request, and the rules for which games, cards and moves are open to them."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple, TypeAlias, assert_never

from lanterloo.domain import moves
from lanterloo.domain.events import Opened
from lanterloo.domain.moves import Move
from lanterloo.domain.refusal import listed
from lanterloo.domain.sight import EVERYTHING, Sight, hands_revealed
from lanterloo.domain.table import Mode

from ..db.idempotency import Idempotency
from ..db.sessions import Connection
from ..errors import Problem, invalid
from ..http.hooks import log_with_request
from ..log.games import GameRow, find_game, seat_of, seated_ids
from .clubs import Club, KeyRole

Role: TypeAlias = Literal["anonymous", "guest", "seat", "player"] | KeyRole

OWNERS: Final[tuple[Role, ...]] = ("owner",)
REFEREES: Final[tuple[Role, ...]] = ("referee", *OWNERS)
WRITERS: Final[tuple[Role, ...]] = ("writer", *REFEREES)
READERS: Final[tuple[Role, ...]] = ("reader", *WRITERS)
SEATED: Final[tuple[Role, ...]] = ("seat", "player")
ANYONE: Final[tuple[Role, ...]] = ("anonymous", "guest", *SEATED, *READERS)
OPERATOR: Final = "operator"  # the author of what a command stores


class View(NamedTuple):
    """Whose unplayed cards a caller is shown: those of one `seat`, and others by `reach`."""

    seat: int | None = None
    reach: Literal["public", "settled", "all"] = "public"  # nobody's, the settled hands' or all

    def sight(self, opening: Opened, hands_ended: int, closed: bool) -> Sight:
        """Work out which cards this view shows once a game has got this far."""
        if self.reach == "all":
            return EVERYTHING
        revealed = hands_revealed(opening.reveal, hands_ended, closed)
        return Sight(self.seat, max(revealed, hands_ended if self.reach == "settled" else 0))

    def sight_of(self, game: GameRow) -> Sight:
        return self.sight(game.opening, game.head.hands_ended, game.head.closed)


@dataclass(frozen=True)
class Caller:
    """Whoever is making a request, as their credential identifies them."""

    role: Role = "anonymous"
    id: str = ""
    membership: Club | None = None  # the club of a key, or of a seat's or a player's token
    game: str | None = None  # the only game that a token or a share link is for in this request
    view: View = View()  # noqa: RUF009
    generation: tuple[int, int] | None = None  # of the seat token behind it: (seat, generation)
    expires: float | None = None
    key_id: str | None = None  # the key behind it: its own, or that of a share link's maker
    player: str | None = None  # whose own token it is

    @property
    def club(self) -> Club:
        if self.membership is None:
            raise needs_credential()
        return self.membership

    @property
    def own_seat(self) -> int | None:
        """The seat for which a token acts. A share link may show a seat, but acts for none."""
        return self.view.seat if self.role in SEATED else None

    @property
    def author(self) -> str:
        """The name that the log gives this caller, in each event's `by`."""
        return self.id if self.own_seat is None else f"seat:{self.own_seat}"

    @property
    def credential(self) -> str:
        """The name of the caller's key or seat token, or of the one that made their link."""
        return f"seat:{self.generation[0]}" if self.generation else self.key_id or self.id

    def has_expired(self, now: float) -> bool:
        return self.expires is not None and self.expires <= now

    def require(self, roles: Sequence[str]) -> None:
        if self.role in roles:
            return
        if self.role == "anonymous":
            raise needs_credential()
        # An owner may do all that a referee may, so is named only where no other will do.
        named = [role for role in roles if role != "owner"] or roles
        wanted = listed((_CREDENTIALS[role] for role in named), "or")
        raise Problem("forbidden", f"This needs {wanted}, and you sent {_CREDENTIALS[self.role]}.")

    def idempotency(self, path: str, key: str, body: bytes) -> Idempotency:
        secret = self.club.secret
        scope = hmac.digest(secret, f"{self.id}\n{path}\n{key}".encode(), "sha256")
        return Idempotency(scope[:16], hmac.digest(secret, scope + body, "sha256")[:16])

    def belongs_to(self, game: GameRow) -> bool:
        """Say whether the credential is for this game or its club. Refuse a replaced token."""
        if self.game is None:
            return self.role in READERS and self.club.id == game.club_id
        if self.game != game.id:
            return False
        # Callers are cached for a moment. Checking here ends a replaced token at once.
        if self.generation and game.generation(self.generation[0]) != self.generation[1]:
            raise Problem("unauthenticated", "This seat's token has been replaced.")
        return True


_CREDENTIALS: Final = {
    "guest": "a share link",
    "seat": "a seat token",
    "player": "a player's token",
    "reader": "a reader key",
    "writer": "a writer key",
    "referee": "a referee key",
    "owner": "an owner key",
}


def needs_credential() -> Problem:
    detail = "Send a key or a token in the header `Authorization: Bearer …`."
    return Problem("unauthenticated", detail)


def no_such_game(caller: Caller) -> Problem:
    """Make the error for a missing game. A hidden one gets the same, so it stays secret."""
    if caller.role == "anonymous":
        return needs_credential()
    return Problem("not_found", "There is no such game.")


def at_table(connection: Connection, caller: Caller, game_id: str) -> Caller:
    """Make a player's token that of their seat in this game, if they have one."""
    seat = seat_of(connection, game_id, caller.player) if caller.player else None
    return caller if seat is None else replace(caller, game=game_id, view=View(seat))


def check_is_not_anothers(caller: Caller, player_id: str) -> None:
    """Refuse a player's token any other player, as if there were none."""
    if caller.player not in (None, player_id):
        raise Problem("not_found", "A player's token finds no player but its own.")


def view_for(caller: Caller, game: GameRow, asked: View | None) -> View:
    """Give the view that the caller gets of a game, and log it. Refuse one not open to them."""
    view = _allowed_view(caller, game, asked)
    log_with_request(seat=view.seat, reach=view.reach)
    return view


def _allowed_view(caller: Caller, game: GameRow, asked: View | None) -> View:
    belongs = caller.belongs_to(game)
    if not belongs and not game.details.public:
        raise no_such_game(caller)
    if asked is not None and asked.seat is not None:
        if belongs and may_see_seat(caller, game, asked.seat):
            return asked
        if caller.role == "anonymous":
            raise needs_credential()
        raise Problem("forbidden", f"This credential may not see the cards of seat {asked.seat}.")
    if asked is not None or not belongs:
        return View()
    if caller.game is not None:
        return caller.view
    if game.opening.mode == "recorded":
        return View(reach="all")
    return View(reach="settled" if caller.role in REFEREES else "public")


def may_see_seat(caller: Caller, game: GameRow, seat: int) -> bool:
    """Say whether a caller, who must belong to the game, may see that seat's cards."""
    if caller.game is not None:
        return caller.view.seat == seat or caller.view.reach == "all"
    return caller.role in WRITERS or game.opening.mode == "recorded"


def check_seat_exists(seat: int | None, seats: int) -> None:
    if seat is not None and seat >= seats:
        raise invalid({"/seat": f"There is no seat {seat}: the seats are 0 to {seats - 1}."})


def may_share(caller: Caller, game: GameRow) -> bool:
    """Say whether a caller, who must belong to the game, may make a share link for it."""
    # A recorded game's seat can be amended away, and a link would go on showing its cards.
    return caller.role in WRITERS or (caller.role in SEATED and game.opening.mode == "hosted")


def check_may_make(caller: Caller, move: Move, mode: Mode) -> None:
    """Refuse a move that the caller's credential does not allow."""
    if caller.role not in SEATED:
        # A reseed throws a hand in, along with any fine that a referee has ruled in it.
        for_referees = moves.needs_a_referee(move) or type(move) is moves.Reseed
        caller.require(REFEREES if for_referees else WRITERS)
        return
    if mode == "recorded" and type(move) is not moves.Dispute:
        detail = f"In a recorded game a player may dispute, but only the scorer sends {move.type}."
        raise Problem("forbidden", detail)
    match move:
        case moves.Deal():
            return
        case moves.Leave() if caller.role == "seat":
            detail = "A seat token may not send leave. A player's own token or a writer key may."
        case moves.Play() | moves.Declare() | moves.Exchange() | moves.Dispute() | moves.Leave():
            if move.seat in (None, caller.view.seat):
                return
            detail = f"This token is for seat {caller.view.seat}, not for seat {move.seat}."
        case (
            moves.Turn()
            | moves.Show()
            | moves.Settle()
            | moves.Report()
            | moves.Tally()
            | moves.Join()
            | moves.Ruling()
            | moves.Retract()
            | moves.Amend()
            | moves.Reseed()
            | moves.Close()
        ):
            leave = ", leave" if caller.role == "player" else ""
            may = f"deal, declare, exchange, play{leave} and dispute"
            detail = f"A seat may {may}, but not send {move.type}."
        case _:
            assert_never(move)
    raise Problem("forbidden", detail)


def own_game(connection: Connection, caller: Caller, game_id: str) -> GameRow:
    """Find a game that the caller belongs to. Refuse any other, even a public one."""
    game = find_game(connection, game_id)
    if game is None or not caller.belongs_to(game):
        raise no_such_game(caller)
    return game


def operator_of(club: Club) -> Caller:
    """Give the caller for a command. Whoever runs one has the database, and acts as a referee."""
    return Caller("referee", OPERATOR, club)


def viewed(
    connection: Connection, caller: Caller, game_id: str, asked: View | None
) -> tuple[GameRow, Sight]:
    """Find a game that the caller may see, and work out which of its cards they see."""
    game = find_game(connection, game_id)
    if game is None:
        raise no_such_game(caller)
    view = view_for(caller, game, asked)
    if view.seat is not None and view.seat >= len(game.opening.players):
        check_seat_exists(view.seat, len(seated_ids(connection, game.id)))
    return game, view.sight_of(game)
