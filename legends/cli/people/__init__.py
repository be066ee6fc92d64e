"""Commands for the players and their mail."""
