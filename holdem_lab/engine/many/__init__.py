"""Many tables advanced in one call, each up to its next decision that is made outside the engine."""
