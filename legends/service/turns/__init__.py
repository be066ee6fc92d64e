"""Runs, schedules, publishes, undoes and verifies turns."""
