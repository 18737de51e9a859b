"""Showing that a log is sound: a proof for a player, and a check for the operator."""
