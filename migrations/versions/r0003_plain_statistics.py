"""Breakdowns are counted from `hands`, so the packed sums in `tallies` go."""

from alembic import op

revision = "0003"
down_revision = "0002"

_SCHEMA = """
DROP TABLE tallies;

-- New players are made last in a transaction, so that the club's lock is held only briefly.
ALTER TABLE seats ALTER CONSTRAINT seats_player_id_fkey DEFERRABLE INITIALLY DEFERRED;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
