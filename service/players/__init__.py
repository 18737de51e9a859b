"""A club's players: their names, and merging and erasing them."""
