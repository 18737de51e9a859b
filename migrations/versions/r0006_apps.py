"""What an app needs: owners' keys, players' tokens, whose turn it is, the feed and webhooks."""

from alembic import op

revision = "0006"
down_revision = "0005"

_SCHEMA = """
-- A player's own token is a key whose role is `player`.
ALTER TABLE keys ADD label text, ADD expires_at timestamptz, ADD player_id uuid,
    DROP CONSTRAINT keys_role_check,
    ADD CONSTRAINT keys_role_check
        CHECK (role IN ('reader', 'writer', 'referee', 'owner', 'player')),
    ADD CONSTRAINT keys_of_players CHECK ((role = 'player') = (player_id IS NOT NULL));
CREATE INDEX keys_by_club ON keys (club_id, created_at, id) WHERE player_id IS NULL;
CREATE UNIQUE INDEX keys_by_player ON keys (player_id) WHERE revoked_at IS NULL;

-- The turn that the game waits for, as lists show it. The rebuild of open games fills it in.
ALTER TABLE games ADD turn jsonb NOT NULL DEFAULT 'null';
INSERT INTO stale_games SELECT id FROM games WHERE NOT closed ON CONFLICT DO NOTHING;

-- Work for the runner. A job is next taken when its lease ends, or else when it is due.
CREATE TABLE jobs (
    kind text NOT NULL,
    subject uuid NOT NULL,  -- a game or a webhook
    due_at timestamptz,
    leased_until timestamptz,
    failures integer NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX jobs_by_time ON jobs (kind, coalesce(leased_until, due_at));

-- News that has no place in the feed yet: some versions of one game, or a change to a player.
CREATE TABLE feed_queue (
    club_id uuid NOT NULL,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    nonce bigint NOT NULL DEFAULT random() * 2 ^ 53,
    game_id uuid,
    first_version integer,
    last_version integer,
    player_id uuid
);

-- The same news, numbered from 1 in each club. `mark` is the XOR of the nonces so far, so it
-- differs in a feed that has been restored and has grown again.
CREATE TABLE feed (
    club_id uuid NOT NULL,
    number bigint NOT NULL,
    mark bigint NOT NULL,
    game_id uuid,
    first_version integer,
    last_version integer,
    player_id uuid,
    PRIMARY KEY (club_id, number)
);

-- Triggers fill the queue, so that the feed misses nothing that an older server stores.
CREATE FUNCTION queue_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO feed_queue (club_id, game_id, first_version, last_version)
    VALUES (NEW.club_id, NEW.id, OLD.version + 1, NEW.version);
    RETURN NULL;
END
$$;
CREATE TRIGGER games_are_fed AFTER UPDATE OF version ON games
    FOR EACH ROW WHEN (NEW.version > OLD.version) EXECUTE FUNCTION queue_events();

CREATE FUNCTION queue_player() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW IS DISTINCT FROM OLD THEN
        INSERT INTO feed_queue (club_id, player_id) VALUES (NEW.club_id, NEW.id);
    END IF;
    IF NEW.merged_into IS DISTINCT FROM OLD.merged_into THEN
        INSERT INTO feed_queue (club_id, player_id) VALUES (NEW.club_id, NEW.merged_into);
    END IF;
    IF NEW.name <> OLD.name THEN  -- Those who were merged into a player go by that name too.
        INSERT INTO feed_queue (club_id, player_id)
        SELECT club_id, id FROM players WHERE merged_into = NEW.id;
    END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER players_are_fed AFTER INSERT OR UPDATE ON players
    FOR EACH ROW EXECUTE FUNCTION queue_player();

INSERT INTO feed (club_id, number, mark, game_id, first_version, last_version, player_id)
SELECT club_id, row_number() OVER (PARTITION BY club_id ORDER BY player_id, game_id),
    random() * 2 ^ 53, game_id, first_version, last_version, player_id
FROM (
    SELECT club_id, id, 1, version, NULL FROM games
    UNION ALL SELECT club_id, NULL, NULL, NULL, id FROM players
) AS stored (club_id, game_id, first_version, last_version, player_id);

CREATE TABLE webhooks (
    id uuid PRIMARY KEY,
    club_id uuid NOT NULL REFERENCES clubs,
    url text NOT NULL,
    types text[],  -- null for all
    created_at timestamptz NOT NULL,
    cursor text NOT NULL,  -- the feed has been delivered up to here
    sending integer,  -- how many items after the cursor the unanswered delivery covers
    failing_since timestamptz,
    last_error text,
    retry_at timestamptz,
    given_up boolean NOT NULL DEFAULT false
);
CREATE INDEX webhooks_by_club ON webhooks (club_id, id);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
