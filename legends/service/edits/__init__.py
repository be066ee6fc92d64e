"""Changes to the world and the rules between turns."""
