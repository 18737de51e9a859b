"""Tags, amended details and tallies, and no winner in the statistics for a game never played."""

from alembic import op

revision = "0005"
down_revision = "0004"

_SCHEMA = """
-- `amended` is null while a game's details are those of its opening.
-- `tags` has each tag as it is spelt, under the form in which it is matched.
ALTER TABLE games ADD amended jsonb, ADD tags jsonb NOT NULL DEFAULT '{}';

-- A seat's chips from tallies count in its net but in no rate. It is null in a game with no tally.
ALTER TABLE standings ADD tallied bigint;

UPDATE standings s SET winner = false
WHERE winner AND NOT EXISTS (SELECT FROM standings WHERE game_id = s.game_id AND hands > 0);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
