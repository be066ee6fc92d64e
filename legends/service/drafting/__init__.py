"""Orders in the making: drafts, and the lines that a client writes for its player."""
