"""Lays the blocks of a report out on pages."""
