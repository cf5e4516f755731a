"""The admin pages of the deck tools."""
