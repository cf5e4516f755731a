"""Guests' cards, reports and library requests, and the people who decide on them."""
