"""Long-term results: a player's figures, the leaderboard, and the hands behind them."""
