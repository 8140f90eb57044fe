"""Profiles, range reading, the decision procedure, the baselines and what a bot may see."""
