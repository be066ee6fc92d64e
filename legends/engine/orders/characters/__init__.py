"""Orders for a character's kit, post and magic."""
