"""Lairs, monsters that roam, rumours and experience."""
