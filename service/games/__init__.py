"""Stored games: opening one, making moves, and reading, replaying and following it."""
