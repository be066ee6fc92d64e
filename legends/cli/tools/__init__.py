"""Commands that need no game."""
