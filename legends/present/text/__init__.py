"""What a player is told as plain text, and the page for a first turn."""
