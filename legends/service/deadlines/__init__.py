"""When orders are due, and which turn they are for."""
