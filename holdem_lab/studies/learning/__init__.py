"""Learns a net from forks: play a round, value every choice of every decision, fit the net, and repeat."""
