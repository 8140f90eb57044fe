"""What every study has: its `experiment`, and with `out=` a folder that resumes, extends and opens."""

RESULT_FILE, RESULT_FORMAT = "study-result.npz", "holdem-lab result"
