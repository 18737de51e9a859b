"""The event log: loading a game, appending to it, and the hashes and receipts that guard it."""
