"""Backing the database up, restoring it, and making restored games safe to play on."""
