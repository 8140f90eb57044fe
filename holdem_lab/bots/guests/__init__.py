"""Guests: bots that were not written for the lab, or that run outside it. Their faults are repaired and counted."""
