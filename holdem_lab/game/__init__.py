"""The rules of the game. Nothing here knows a bot."""
