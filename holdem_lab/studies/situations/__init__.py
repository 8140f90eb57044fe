"""A tournament stopped at one decision: what a bot does there, and what each choice is worth."""
