"""Battles on the tactical grid."""
