"""Decks, house rules, and everything that organisers and moderators do with them."""
