"""Bots that users write in Python, and what they may see."""
