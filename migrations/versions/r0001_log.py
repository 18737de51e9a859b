"""Clubs, keys, players, games and their append-only logs."""

from alembic import op

revision = "0001"
down_revision = None

_SCHEMA = """
CREATE TABLE clubs (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    name_key text NOT NULL UNIQUE,
    secret bytea NOT NULL,  -- keys the club's fingerprints
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE keys (
    id text PRIMARY KEY,
    club_id uuid NOT NULL REFERENCES clubs,
    role text NOT NULL CHECK (role IN ('reader', 'writer', 'referee')),
    digest bytea NOT NULL UNIQUE,  -- SHA-256 of the key, which is not stored
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

CREATE TABLE signing_keys (
    id text PRIMARY KEY,
    public_key text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE players (
    id uuid PRIMARY KEY,
    club_id uuid NOT NULL REFERENCES clubs,
    name text,  -- null once erased
    external_id text,
    merged_into uuid REFERENCES players,  -- always a player who is not merged
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (club_id, external_id)
);
CREATE INDEX players_merged ON players (merged_into) WHERE merged_into IS NOT NULL;

-- Every name that a player has had. The key is a digest, as folding can make a name very long.
CREATE TABLE player_names (
    club_id uuid NOT NULL,
    name_key bytea NOT NULL,
    player_id uuid NOT NULL REFERENCES players,
    PRIMARY KEY (club_id, name_key, player_id)
);
CREATE INDEX player_names_by_player ON player_names (player_id);

-- Every move rewrites its game's row, so pages keep room for that to happen in place.
CREATE TABLE games (
    id uuid PRIMARY KEY,
    club_id uuid NOT NULL REFERENCES clubs,
    secret bytea NOT NULL,  -- seeds, seat tokens and share links derive from it
    generations integer[] NOT NULL DEFAULT '{}',  -- of each seat's token
    import_key bytea,  -- the fingerprint of an imported record
    preset text NOT NULL,
    played_on date NOT NULL,
    external_id text,
    -- The head of the log, and what lists and views need to know of the state there.
    version integer NOT NULL,
    hash bytea NOT NULL,
    hands_ended integer NOT NULL,
    open_disputes integer NOT NULL,
    closed boolean NOT NULL,
    voided boolean NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX games_by_date ON games (club_id, played_on, id);
CREATE UNIQUE INDEX games_by_external_id ON games (club_id, external_id)
    WHERE external_id IS NOT NULL AND NOT voided;
CREATE UNIQUE INDEX games_by_import_key ON games (club_id, import_key)
    WHERE import_key IS NOT NULL AND NOT voided;

-- The body is json and not jsonb, which would cost a conversion each way and reorder the keys.
-- A foreign key would cost a query for each event, and every insert starts from the game's row.
CREATE TABLE events (
    game_id uuid NOT NULL,
    at timestamptz NOT NULL,
    version integer NOT NULL,
    by text NOT NULL,
    body json NOT NULL,
    salts bytea NOT NULL,  -- 16 bytes for each card that the event holds face down
    hash bytea NOT NULL,
    PRIMARY KEY (game_id, version)
);
-- The events that speak of earlier ones.
CREATE INDEX events_that_look_back ON events (game_id, version)
    WHERE body ->> 'type' IN ('dispute', 'ruling', 'retract');

CREATE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the event log is append-only' USING DETAIL = TG_OP || ' is refused';
END
$$;
CREATE TRIGGER events_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER games_are_kept BEFORE DELETE OR TRUNCATE ON games
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewriting();

-- Derived from the log: the state at the end of each hand.
CREATE TABLE snapshots (
    game_id uuid NOT NULL,
    hand integer NOT NULL,
    version integer NOT NULL,
    state json NOT NULL,
    PRIMARY KEY (game_id, hand)
);

-- Derived from the log: who took each seat, and at which version.
CREATE TABLE seats (
    game_id uuid NOT NULL,
    seat integer NOT NULL,
    version integer NOT NULL,
    player_id uuid NOT NULL REFERENCES players,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX seats_by_player ON seats (player_id, game_id);

-- Enough to build a request's first answer again. The answer itself would keep names and tokens.
CREATE TABLE idempotency (
    scope bytea PRIMARY KEY,  -- a keyed digest of the credential, the path and the key
    fingerprint bytea NOT NULL,  -- a keyed digest of the body
    outcome json NOT NULL  -- ids and versions
);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
