"""A seed that is drawn afresh for each hosted hand, and an index for rare kinds of hand."""

from alembic import op

revision = "0004"
down_revision = "0003"

_SCHEMA = """
-- `next_seed` is null in a recorded game, and while a game's seed still derives from its secret.
-- An older server would deal from the secret regardless. It does not move `seed_version` on with
-- the head, so the check stops it from appending to a game that has a fresh seed.
ALTER TABLE games ADD next_seed text, ADD seed_version integer,
    ADD CONSTRAINT games_keep_their_seed CHECK (next_seed IS NULL OR seed_version = version);

-- Few hands differ in these, and equal keys are stored once, so the whole index is quickly read.
CREATE INDEX hands_by_kind ON hands (
    flush, (revokes > 0), how, declared, tricks, looed, miss_open,
    coalesce(trumps::text, 'unknown'), table_size, position
);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
