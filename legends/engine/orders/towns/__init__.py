"""Orders that are paid for."""
