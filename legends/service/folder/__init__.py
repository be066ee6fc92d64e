"""A game's folder: its files, settings, locks and backups."""
