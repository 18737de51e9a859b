"""Breakdowns are counted from `hands`, so the packed sums in `tallies` go."""

from alembic import op

revision = "0003"
down_revision = "0002"

_SCHEMA = """
DROP TABLE tallies;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_SCHEMA)
