"""Profiles: one decision procedure, and the numbers that give it a personality."""
