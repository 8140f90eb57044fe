"""Functions from frames to frames, plots and the report."""
