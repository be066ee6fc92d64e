"""Who holds a position, and how they sign in."""
