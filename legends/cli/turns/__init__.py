"""Commands for the week's work: orders in, and the turn run."""
