"""Fetches mail, and acts on it."""
