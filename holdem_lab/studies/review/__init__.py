"""Values each of a player's decisions against a solved bot."""
