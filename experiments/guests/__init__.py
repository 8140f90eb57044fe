"""Whole bots that run outside the lab, to copy and change."""
