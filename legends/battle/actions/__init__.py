"""What a fighter can do in a round."""
