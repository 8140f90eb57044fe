"""Holds today's product to what release 0.2 played, stored and offered. `record.py` says where the values come from.

Both releases run this folder's code, so it keeps to the public interface.
"""
