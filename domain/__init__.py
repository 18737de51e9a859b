"""The game of Loo, with no I/O."""
