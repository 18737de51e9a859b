"""Score sheets: a column for each player, a row for each hand, and tricks in the cells."""
