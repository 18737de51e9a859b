"""Runs the revisions on the connection that `lanterloo migrate` hands over."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
