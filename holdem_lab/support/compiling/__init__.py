"""Compiled code: its decorators and cache, the vector type, and random streams."""
