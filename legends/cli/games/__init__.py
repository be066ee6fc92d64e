"""Commands that start, change, copy and check a whole game."""
