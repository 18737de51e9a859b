"""The `.loo` notation, read and written."""
