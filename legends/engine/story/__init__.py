"""Plays the events that a GM wrote into the world file."""
