"""Judging a game after the event: illegal cards, wrong settlements and forged logs."""
