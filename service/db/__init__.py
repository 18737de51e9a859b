"""PostgreSQL: connections, migrations and idempotency. It knows nothing of Loo."""
