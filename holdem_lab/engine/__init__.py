"""The state machine that plays a batch of tournaments and records it."""
