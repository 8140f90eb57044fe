"""Holds today's product to what each release played, stored and offered. `record.py` says where the values come from.

Every release runs this folder's code, so it keeps to the public interface.
"""
