"""What a fighter can do in its go."""
