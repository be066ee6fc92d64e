"""Who plays, and how they sign in."""
