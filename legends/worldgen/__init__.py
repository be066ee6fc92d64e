"""Generates a world from a seed."""
