"""All DDL, as Alembic revisions."""
