"""What a player has typed in the browser and not yet sent."""
