"""The chips that each seat has had from tallies, which count in its net but in no rate."""

from alembic import op

revision = "0006"
down_revision = "0005"

_SCHEMA = """
-- It is null in a game that has no tally.
ALTER TABLE standings ADD tallied bigint;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
