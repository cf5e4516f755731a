"""Spicy: a bluffing game for 2 to 6 players."""
