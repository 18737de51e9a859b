"""The feed of all that happens in a club, and the webhooks that push it."""
