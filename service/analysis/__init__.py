"""The analysis of stored hands and games, which is worked out once and kept."""
