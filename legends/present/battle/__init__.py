"""A battle as its reader is told it."""
