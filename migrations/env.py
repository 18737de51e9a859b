"""Runs the revisions on the connection that `lanterloo migrate` hands over."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
