"""PHH, the open format for poker hand histories."""
