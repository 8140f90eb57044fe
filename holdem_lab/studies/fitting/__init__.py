"""Finds the profile that plays most like a recorded player."""
