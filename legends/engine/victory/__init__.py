"""The standings, and the ways in which a game ends."""
