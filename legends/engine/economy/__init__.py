"""What towns yield, the world's totals, and who is winning."""
