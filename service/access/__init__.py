"""Who is calling and what they may do: clubs, keys, seat tokens and share links."""
