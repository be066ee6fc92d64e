"""Words the game's mail, and sends it."""
