"""Hosted games, in which the program shuffles and deals."""
