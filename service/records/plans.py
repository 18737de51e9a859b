"""Plans: what a record will do to a club's games. Here they are stored, and answered for."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict, cast

from lanterloo.domain.game import Game, net_change
from lanterloo.domain.notices import Notice
from lanterloo.domain.state import State
from lanterloo.domain.table import Player

from ..access.callers import Caller
from ..context import Service
from ..db.idempotency import Idempotency, recall, remember
from ..db.races import Raced, until_unraced
from ..db.sessions import Connection
from ..games.answers import GameState, NoticeJson, game_state, notice
from ..games.reading import read_state
from ..log.chain import timestamp
from ..log.games import GameRow, insert_game
from ..log.reading import EVENTS_TO_A_PAGE, links
from ..log.receipts import Receipt, SigningKey
from ..log.store import Draft
from ..players.roster import Roster
from ..players.schemas import PlayerName, player_name
from ..players.sql import players_of
from .judging import Judged
from .resemblance import like_another_player, players_alike
from .schemas import Written
from .validating import notices_on


class Changes(TypedDict):
    """What a record did to its game. All are zero if nothing was stored."""

    retracted: Annotated[int, "How many events were retracted."]
    added: Annotated[int, "How many were added, not counting an opening or a `retract`."]
    delta: Annotated[Sequence[int], "The change in each seat's net chips."]


class CorrectedGame(GameState):
    changes: Changes
    notices: list[NoticeJson]
    created_players: Annotated[list[PlayerName], "The players that this request made."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]


class Plan(NamedTuple):
    """A record that is fit to store, and the events that will make a game of the club say it."""

    judged: Judged
    row: GameRow  # at version 0 if the game is new
    before: State
    game: Game  # after the draft
    draft: Draft  # empty if there is nothing to store
    retracted: int = 0
    remarks: Sequence[Notice] = ()  # They name no player, as they may be remembered.
    import_key: bytes | None = None
    seated: Sequence[Player] = ()
    created: Sequence[Player] = ()
    alike: Sequence[tuple[Player, Player]] = ()  # a new player, and one with a name close to theirs

    @property
    def is_new(self) -> bool:
        return self.row.head.version == 0 and bool(self.draft.entries)

    @property
    def is_rehearsed(self) -> bool:
        """Say whether the game is not stored, but would have been earlier in this dry run."""
        return self.row.head.version == 0 and not self.draft.entries

    @property
    def changes(self) -> Changes:
        added = self.game.state.version - self.before.version - bool(self.retracted)
        delta = net_change(self.before, self.game.state)
        return {"retracted": self.retracted, "added": added, "delta": delta}

    @property
    def notices(self) -> list[Notice]:
        return _notices(self.judged.written, self.remarks, self.alike)


class _Remembered(NamedTuple):
    """What came of one plan: enough to answer a repeat of the request, and no name."""

    game: str
    version: int
    is_new: bool
    created: list[str]
    changes: Changes | None = None  # Schema revisions before 0005 kept none of these three.
    remarks: Sequence[tuple[Any, str]] = ()
    alike: Sequence[list[str]] = ()


def _remembered(plan: Plan) -> _Remembered:
    return _Remembered(
        plan.row.id,
        plan.game.state.version,
        plan.is_new,
        [str(player.id) for player in plan.created],
        plan.changes,
        [(remark.code, remark.detail) for remark in plan.remarks],
        [[str(player.id) for player in pair] for pair in plan.alike],
    )


def with_its_players(connection: Connection, plan: Plan, roster: Roster, planned: int) -> Plan:
    """Finish a plan with its players. Of those planned after the first `planned`, make only the
    ones that its events name.
    """
    named = {*plan.row.opening.players} if plan.is_new else set()
    named |= {getattr(entry.event, "player", "") for entry in plan.draft.entries}
    roster.forget(planned, but=named)
    seated = plan.judged.reading.players
    if plan.row.head.version:
        seated = roster.players(connection, plan.game.state.players)
    created = roster.created[planned:]
    alike = players_alike(connection, roster, created, seated)
    return plan._replace(seated=seated, created=created, alike=alike)


def store(
    service: Service, caller: Caller, plans: list[Plan], roster: Roster, once: Idempotency | None
) -> None:
    """Store all of some plans or none. Raise Raced if a game or a player has changed meanwhile."""
    due = [plan for plan in plans if plan.draft.entries]
    if not due and not once:
        return
    with service.database.storing(caller.club.id) as connection, connection.transaction():
        if len(due) > 1 or any(len(plan.draft.entries) > EVENTS_TO_A_PAGE for plan in due):
            # A rival may be storing the same long record, so wait for its locks without limit.
            connection.execute("SET LOCAL lock_timeout = 0")
        remember(connection, once, {"games": [list(_remembered(plan)) for plan in plans]})
        # Store in date order, or two score sheets that share evenings could deadlock.
        for plan in sorted(due, key=lambda plan: str(plan.row.details.played_on)):
            if plan.is_new and not insert_game(connection, plan.row, plan.import_key):
                raise Raced
            service.log.append(connection, plan.row, plan.draft)
        if due:
            roster.commit(connection)


def carry_out(
    service: Service,
    caller: Caller,
    records: Sequence[Written],
    attempt: Callable[[], list[Plan]],
    once: Idempotency | None,
    dry_run: bool,
) -> list[tuple[CorrectedGame, bool]]:
    """Answer for each record, and say whether its game is new.

    `attempt` plans and stores them. It is not called if the request is a repeat.
    """
    key = None if dry_run else service.signer.key()

    def answers() -> list[tuple[CorrectedGame, bool]]:
        with service.database.connection() as connection:
            first = recall(connection, once)
        if first:
            outcomes = [_Remembered(*each) for each in first["games"]]
        elif dry_run:
            plans = attempt()
            unmade = {player: Player(player.name) for plan in plans for player in plan.created}
            return [(_rehearsed_answer(service, caller, p, unmade), p.is_new) for p in plans]
        else:
            outcomes = [*map(_remembered, attempt())]
        return [
            (_stored_answer(service, caller, key, written, outcome), outcome.is_new)
            for written, outcome in zip(records, outcomes, strict=False)
        ]

    return until_unraced(answers)


def _stored_answer(
    service: Service, caller: Caller, key: SigningKey | None, written: Written, outcome: _Remembered
) -> CorrectedGame:
    state = read_state(service, caller, outcome.game, None, outcome.version)
    with service.database.connection() as connection:
        created = players_of(connection, outcome.created)
        alike = [players_of(connection, pair) for pair in outcome.alike]
        [head] = links(connection, outcome.game, outcome.version, outcome.version)
    changes = outcome.changes or {
        "retracted": 0,
        "added": outcome.is_new * (outcome.version - 1),
        "delta": [outcome.is_new * seat["net"] for seat in state["seats"]],
    }
    notices = _notices(written, [Notice(*remark) for remark in outcome.remarks], alike)
    receipt = key.receipt(outcome.game, head.version, head.hash) if key else None
    return _answer(state, changes, notices, created, receipt)


def _rehearsed_answer(
    service: Service, caller: Caller, plan: Plan, unmade: dict[Player, Player]
) -> CorrectedGame:
    """Give what storing the plan would answer, less the ids of whatever it would make."""
    is_stored = plan.row.head.version > 0
    if is_stored and not plan.draft.entries:
        return _stored_answer(service, caller, None, plan.judged.written, _remembered(plan))
    players = [unmade.get(player, player) for player in plan.seated]
    state = game_state(plan.row.id if is_stored else None, plan.game.state, players, timestamp())
    return _answer(state, plan.changes, plan.notices, [unmade[each] for each in plan.created], None)


def _notices(
    written: Written, remarks: Sequence[Notice], alike: Sequence[Sequence[Player]]
) -> list[Notice]:
    about_names = [like_another_player(new, old) for new, old in alike if new.name and old.name]
    return [*notices_on(written.record), *about_names, *remarks]


def _answer(
    state: GameState,
    changes: Changes,
    notices: list[Notice],
    created: list[Player],
    receipt: Receipt | None,
) -> CorrectedGame:
    more = {
        "changes": changes,
        "notices": [*map(notice, notices)],
        "created_players": [*map(player_name, created)],
        "receipt": receipt,
    }
    return cast("CorrectedGame", {**state, **more})
