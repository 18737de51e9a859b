"""The rules of play. A `judge_` function gives one kind of move's event, or refuses it."""
