"""Orders that move, name and fight a force."""
