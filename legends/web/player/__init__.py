"""The routes behind a player's screens."""
