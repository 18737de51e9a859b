"""Statistics from plain rows, and a list of the games whose derived rows must be made again."""

from alembic import op

revision = "0003"
down_revision = "0002"

_SCHEMA = """
-- Breakdowns are counted from `hands`.
DROP TABLE tallies;

-- New players are made last in a transaction, so that the club's lock is held only briefly.
ALTER TABLE seats ALTER CONSTRAINT seats_player_id_fkey DEFERRABLE INITIALLY DEFERRED;

-- A migration cannot fold a log. So one that changes what is derived lists the games here, and
-- the command that ran it rebuilds them before it does anything else.
CREATE TABLE stale_games (game_id uuid PRIMARY KEY);

-- A seat that had left was not credited with its share of the pool by the chalks.
INSERT INTO stale_games
SELECT game_id FROM games JOIN events opening ON game_id = id AND opening.version = 1
WHERE body -> 'rules' ->> 'payout' = 'chalks';
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
