"""The leak finder."""
