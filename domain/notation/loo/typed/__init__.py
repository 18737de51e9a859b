"""Bringing lines as people type them to their plain form, ahead of the strict grammar."""
