"""The engine, run on what one player knows."""
