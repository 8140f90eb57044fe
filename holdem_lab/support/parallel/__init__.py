"""Running tasks on every core, or on a cluster."""
