"""Runs on disk: a manifest, and Parquet files that each hold one frame of a stretch of tournaments."""
