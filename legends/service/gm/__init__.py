"""What the GM says and asks between turns."""
