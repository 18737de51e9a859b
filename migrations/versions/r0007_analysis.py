"""Computer players, kept analyses, and the luck of closed games."""

from alembic import op

revision = "0007"
down_revision = "0006"

_SCHEMA = """
ALTER TABLE players ADD computer text CHECK (computer IN ('novice', 'steady', 'expert'));

-- The analysis of a settled hand, for those who see the same cards and have the same budget.
CREATE TABLE hand_analyses (
    game_id uuid NOT NULL,
    viewer text NOT NULL,  -- whose cards: `all`, `public` or a seat's number
    budget integer NOT NULL,
    hand integer NOT NULL,
    version integer NOT NULL,  -- of its end
    analysis json NOT NULL,
    PRIMARY KEY (game_id, hand, viewer, budget)
);

-- The sum of a game's analyses as far as `hand`. A reader adds the row, and the runner moves it on.
CREATE TABLE game_analyses (
    game_id uuid NOT NULL,
    viewer text NOT NULL,
    budget integer NOT NULL,
    hand integer NOT NULL DEFAULT 0,
    version integer NOT NULL DEFAULT 0,
    analysis json,
    PRIMARY KEY (game_id, viewer, budget)
);

-- A closed game's luck, summed by seat as far as `hand`. It counts once it is no longer pending.
-- The runner removes the row if it finds a card that was not recorded.
CREATE TABLE luck (
    game_id uuid PRIMARY KEY,
    club_id uuid NOT NULL,
    version integer NOT NULL,  -- of the game, when the row was added
    pending boolean NOT NULL DEFAULT true,
    hand integer NOT NULL DEFAULT 0,
    chips double precision[] NOT NULL DEFAULT '{}',
    squares double precision[] NOT NULL DEFAULT '{}'  -- of each hand's result, less its luck
);
CREATE INDEX luck_pending ON luck (club_id, game_id) WHERE pending;

INSERT INTO luck (game_id, club_id, version)
SELECT id, club_id, g.version FROM games g
JOIN events opening ON game_id = id AND opening.version = 1
WHERE closed AND hands_ended > 0 AND (body ->> 'mode' = 'recorded' OR body ->> 'reveal' <> 'never');
INSERT INTO jobs (kind, subject, due_at) SELECT 'luck', game_id, now() FROM luck;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
