"""The rules as data: the options that a game can set, and the presets."""
